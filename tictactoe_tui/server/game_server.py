"""What a hosted game and a club share: the folder, its lock, and serving the screens."""

from __future__ import annotations

import asyncio
import os
import socket
import sys
from abc import ABC, abstractmethod
from contextlib import aclosing
from pathlib import Path

from tictactoe_tui.match import Refused
from tictactoe_tui.records.source import Unreadable
from tictactoe_tui.remote.protocol import Act, Answer, Hello, Rename, Role, ToServer
from tictactoe_tui.storage import json_file
from tictactoe_tui.storage.files import try_to_lock, write_atomically
from tictactoe_tui.storage.settings import NAME_LIMIT
from tictactoe_tui.text import cause, printable

from .address import CannotStart
from .client import Client, Visitor

#: An owner that is closing down takes a moment to let go.
_SECONDS_TO_GET_THE_LOCK = 4


class TurnedAway(Exception):
    """The message is one sentence for the visitor."""


class GameServer(ABC):
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.clients: list[Client] = []
        self.state: json_file.Values = {}
        self._storing = asyncio.Lock()
        self._all_gone = asyncio.Event()

    async def take_over(self, if_taken: str) -> None:
        """Lock the folder and read its state. Raises `CannotStart`."""
        try:
            self.folder.mkdir(0o700, parents=True, exist_ok=True)
            handle = os.open(self.folder / "lock", os.O_CREAT | os.O_RDWR, 0o600)
            for _ in range(_SECONDS_TO_GET_THE_LOCK * 20):
                if try_to_lock(handle):
                    break
                await asyncio.sleep(0.05)
            else:
                raise CannotStart(if_taken)
            self.state = json_file.load(self.folder / "state.json")
        except OSError as error:
            raise CannotStart(f"cannot use {self.folder}: {cause(error)}") from error
        except Unreadable as error:
            raise CannotStart(f"{self.folder / 'state.json'}: {error}") from error

    async def store_state(self) -> bool:
        """Whether it is on disk now. If not, the log says why."""
        async with self._storing:
            data = json_file.encoded(self.state)
            try:
                await asyncio.to_thread(write_atomically, self.folder / "state.json", data)
            except OSError as error:
                print(f"tictactoe-tui: cannot save {self.folder}: {cause(error)}", file=sys.stderr)
                return False
        return True

    async def serve(self, connection: socket.socket, visitor: Visitor) -> None:
        """Until the screen at the other end is gone."""
        client = Client(connection, visitor)
        try:
            async with aclosing(client.messages()) as messages:  # type: ignore[type-var]
                async for message in messages:
                    await self._handle(client, message)
        finally:
            if client in self.clients:
                self.clients.remove(client)
                await self.left(client)
            if not self.clients:
                self._all_gone.set()

    async def _handle(self, client: Client, message: ToServer) -> None:
        if isinstance(message, Hello) == (client in self.clients):
            client.dismiss("a link starts with one greeting")
        elif isinstance(message, Hello):
            if client.visitor.role is not Role.WATCHER:
                for older in self.clients:
                    if older.visitor.member == client.visitor.member:
                        older.dismiss("Another connection has taken your place.")
            self.clients.append(client)
            self._all_gone.clear()
            await self.arrived(client, tidy_name(message.name))
        else:
            try:
                await self.heard(client, message)
            except Refused as refusal:
                client.send(Answer(str(refusal)))
            else:
                if isinstance(message, (Act, Rename)):
                    client.send(Answer())

    async def dismiss_everyone(self, why: str) -> None:
        for client in self.clients:
            client.dismiss(why, may_return=True)
        if self.clients:
            await asyncio.wait([asyncio.create_task(self._all_gone.wait())], timeout=1.5)

    @abstractmethod
    def knows(self, code: str) -> bool: ...

    @abstractmethod
    def admit(self, code: str, key: str | None, others: list[Visitor]) -> Visitor:
        """Who has logged in with a code that it `knows`. Raises `TurnedAway`."""

    @abstractmethod
    def seen_off(self, visitor: Visitor, others: list[Visitor]) -> None:
        """Their app has ended."""

    @abstractmethod
    async def arrived(self, client: Client, name: str) -> None: ...

    @abstractmethod
    async def heard(self, client: Client, message: ToServer) -> None:
        """Raises `Refused`."""

    @abstractmethod
    async def left(self, client: Client) -> None: ...


def tidy_name(name: str) -> str:
    return " ".join(printable(name).split())[:NAME_LIMIT].strip()
