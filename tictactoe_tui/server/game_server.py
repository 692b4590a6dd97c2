"""What a hosted game and a club share: serving the apps' links."""

from __future__ import annotations

import asyncio
import socket
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import aclosing, suppress
from pathlib import Path
from typing import NamedTuple

from tictactoe_tui.match import Refused
from tictactoe_tui.remote import protocol
from tictactoe_tui.remote.protocol import (
    Act,
    Answer,
    BadMessage,
    Farewell,
    FromServer,
    Hello,
    LobbyNews,
    Propose,
    Rename,
    Role,
    Row,
    Said,
    ToServer,
    Way,
)
from tictactoe_tui.storage.settings import NAME_LIMIT
from tictactoe_tui.text import JOINERS, printable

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
