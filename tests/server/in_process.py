"""A server in the test's own process, with socket pairs in place of apps."""

import asyncio
import socket
from contextlib import ExitStack, suppress
from functools import wraps

from tictactoe_tui.records.reader import parse_record
from tictactoe_tui.remote import protocol
from tictactoe_tui.remote.hosting import HostOptions, Start
from tictactoe_tui.remote.link import Lobby
from tictactoe_tui.remote.protocol import (
    Act,
    Answer,
    Hello,
    LobbyNews,
    Paired,
    Role,
    Sit,
    TableView,
    Welcome,
)
from tictactoe_tui.server.address import Address
from tictactoe_tui.server.club.club import Club
from tictactoe_tui.server.club.commands import Commands
from tictactoe_tui.server.game_server import NAME, Login, Visitor
from tictactoe_tui.server.hosted_game import HostedGame

#: Only a failing test waits this long.
PATIENCE = 60
PASSWORD = "open sesame"
_sockets = ExitStack()


def in_a_loop(test):
    @wraps(test)
    def run(*arguments, **fixtures):
        with _sockets:
            asyncio.run(asyncio.wait_for(test(*arguments, **fixtures), PATIENCE))

    return run


class FakeApp:
    """It reads its socket whenever a test looks, so it is never behind the server."""

    def __init__(self, server, visitor):
        self.socket, theirs = map(_sockets.enter_context, socket.socketpair())
        self.socket.setblocking(False)
        self.served = asyncio.create_task(server.serve(theirs, visitor))
        self._reader = protocol.MessageReader(protocol.FromServer, protocol.MOST_FROM_SERVER)
        self._latest = {Lobby: Lobby()}

    def _take(self, data):
        for message in self._reader.feed(data):
            self._latest[type(message)] = message
            if isinstance(message, LobbyNews):
                self._latest[Lobby].take(message)

    @property
    def lobby(self):
        return self.received[Lobby]

    @property
    def received(self):
        """This holds the latest message of each type."""
        with suppress(BlockingIOError, ConnectionResetError):
            while data := self.socket.recv(1 << 16):
                self._take(data)
        return self._latest

    @property
    def view(self):
        return self.received[TableView]

    @property
    def match(self):
        return parse_record(self.view.record).match

    def send(self, message):
        self.socket.sendall(protocol.encode(message))

    async def receives(self, kind, condition=lambda _: True):
        """Wait until the latest message of a type, or of a union of types, meets `condition`."""
        while True:
            for message in [*self.received.values()]:
                if isinstance(message, kind) and condition(message):
                    return message
            data = await asyncio.get_running_loop().sock_recv(self.socket, 1 << 16)
            assert data, "the server has hung up"
            self._take(data)

    async def ask(self, message):
        """Send `message`, and return the refusal if there is one."""
        self.received.pop(Answer, None)
        self.send(message)
        return (await self.receives(Answer)).refusal

    async def act(self, action, detail="", view=None):
        view = view or self.view
        return await self.ask(Act(view.game, view.position, action, detail))

    async def sit(self, table):
        self.received.pop(TableView, None)
        self.send(Sit(table))
        await self.receives(TableView)

    def leave(self):
        self.send(protocol.Leave(self.view.table))

    async def drop(self):
        self.socket.shutdown(socket.SHUT_RDWR)
        await self.served


async def enter(server, role, member=None, name=""):
    app = FakeApp(server, Visitor(role, member or role.value))
    app.send(Hello(protocol.VERSION, name))
    await app.receives(Welcome)
    await app.receives(TableView)
    return app


async def play(first, second, moves):
    for number, move in enumerate(moves.split()):
        assert not await (first, second)[number % 2].act("Play", move)


async def hosted(folder, terms=None):
    """Start a game on `terms`, or with none carry on as after a crash."""
    options = HostOptions(Start.NEW, terms) if terms else HostOptions(Start.CARRY_ON)
    game = HostedGame(folder / "hosting", options)
    await game.set_up()
    return game


async def hosted_for_two(folder, terms=None):
    game = await hosted(folder, terms)
    host, guest = await enter(game, Role.HOST), await enter(game, Role.GUEST)
    await host.receives(TableView, lambda view: len(view.present) == 2)
    return game, host, guest


async def club_in(folder, is_open=False, seats=None):
    """It keeps no time by itself. A second one in the same folder is as after a crash."""
    club = Club(folder / "club", is_open, seats)
    _sockets.callback(club.state.database.close)
    await club.set_up(Address("127.0.0.1", 1))
    return club


def answering(name, password=PASSWORD):
    """Someone at the door, who gives the same answers however often they are asked."""

    async def ask(text, prompt):
        return name if prompt == NAME else password

    return ask


async def admitted(server, code, key=None, name="", password=PASSWORD, address="here"):
    visitor = await server.identify(Login(code, key, address), answering(name, password))
    server.admit(visitor, [client.visitor for client in server.clients])
    return visitor


async def member_of(club, key, name=None, code=None, **answers):
    """Their name is their key, unless another is given."""
    visitor = await admitted(club, code or club.state.code, key, name or key or "", **answers)
    return await app_of(club, visitor)


async def app_of(club, visitor):
    app = FakeApp(club, visitor)
    app.visitor = visitor
    app.send(Hello(protocol.VERSION))
    await app.receives(Welcome)
    await app.receives(Lobby, lambda lobby: app.received[Welcome].id in lobby.players)
    return app


async def pair(x, o, terms, sits=True):
    """Start a club game between `x` and `o`, and return the table's id."""
    for app in (x, o):
        app.received.pop(Paired, None)
    seen = {*o.lobby.challenges}
    assert not await x.ask(protocol.Propose(terms._replace(side="x")))
    (new,) = (
        await o.receives(Lobby, lambda new: new.challenges.keys() - seen)
    ).challenges.keys() - seen
    o.send(protocol.TakeUp(new))
    table = (await o.receives(Paired)).table
    if sits:
        await x.sit(table)
        await o.sit(table)
    return table


async def command(club, name, *arguments):
    return await Commands(club, is_running=True).run(name, arguments)
