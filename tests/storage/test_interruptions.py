"""Games that outlive a killed app, and games that two copies of the app have open."""

import asyncio
from functools import wraps
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.support.positions import match_after, notation
from tictactoe_tui.match import TimeControl
from tictactoe_tui.match.actions import NextGame, Play, Undo
from tictactoe_tui.records.record import Record
from tictactoe_tui.tables import local


@pytest.fixture
def games(profile):
    return profile.games


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr(local, "time", SimpleNamespace(monotonic=lambda: clock.now))
    return clock


def in_a_loop(test):
    return wraps(test)(lambda **fixtures: asyncio.run(test(**fixtures)))


def opened(record, file):
    table = local.LocalTable(record, file, engine=None)
    table.open()
    return table


def play(table, moves):
    for text in moves.split():
        table.send(Play(table.match.game.state.parse_move(text)))
    return table


def start(games, moves, **terms):
    return play(opened(Record.new(match_after("classic", **terms)), games.new_file()), moves)


def resume(games):
    return opened(*games.latest_unfinished([]))


def on_disk(games):
    records = (games.open(Path(entry.path))[0] for entry in games.entries())
    return sorted("".join(notation(record.game.moves)) for record in records)


def test_a_series_killed_between_games_resumes_with_the_next(games):
    start(games, "1 4 2 5 3", best_of=3)
    match = games.latest_unfinished([])[0].match
    assert (match.game.ply, match.o.name, match.score) == (0, "Ada", (0, 1, 0))
    assert on_disk(games) == ["14253"]
    play(resume(games), "1 4 2 5 9 6")
    assert games.latest_unfinished([]) is None
    assert on_disk(games) == ["14253", "142596"]


def test_a_series_can_be_killed_after_every_game(games):
    start(games, "1 4 2 5 3", best_of=3)
    play(resume(games), "4 1 5 2 6")
    assert resume(games).match.score == (1, 1, 0)
    assert on_disk(games) == ["", "14253", "41526"]


def test_the_next_game_is_made_once_however_many_copies_reach_it(games):
    first = start(games, "1 4 2 5 3", best_of=3)
    on_a_menu, on_another = games.latest_unfinished([]), games.latest_unfinished([])
    first.send(NextGame())
    play(opened(*on_a_menu), "5")
    opened(*on_another).close()
    first.close()
    assert on_disk(games) == ["14253", "5"]


def test_a_kill_before_the_mark_is_removed_makes_no_second_next_game(games):
    table = start(games, "1 4 2 5 3", best_of=3)
    (mark,) = games.folder.glob(".*.awaits-next")
    table.send(NextGame())
    play(table, "5")
    mark.touch()
    assert notation(resume(games).match.game.moves) == ["5"]


@pytest.mark.parametrize("was_deleted", [False, True])
def test_an_earlier_versions_index_says_whether_the_next_game_was_deleted(games, was_deleted):
    table = start(games, "1 4 2 5 3", best_of=3)
    next(games.folder.glob(".*.awaits-next")).unlink()
    names = [b"x" * 5000, b"a\0.ttt", b"\xff", b"..", b"(no others)"]
    names += [] if was_deleted else [f"{table.game_id}.ttt".encode()]
    (index := games.folder.with_name("unfinished")).write_bytes(b"\n".join(names))
    for _ in range(2):
        assert (games.latest_unfinished([]) is None, index.exists()) == (was_deleted, False)


def test_a_next_game_that_was_deleted_stays_deleted(games):
    start(games, "1 4 2 5 3", best_of=3).close()
    games.delete(games.latest_unfinished([])[1].path)
    assert games.latest_unfinished([]) is None


def test_undoing_the_result_takes_the_next_game_back(games):
    start(games, "1 4 2 5 3", best_of=3).send(Undo())
    assert resume(games).match.game.ply == 4
    assert on_disk(games) == ["1425"]


def test_starting_an_unplayed_game_of_a_series_again_keeps_one_file(games):
    table = start(games, "1 4 2 5 3", best_of=3)
    table.send(NextGame())
    table.send(NextGame())
    assert on_disk(games) == ["", "14253"]


@pytest.mark.parametrize("quits_first", [False, True])
@in_a_loop
async def test_a_second_copy_that_only_quits_leaves_one_game(games, clock, quits_first):
    first = start(games, "5", control=TimeControl(3))
    second = resume(games)
    clock.now = 10
    if quits_first:
        second.close()
    play(first, "1 9")
    clock.now = 20
    second.close()
    assert on_disk(games) == ["519"]
    assert (resume(games).match.game.ply, second.save_error) == (3, "")


@in_a_loop
async def test_a_forgotten_copy_that_runs_out_of_time_loses_no_game(games, clock):
    first = start(games, "5", control=TimeControl(1, 60), best_of=3)
    second = resume(games)
    play(first, "1 9")
    clock.now = 61
    second.close()
    assert second.match.result
    second.send(NextGame())
    assert on_disk(games) == ["519"]


@in_a_loop
async def test_a_second_copy_that_plays_on_keeps_its_own_game(games):
    first = start(games, "5", control=TimeControl(3))
    second = resume(games)
    play(first, "1")
    play(second, "9")
    assert on_disk(games) == ["51", "59"]


def test_a_copy_that_another_window_played_on_does_not_take_the_series_with_it(games):
    first = start(games, "1 4 2 5", best_of=3)
    second = resume(games)
    play(first, "3")
    play(second, "9")
    games.delete(next(games.folder.glob("*-window-*.ttt")))
    assert games.latest_unfinished([])[0].match.score == (0, 1, 0)
