"""What a hosted game and a club share: serving the apps' links."""

from __future__ import annotations

import asyncio
import socket
from abc import ABC, abstractmethod
from contextlib import aclosing
from pathlib import Path

from tictactoe_tui.match import Refused
from tictactoe_tui.remote.protocol import Act, Answer, Hello, Propose, Rename, ToServer
from tictactoe_tui.storage.settings import NAME_LIMIT
from tictactoe_tui.text import JOINERS, printable

from .client import Ask, Client, Errand, Login, Visitor


class NotAdmitted(Exception):
    """The message is one sentence for the visitor."""


class GameServer(ABC):
    #: What a visitor is told if `accepts` refuses their code.
    wrong_code: str

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.clients: list[Client] = []
        self._all_gone = asyncio.Event()

    async def serve(self, connection: socket.socket, visitor: Visitor) -> Errand | None:
        """Handle one app's messages until its link ends."""
        client = Client(connection, visitor)
        try:
            async with aclosing(client.messages()) as messages:  # type: ignore[type-var]
                async for message in messages:
                    await self._handle(client, message)
        finally:
            if client in self.clients:
                self.clients.remove(client)
                await self.on_disconnect(client)
            if not self.clients:
                self._all_gone.set()
        return client.errand

    def replace_older_links(self, client: Client) -> None:
        for older in self.clients[: self.clients.index(client)]:
            if older.visitor.member == client.visitor.member:
                older.disconnect("Another connection has taken your place.")

    async def _handle(self, client: Client, message: ToServer) -> None:
        if isinstance(message, Hello) == (client in self.clients):
            client.disconnect("a link starts with one greeting")
        elif isinstance(message, Hello):
            self.clients.append(client)
            self._all_gone.clear()
            await self.on_connect(client, clean_name(message.name))
        else:
            try:
                await self.on_message(client, message)
            except Refused as refusal:
                client.send(Answer(str(refusal)))
            else:
                if isinstance(message, (Act, Rename, Propose)):
                    client.send(Answer())

    async def disconnect_all(self, why: str) -> None:
        for client in self.clients:
            client.disconnect(why, may_return=True)
        if self.clients:
            await asyncio.wait([asyncio.create_task(self._all_gone.wait())], timeout=1.5)

    @abstractmethod
    def accepts(self, code: str) -> bool: ...

    @abstractmethod
    def takes_key(self, code: str, key: str) -> bool:
        """False if this key is of no use, where another key or none might be."""

    @abstractmethod
    async def identify(self, login: Login, ask: Ask) -> Visitor:
        """Find out who has come with a code that `accepts` passed. Raises `NotAdmitted`."""

    @abstractmethod
    def admit(self, visitor: Visitor, others: list[Visitor]) -> None:
        """Give them a seat beside `others`, just before their app starts. Raises `NotAdmitted`."""

    @abstractmethod
    def on_app_ended(self, visitor: Visitor, others: list[Visitor]) -> None:
        """Clean up after an SSH visitor. `others` are the visitors who are still connected."""

    @abstractmethod
    async def on_connect(self, client: Client, name: str) -> None: ...

    @abstractmethod
    async def on_message(self, client: Client, message: ToServer) -> None:
        """Act on any message but the greeting. Raises `Refused`."""

    @abstractmethod
    async def on_disconnect(self, client: Client) -> None: ...


def clean_name(name: str) -> str:
    return " ".join(printable(name).split())[:NAME_LIMIT].strip(f" {JOINERS}")
