"""An app's end of its connection to the server."""

from __future__ import annotations

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar, cast

from . import protocol
from .protocol import (
    Act,
    Answer,
    ArenaRow,
    BadMessage,
    Challenge,
    Farewell,
    FromServer,
    Hello,
    ListedGame,
    LobbyNews,
    Propose,
    Rename,
    Sit,
    Standing,
    TableView,
    ToServer,
    Welcome,
)


class Lobby:
    def __init__(self) -> None:
        #: Each is by id, in the order of arrival.
        self.players: dict[str, Standing] = {}
        self.challenges: dict[str, Challenge] = {}
        self.games: dict[str, ListedGame] = {}
        self.arena: ArenaRow | None = None

    def take(self, news: LobbyNews) -> None:
        for id in news.gone:
            for rows in (self.players, self.challenges, self.games):
                rows.pop(id, None)
            if self.arena and self.arena.id == id:
                self.arena = None
        self.players |= {row.id: row for row in news.players}
        self.challenges |= {row.id: row for row in news.challenges}
        self.games |= {row.id: row for row in news.games}
        self.arena = next(iter(news.arenas), self.arena)

    @property
    def own_games(self) -> list[ListedGame]:
        return [game for game in self.games.values() if game.side]


M = TypeVar("M")
#: A listener is given None when the link is lost.
LinkListener = Callable[[FromServer | None], None]

_GREETING_SECONDS, _SECONDS_BETWEEN_TRIES, _LONGEST_WAIT = 30, 2, 2


class LinkError(Exception):
    """The message is one line that says why there is no link."""


class Link:
    """An app's link to a server.

    `dial` returns a connected socket or raises `LinkError`. It is called again to reconnect.
    """

    def __init__(
        self, dial: Callable[[], socket.socket], name: str = "", reconnects: bool = True
    ) -> None:
        self._dial, self._name, self._reconnects = dial, name, reconnects
        self._socket: socket.socket | None = None
        self._reader = protocol.MessageReader(FromServer, protocol.MOST_FROM_SERVER)
        self._latest: dict[type, FromServer] = {}
        self._listeners: list[LinkListener] = []
        self._task: asyncio.Task[None] | None = None
        self._has_asked, self._is_answered = False, asyncio.Event()
        #: This is set only when the app itself closes the link.
        self.is_closed = False
        #: While the link is down, this says why.
        self.trouble = ""
        self._why_given_up = ""
        self.lobby = Lobby()
        #: The club's table that was last asked for, until it has been opened.
        self.wanted_table = ""

    @property
    def welcome(self) -> Welcome:
        return cast("Welcome", self._latest[Welcome])

    def latest(self, kind: type[M]) -> M | None:
        return cast("M | None", self._latest.get(kind))

    def connect(self) -> None:
        """Block until there is a table or a lobby to show. Raises `LinkError`."""
        connection = self._dial()
        reader = protocol.MessageReader(FromServer, protocol.MOST_FROM_SERVER)
        received: dict[type, FromServer] = {}
        try:
            connection.settimeout(_GREETING_SECONDS)
            with suppress(OSError):  # The server may have sent its reason and hung up already.
                connection.sendall(protocol.encode(Hello(protocol.VERSION, self._name[:100])))
            while not _has_something_to_show(received):
                if not (data := connection.recv(1 << 16)):
                    raise LinkError("the other end hung up")
                for message in reader.feed(data):
                    self._keep(message, received)
                if isinstance(farewell := received.get(Farewell), Farewell):
                    raise LinkError(farewell.text)
        except (OSError, BadMessage, LinkError) as error:
            connection.close()
            raise LinkError(str(error)) from error
        connection.setblocking(False)
        self._socket, self._reader, self._latest, self.trouble = connection, reader, received, ""

    def _keep(self, message: FromServer, latest: dict[type, FromServer]) -> None:
        latest[type(message)] = message
        if isinstance(message, LobbyNews):
            self.lobby.take(message)

    def sit(self, table: str) -> None:
        self.wanted_table = table
        self.send(Sit(table))

    def listen(self) -> None:
        """Start passing messages to the listeners. This needs a running event loop."""
        self._task = self._task or asyncio.create_task(self._run())

    def subscribe(self, listener: LinkListener) -> None:
        self._listeners.append(listener)

    def unsubscribe(self, listener: LinkListener) -> None:
        with suppress(ValueError):
            self._listeners.remove(listener)

    def send(self, message: ToServer) -> None:
        if self._socket:
            try:
                self._socket.sendall(protocol.encode(message))
            except OSError:
                with suppress(OSError):
                    self._socket.shutdown(socket.SHUT_RDWR)  # `_read` then reports the loss.

    def ask(self, message: Act | Rename | Propose) -> None:
        """Send a message that the server answers, so that `answered` waits for it."""
        self._has_asked = True
        self._is_answered.clear()
        self.send(message)

    async def answered(self) -> bool:
        """Wait for the answer to `ask`, and return whether one was due."""
        if not self._has_asked:
            return False
        # Before Python 3.12, `wait_for` swallows a cancellation that comes with the answer.
        answer = asyncio.create_task(self._is_answered.wait())
        try:
            await asyncio.wait([answer], timeout=_LONGEST_WAIT)
        finally:
            answer.cancel()
        self._has_asked = False
        return True

    def stop_trying(self) -> None:
        self._reconnects = False

    def give_up(self, why: str) -> None:
        """Hang up for good. The listeners learn that the link is lost, and `trouble` says why."""
        self._reconnects, self._why_given_up = False, why
        if self._socket:
            with suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        self._reconnects, self.is_closed = False, True
        if self._socket:
            with suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)
        if self._task:
            self._task.cancel()
        elif self._socket:
            self._socket.close()

    async def _run(self) -> None:
        while True:
            await self._read()
            self._notify(None)
            while self._reconnects and self.trouble:
                await asyncio.sleep(_SECONDS_BETWEEN_TRIES)
                if self._reconnects:
                    with suppress(LinkError):
                        await asyncio.to_thread(self.connect)
            if self.trouble:
                return
            if not self._reconnects:  # The app has left, so it must hold no seat or port.
                self.give_up("The link is closed.")
                continue
            for message in [*self._latest.values()]:
                self._notify(message)

    async def _read(self) -> None:
        assert self._socket is not None
        trouble = "The link is lost."
        try:
            while data := await asyncio.get_running_loop().sock_recv(self._socket, 1 << 16):
                for message in self._reader.feed(data):
                    if isinstance(message, Farewell):
                        trouble = message.text
                        self._reconnects = self._reconnects and message.may_return
                    else:
                        self._keep(message, self._latest)
                        self._notify(message)
                await asyncio.sleep(0)  # A server that never stops must not starve the keys.
        except OSError:
            pass
        except BadMessage as error:
            trouble, self._reconnects = f"The link is closed: {error}.", False
        finally:
            self._socket.close()
            self._socket, self.trouble = None, self._why_given_up or trouble

    def _notify(self, message: FromServer | None) -> None:
        if message is None or isinstance(message, Answer):
            self._is_answered.set()
        for listener in [*self._listeners]:
            listener(message)


def _has_something_to_show(received: dict[type, FromServer]) -> bool:
    return Welcome in received and (LobbyNews in received or TableView in received)
