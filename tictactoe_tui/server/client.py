"""The owner's end of a link to one screen."""

from __future__ import annotations

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tictactoe_tui.remote import protocol
from tictactoe_tui.remote.protocol import BadMessage, Farewell, FromServer, Role, ToServer

from . import limits

_SECONDS_FOR_A_FAREWELL = 1


class Visitor(NamedTuple):
    """Who is at the other end. The door decides that, and nothing that they send can change it."""

    role: Role
    #: As a record's Remote tag has it.
    member: str
    #: Where an app that runs here for them keeps their files.
    folder: Path | None = None
    way_back: str = ""


class Client:
    def __init__(self, connection: socket.socket, visitor: Visitor) -> None:
        self.visitor, self._connection = visitor, connection
        self.name = ""
        #: Every message says all there is to say of its kind, so a slow reader gets only the last.
        self._outbox: dict[type, FromServer] = {}
        self._has_mail = asyncio.Event()
        self.is_dismissed = False

    def send(self, message: FromServer) -> None:
        if not self.is_dismissed:
            self._outbox.pop(type(message), None)
            self._outbox[type(message)] = message
            self._has_mail.set()

    def dismiss(self, why: str, may_return: bool = False) -> None:
        self.send(Farewell(why, may_return))
        self.is_dismissed = True
        with suppress(OSError):
            self._connection.shutdown(socket.SHUT_RD)  # which ends `messages`

    async def messages(self) -> AsyncIterator[ToServer]:
        """Until the link ends. Meanwhile, whatever is given to `send` goes out."""
        loop, allowance = asyncio.get_running_loop(), limits.Allowance(limits.MESSAGES)
        reader = protocol.MessageReader(ToServer, protocol.MOST_TO_SERVER)
        self._connection.setblocking(False)
        writer = asyncio.create_task(self._write())
        try:
            while not self.is_dismissed and (data := await loop.sock_recv(self._connection, 4096)):
                for message in reader.feed(data):
                    while not allowance.take():
                        await asyncio.sleep(0.05)
                    if not self.is_dismissed:
                        yield message
        except BadMessage as error:
            self.dismiss(str(error))
        except OSError:
            pass
        finally:
            if self.is_dismissed:
                await asyncio.wait([writer], timeout=_SECONDS_FOR_A_FAREWELL)
            writer.cancel()
            await asyncio.wait([writer])
            self._connection.close()

    async def _write(self) -> None:
        with suppress(OSError):
            while self._outbox or not self.is_dismissed:
                await self._has_mail.wait()
                self._has_mail.clear()
                mail, self._outbox = self._outbox.values(), {}
                data = b"".join(map(protocol.encode, mail))
                await asyncio.get_running_loop().sock_sendall(self._connection, data)
