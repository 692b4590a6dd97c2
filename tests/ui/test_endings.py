"""Resigning, draws, clocks and series."""

import re

import pytest

from tests.support.driving import list_games
from tictactoe_tui.storage.profile import Profile

X_WINS = "1 4 2 5 3"


@pytest.mark.parametrize(
    ("flags", "key", "words", "status"),
    [
        ("", "y", "Settings", "stopped"),
        ("", "r", "X wins  Player 1 won: Player 2 resigned", "X won"),
        ("", "d", "Draw  Player 1 and Player 2 agreed to a draw", "draw"),
        ("", "n", "O to move", "unfinished"),
        ("", "escape", "O to move", "unfinished"),
        ("--best-of 3", "y n", "O to move", "unfinished"),
        ("--best-of 3", "r", "Player 1 won: Player 2 resigned", "X won"),
        ("--best-of 3", "d", "agreed to a draw", "draw"),
        ("--best-of 3", "n", "O to move", "unfinished"),
    ],
)
def test_each_answer_to_end(start, flags, key, words, status):
    app = start(f"classic --moves 5 {flags}")
    assert ("needs a result" in app.press("e")) == bool(flags)
    assert "End this game?" in app.press("1 u enter e")
    assert words in app.press(key)
    assert "End this game?" not in app.text
    assert [entry.status for entry in list_games()] == [status]


def test_a_resigned_game_takes_no_moves_and_can_be_reviewed_and_rematched(start):
    app = start("classic --moves 5")
    assert "The game is over" in app.press("e r 1")
    app.press("v")
    assert "Accuracy" in app.finish()
    assert "Player 2 0 – 1 Player 1" in app.press("escape enter")


def test_a_series_is_played_to_its_winner(start):
    app = start("classic --best-of 3")
    assert "enter Next game" in app.press(X_WINS)
    assert "game 2 of 3" in app.press("enter enter")
    assert "Player 2 1 – 1 Player 1" in app.press(X_WINS)
    assert "game 3 of 3" in app.press("enter enter 1 escape enter")
    assert "Player 1 won the series 2–1" in app.press("4 2 5 3")
    assert "game 1 of 3" in app.press("enter enter")


def test_new_resigns_a_game_of_a_series(start):
    app = start("classic --best-of 3")
    assert "needs a result" in app.press("5 n")
    assert "Player 2 0 – 1 Player 1" in app.press("y")
    assert "Player 1 won the series 2–0" in app.press("5 1 n y")


def clocks(app):
    return re.findall(r"\b\d+:\d\d\b", app.text)


def test_there_is_no_clock_unless_asked_for(start):
    assert clocks(start("super")) == []


@pytest.mark.parametrize("size", [(80, 24), (43, 21), (60, 30)])
def test_the_clocks_show_in_any_window_and_run_for_the_mover(start, time_passes, size):
    app = start("super --clock 30+0", size=size)
    assert clocks(app) == ["30:00", "30:00"]
    app.press("5 5")
    time_passes(app, 600)
    app.wait_until(lambda: clocks(app)[1] <= "20:00")
    assert clocks(app)[0] == "30:00"
    app.press("u")
    assert clocks(app) == ["30:00", "30:00"]


@pytest.mark.parametrize("size", [(80, 24), (43, 21)])
@pytest.mark.parametrize("keys", ["?", "e", "n", "c c", "u"])
def test_a_running_clock_is_in_sight_over_the_game(start, time_passes, size, keys):
    app = start("super --clock 30+0 --aids off", size=size)
    game = app.screen
    app.press(f"5 5 {keys}")
    assert app.screen is not game
    time_passes(app, 600)
    app.wait_until(lambda: re.match(r" X 30:00 O (20:00|1\d:\d\d) ", app.text.split("\n")[-1]))


def test_a_running_clock_is_in_sight_while_looking_back(start):
    app = start("super --clock 30+0")
    app.press("5 5 1")
    assert "Looking back" in app.click_on("1. X 55")
    assert re.match(r" X \d\d:\d\d O \d\d:\d\d ", app.text.split("\n")[-1])


def test_a_flag_ends_the_game_and_cannot_be_undone(start, time_passes):
    app = start("classic --clock 30+0")
    app.press("5")
    time_passes(app, 1800)
    assert "X wins" in app.wait_for("Player 1 won: Player 2 ran out of time")
    assert clocks(app)[1] == "0:00"
    assert "no undo once time has run out" in app.press("u")
    assert app.moves == "5"
    assert [entry.status for entry in list_games()] == ["X won"]


def test_the_clock_stops_in_the_menu_and_comes_back_with_the_game(start, time_passes):
    app = start("classic --clock 30+0")
    app.press("5")
    time_passes(app, 600)
    assert "▸ Resume" in app.press("escape")
    left = Profile.of_user().games.latest_unfinished([])[0].match.clock.left
    assert (left.x, 1000 < left.o <= 1200) == (1800, True)
    time_passes(app, 3600)
    app.press("enter")
    assert (app.screen.table.match.clock.left, len(list_games())) == (left, 1)
    time_passes(app, 600)
    app.wait_until(lambda: clocks(app)[1].zfill(5) <= "10:00")
