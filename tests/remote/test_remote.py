"""An app's end of a link, against a fake server."""

import asyncio
import queue
import socket
import threading

import pytest

from tests.server.in_process import PATIENCE, in_a_loop
from tictactoe_tui.games import Player
from tictactoe_tui.games.history import Game
from tictactoe_tui.levels import Level
from tictactoe_tui.match import Match, Seat
from tictactoe_tui.records.record import Record
from tictactoe_tui.remote.link import Link, LinkError
from tictactoe_tui.remote.protocol import (
    VERSION,
    Answer,
    Farewell,
    Rename,
    Role,
    TableView,
    Welcome,
    encode,
)
from tictactoe_tui.remote.table import RemoteTable
from tictactoe_tui.tables.table import Notice

WELCOME = Welcome(VERSION, Role.GUEST, "Ann", False)


def view_of(variant="classic", moves=("5",), x=None, **changes):
    record = Record(Match.start(Game.start(variant, None, moves), x or Seat("Host"), Seat("Ann")))
    view = TableView(
        "t",
        "game",
        "",
        str(record),
        Player.O,
        None,
        None,
        None,
        None,
        "",
        [*Player],
        None,
        None,
        False,
        [],
    )
    return view._replace(**changes)


class FakeServer:
    def __init__(self, *greeting):
        #: `ends` gets the server's end of each connection as it is dialled.
        self.greeting, self.ends, self.may_answer = greeting, queue.Queue(), threading.Event()
        self.may_answer.set()

    def dial(self):
        ours, theirs = socket.socketpair()
        self.ends.put(ours)
        self.may_answer.wait(PATIENCE)
        for message in self.greeting:
            ours.sendall(encode(message))
        return theirs

    def table(self, copies=None):
        link = Link(self.dial)
        link.connect()
        table = RemoteTable(link, link.latest(TableView), copies)
        table.open()
        return table


def test_a_refused_greeting_is_passed_on_as_text():
    with pytest.raises(LinkError, match=r"^go \?\[2J away$"):
        Link(FakeServer(Farewell("go \x1b[2J away")).dial).connect()


@in_a_loop
async def test_a_host_can_seat_no_engine_and_name_no_path(profile):
    view = view_of(x=Seat.computer(Level("master")), game="../../escape")
    table = FakeServer(WELCOME, view).table(profile.games)
    assert table.match.x.level is None
    assert not [*profile.data_folder.parent.parent.rglob("*.ttt")]


@pytest.mark.parametrize("view", [view_of(record="[Variant"), view_of("super", ("55",))])
@in_a_loop
async def test_a_game_that_does_not_fit_the_table_is_not_shown(view):
    server, events = FakeServer(WELCOME, view_of()), asyncio.Queue()
    table = server.table()
    table.subscribe(events.put_nowait)
    with server.ends.get() as end:
        end.sendall(encode(view))
        assert isinstance(await events.get(), Notice)
    assert table.match.game.state.variant == "classic"


@in_a_loop
async def test_a_table_left_while_it_reconnects_holds_no_seat(monkeypatch):
    monkeypatch.setattr("tictactoe_tui.remote.link._SECONDS_BETWEEN_TRIES", 0)
    server = FakeServer(WELCOME, view_of())
    table = server.table()
    server.may_answer.clear()
    server.ends.get().close()
    with await asyncio.to_thread(server.ends.get, timeout=PATIENCE) as second:
        table.close()
        server.may_answer.set()
        second.setblocking(False)
        while await asyncio.get_running_loop().sock_recv(second, 4096):
            pass


@in_a_loop
async def test_a_wait_for_an_answer_can_be_cancelled_just_as_the_answer_arrives():
    server = FakeServer(WELCOME, view_of())
    link = server.table().link
    with server.ends.get() as end:
        for turns in range(1, 10):
            link.ask(Rename("Ann"))
            waiting = asyncio.create_task(link.answered())
            end.sendall(encode(Answer()))
            for _ in range(turns):
                await asyncio.sleep(0)
            was_waiting = waiting.cancel()
            await asyncio.wait([waiting])
            assert waiting.cancelled() == was_waiting
