import asyncio
import errno
import os
from functools import wraps
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.support.positions import match_after, notation
from tictactoe_tui.engines.process import WorkerFailed
from tictactoe_tui.engines.registry import choose
from tictactoe_tui.games import Player
from tictactoe_tui.levels import Level
from tictactoe_tui.match import Result, Termination, TimeControl
from tictactoe_tui.match import actions as do
from tictactoe_tui.records.record import Record
from tictactoe_tui.tables import computer, local
from tictactoe_tui.tables.table import Acted, Notice

X, O = Player  # noqa: E741
MASTER, MINUTE = Level.MASTER, TimeControl(1)


class Room:
    """A table with a listener, a engine in this process, and time that moves only when told."""

    def __init__(self, games):
        self.games, self.heard, self.jobs = games, [], []
        self.now, self.thinker_works = 0, True

    def sit(self, moves="", tentative=False, **options):
        record = Record.new(match_after("classic", moves, **options))
        return self.open(record, self.games.new_file(), tentative)

    def open(self, record, file, tentative=False):
        self.table = local.LocalTable(record, file, lambda: self, tentative)
        self.table.subscribe(self.heard.append)
        self.table.open()
        return self.table

    async def run(self, job):
        self.jobs.append(job)
        await asyncio.sleep(0)
        if not self.thinker_works:
            raise WorkerFailed
        return job()

    def play(self, moves):
        for text in moves.split():
            self.table.send(do.Play(self.table.match.game.state.parse_move(text)))

    @property
    def notices(self):
        return [event.text for event in self.heard if isinstance(event, Notice)]

    @property
    def on_disk(self):
        (entry,) = self.games.entries()
        return self.games.open(Path(entry.path))[0].match


@pytest.fixture
def room(profile, monkeypatch):
    room = Room(profile.games)
    for module in (local, computer):
        monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=lambda: room.now))
    monkeypatch.setattr(computer, "PAUSE", 0)
    return room


def in_a_loop(test):
    return wraps(test)(lambda **fixtures: asyncio.run(asyncio.wait_for(test(**fixtures), 60)))


async def settle():
    for _ in range(20):
        await asyncio.sleep(0)


def fill_the_disk(patch):
    def fsync(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    patch.setattr(os, "fsync", fsync)


@in_a_loop
async def test_a_move_is_saved_before_it_is_announced(room):
    seen = []
    room.sit().subscribe(lambda event: seen.append((event.player, room.on_disk.game.ply)))
    room.play("5 1")
    assert seen == [(X, 1), (O, 2)]


@in_a_loop
async def test_a_refusal_is_a_notice_and_changes_nothing(room):
    room.sit().send(do.Undo())
    assert (room.heard, room.games.entries()) == ([Notice("There is nothing to undo.")], [])


@in_a_loop
async def test_the_computer_takes_its_turn_and_nobody_else_can(room):
    room.sit(o=MASTER)
    room.play("1 9")
    assert room.notices == ["The computer is thinking."]
    await settle()
    assert notation(room.on_disk.game.moves) == ["1", "5"]


@pytest.mark.parametrize("action", [do.Undo(), do.Resign(), None])
@in_a_loop
async def test_the_computers_move_is_dropped_if_the_game_changes_or_closes(room, action):
    table = room.sit("1", o=MASTER)
    await asyncio.sleep(0)
    table.send(action) if action else table.close()
    await settle()
    assert len(room.jobs) == 1
    assert (notation(table.match.game.line), room.notices) == (["1"], [])


@in_a_loop
async def test_resigning_is_for_the_person_even_on_the_computers_turn(room):
    room.sit("1", o=MASTER).send(do.Resign())
    assert room.on_disk.result == Result(O, Termination.RESIGNATION)


@in_a_loop
async def test_a_computer_that_failed_tries_again_when_asked(room):
    room.thinker_works = False
    table = room.sit(x=MASTER)
    await settle()
    assert "Enter tries again" in room.notices[0]
    room.thinker_works = True
    table.retry()
    await settle()
    assert table.match.game.ply == 1


@in_a_loop
async def test_two_at_one_keyboard_draw_at_once(room):
    room.sit("5").send(do.OfferDraw())
    assert room.on_disk.result == Result(None, Termination.AGREEMENT)


@pytest.mark.parametrize(
    ("moves", "answer"),
    [
        ("1 5", do.Accept()),
        ("1 2", do.Accept()),
        ("2 5 8 1", do.Decline()),
        ("2 5 8", do.Decline()),
    ],
)
@in_a_loop
async def test_the_computer_takes_a_draw_only_if_it_stands_no_better(room, moves, answer):
    table = room.sit(moves, o=MASTER)
    table.send(do.OfferDraw())
    await settle()
    assert room.heard[:2] == [Acted(X, do.OfferDraw()), Acted(O, answer)]
    assert table.match.mover is (None if answer == do.Accept() else X)


@in_a_loop
async def test_the_flag_falls_with_nobody_pressing_a_key(room):
    table, fallen = room.sit(control=TimeControl(0.0001)), asyncio.Event()
    room.play("5")
    table.subscribe(lambda event: fallen.set())
    room.now = 1
    await fallen.wait()
    assert room.heard[-1] == Acted(X, do.Flag())
    assert room.on_disk.result == Result(X, Termination.TIME)


@in_a_loop
async def test_a_move_that_comes_too_late_is_announced_as_the_flag(room):
    room.sit(control=MINUTE)
    room.play("5")
    room.now = 60
    room.play("1")
    assert (room.heard[-1], room.on_disk.game.ply) == (Acted(X, do.Flag()), 1)


@in_a_loop
async def test_the_clock_stops_while_the_game_is_closed_and_comes_back_with_it(room):
    table = room.sit(control=MINUTE)
    room.play("5")
    room.now = 10
    table.close()
    room.now = 1000
    resumed = room.open(*room.games.latest_unfinished([]))
    assert resumed.match.clock.read(1005) == (60, 45)


@in_a_loop
async def test_the_clock_comes_back_in_a_game_that_could_never_be_saved(room, monkeypatch):
    fill_the_disk(monkeypatch)
    table = room.sit(control=MINUTE)
    room.play("5")
    table.close()
    table.open()
    assert table.match.clock.running is O


@in_a_loop
async def test_the_clock_of_a_set_position_waits_for_the_first_move(room):
    table = room.sit("5 1", control=MINUTE)
    assert table.match.clock.running is None
    room.play("9")
    assert table.match.clock.running is O


@pytest.mark.parametrize("control", [TimeControl(0.01), TimeControl(0.01, 30), TimeControl(3, 2)])
@in_a_loop
async def test_the_computer_thinks_for_a_fraction_of_what_it_has_left(room, control):
    room.sit(o=MASTER, control=control)
    room.play("5")
    await settle()
    (job,) = (job for job in room.jobs if job.func is choose)
    assert 0 < job.args[-1] <= 60 * control.minutes / 4


@in_a_loop
async def test_a_tentative_game_is_saved_only_once_a_person_moves(room):
    table = room.sit("1", tentative=True, o=MASTER)
    await settle()
    table.close()
    assert (table.match.game.ply, room.games.entries()) == (2, [])
    table.open()
    room.play("9")
    assert room.on_disk.game.ply == 3


@pytest.mark.parametrize("retry", ["retry", "close"])
@in_a_loop
async def test_a_failed_save_is_told_once_and_tried_again(room, monkeypatch, retry):
    table = room.sit("1 4 2")
    with monkeypatch.context() as patch:
        fill_the_disk(patch)
        room.play("5 3")
    assert room.notices == ["Not saved: no space left on device. Every move tries again."]
    assert table.save_error
    getattr(table, retry)()
    assert (table.save_error, room.on_disk.result) == ("", Result(X, Termination.BOARD))


@in_a_loop
async def test_the_next_game_has_a_file_of_its_own(room):
    room.sit("1 4 2 5 3").send(do.NextGame())
    room.play("5")
    games = {(entry.x, entry.status) for entry in room.games.entries()}
    assert games == {("Ada", "X won"), ("Grace", "unfinished")}


@in_a_loop
async def test_a_series_left_between_games_can_be_resumed(room):
    room.sit("1 4 2 5 3", best_of=3).close()
    match = room.games.latest_unfinished([])[0].match
    assert (match.game.ply, match.o.name, match.score) == (0, "Ada", (0, 1, 0))
