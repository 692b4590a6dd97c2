"""The server's end of its link to one app."""

from __future__ import annotations

import asyncio
import socket
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tictactoe_tui.remote import protocol
from tictactoe_tui.remote.protocol import (
    BadMessage,
    Farewell,
    FromServer,
    LobbyNews,
    Role,
    Row,
    Said,
    ToServer,
    Way,
)

from . import limits

_SECONDS_FOR_A_FAREWELL = 1


#: Shows a sentence and one of the two prompts, and returns what is typed.
Ask = Callable[[str, str], Awaitable[str]]
NAME, PASSWORD = "Your name: ", "Password: "


class Login(NamedTuple):
    """What SSH has established: the user name, a key that was proved, and where they are."""

    code: str = ""
    key: str | None = None
    address: str = ""


class Visitor(NamedTuple):
    """A visitor's identity is settled before their app starts, which cannot change it."""

    role: Role
    #: This id is what a record's Remote tag holds.
    member: str
    #: An SSH visitor's app runs on this machine, and keeps their files here.
    folder: Path | None = None
    login: Login = Login()
    #: How a club knew them, and the hash that it then had for that way in.
    way: Way = Way.INVITE
    proof: str = ""
    #: The challenge whose private invite brought them.
    challenge: str = ""


#: Questions for a visitor once their app has ended, and whom to start the next app for.
Errand = Callable[[Ask], Awaitable[Visitor]]


class Client:
    def __init__(self, connection: socket.socket, visitor: Visitor) -> None:
        self.visitor, self._connection = visitor, connection
        self.name = ""
        self.errand: Errand | None = None
        #: A message supersedes earlier ones of its type, so a slow reader gets only the last.
        #: Only a sentence that is said adds to those before it.
        self._outbox: dict[object, FromServer] = {}
        self._has_output = asyncio.Event()
        self.is_disconnecting = False
        #: The rows of the lobby as they now are, and as they were last written.
        self.lobby: dict[str, Row] = {}
        self._lobby_written = self.lobby

    def show_lobby(self, rows: dict[str, Row]) -> None:
        if rows != self.lobby:
            self.lobby = rows
            self._has_output.set()

    def send(self, message: FromServer) -> None:
        if not self.is_disconnecting:
            kind = message.text if isinstance(message, Said) else type(message)
            self._outbox.pop(kind, None)
            self._outbox[kind] = message
            self._has_output.set()

    def disconnect(self, why: str, may_return: bool = False) -> None:
        self.send(Farewell(why, may_return))
        self.is_disconnecting = True
        with suppress(OSError):
            self._connection.shutdown(socket.SHUT_RD)  # This ends `messages`.

    async def messages(self) -> AsyncIterator[ToServer]:
        """Yield the app's messages until the link ends, and meanwhile write what `send` queues."""
        loop, bucket = asyncio.get_running_loop(), limits.TokenBucket(limits.MESSAGES)
        reader = protocol.MessageReader(ToServer, protocol.MOST_TO_SERVER)
        self._connection.setblocking(False)
        writer = asyncio.create_task(self._write())
        try:
            while not self.is_disconnecting and (
                data := await loop.sock_recv(self._connection, 4096)
            ):
                for message in reader.feed(data):
                    while not bucket.take():
                        await asyncio.sleep(0.05)
                    if not self.is_disconnecting:
                        yield message
        except BadMessage as error:
            self.disconnect(str(error))
        except OSError:
            pass
        finally:
            if self.is_disconnecting:
                await asyncio.wait([writer], timeout=_SECONDS_FOR_A_FAREWELL)
            writer.cancel()
            await asyncio.wait([writer])
            self._connection.close()

    async def _write(self) -> None:
        with suppress(OSError):
            while self._outbox or not self.is_disconnecting:
                await self._has_output.wait()
                self._has_output.clear()
                pending, self._outbox = [*self._outbox.values()], {}
                if self.lobby is not self._lobby_written and not self.is_disconnecting:
                    pending.append(LobbyNews.between(self._lobby_written, self.lobby))
                    self._lobby_written = self.lobby
                data = b"".join(map(protocol.encode, pending))
                await asyncio.get_running_loop().sock_sendall(self._connection, data)
