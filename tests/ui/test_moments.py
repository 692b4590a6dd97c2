"""A game's moments, its result card, and a series among the saved games."""

import re

import pytest

from tests.support.driving import list_games, playing
from tests.support.positions import BOARD_WON, saved
from tictactoe_tui.ui.navigation import OpenSavedGames

BEFORE_THE_CENTRE = "52 25 58 85"
X_WINS, DRAWN = "1 4 2 5 3", "1 2 3 5 4 7 8 6 9"


@pytest.fixture(autouse=True)
def names(profile):
    profile.change_settings(first_name="Ann", second_name="Bob")


@pytest.mark.parametrize("size", [(80, 24), (36, 14)])
def test_a_board_and_a_loop_are_announced(start, size):
    assert "Ann takes the centre." in start(playing("super", BEFORE_THE_CENTRE), size).press(
        "5 5 enter"
    )
    assert "Bob closes a loop." in start("quantum", size).press("1 2 1 2")


def test_your_own_board_is_still_announced_once_the_computer_has_replied(start):
    app = start(playing("super", BEFORE_THE_CENTRE) + " --vs beginner")
    app.press("5 5")
    assert "You take the centre." in app.wait_until(lambda: app.game.ply == 6)


def test_the_computers_loop_asks_in_a_sentence(start):
    app = start(playing("quantum", "1-2 1-2") + " --vs beginner")
    assert "X to collapse  Choose box 1 or box 2 for O₂." in app.text


@pytest.mark.parametrize(
    ("variant", "moves", "keys"),
    [("super", BOARD_WON[:-3], "8"), ("quantum", "1-2 2-3", "1 2"), ("classic", X_WINS[:-2], "3")],
)
def test_a_key_skips_a_moment_and_the_setting_turns_it_off(
    start, profile, monkeypatch, variant, moves, keys
):
    monkeypatch.setattr("tictactoe_tui.ui.board.board._FRAME_SECONDS", 600)
    app = start(playing(variant, moves))
    app.press(keys)
    assert app.screen.board.shown.frame == 1
    app.press("enter")
    assert app.screen.board.shown.frame is None
    profile.change_settings(animation="off")
    still = start(playing(variant, moves))
    still.press(keys)
    assert still.screen.board.shown.frame is None


@pytest.mark.parametrize("size", [(80, 24), (40, 28), (120, 36)])
def test_the_card_has_each_game_of_a_series_and_all_their_games(start, size):
    saved("classic", X_WINS, x="Bob", o="Ann")
    saved("classic", X_WINS, x="Bob", o="Cy")
    app = start("classic --best-of 3", size)
    app.press(f"{X_WINS} enter enter {DRAWN} enter enter 5 e r")
    app.finish()
    assert "Ann wins the series" in app.side_text
    assert "1 Ann top row 2 Draw no line 3 Ann resignation" in app.side_text
    assert "All games · 1 drawn Ann 2 – 1 Bob" in app.side_text


def test_the_card_of_one_game_says_who_won_and_how(start):
    app = start("classic")
    app.press(X_WINS)
    app.finish()
    assert "Ann wins the game Three in the top row. All games Ann 1 – 0 Bob" in app.side_text
    assert "Result" not in app.press("u")


def test_a_series_is_one_saved_entry_which_opens_to_its_games(start):
    saved("classic", "5", x="Cy")
    start("classic --best-of 3").press(f"{X_WINS} enter enter {DRAWN} enter enter 5 e r")
    app = start(OpenSavedGames())
    assert re.findall("▸ (.*?)  ", app.text) == ["Ann beat Bob 2–0"]
    assert app.text.count("Classic ·") == 2
    assert re.findall("game . of 3", app.press("enter")) == [f"game {n} of 3" for n in "123"]
    assert "Cy" not in app.text
    assert "How it went" in app.press("home enter")
    assert "▸ Ann beat Bob 2–0" in app.press("escape escape")
    assert "all 3 games" in app.press("d")
    app.press("y")
    assert [entry.x for entry in list_games()] == ["Cy"]


@pytest.mark.parametrize(
    ("x", "o", "words"),
    [
        ("Computer (club)", "You", "you lost"),
        ("You", "Computer (club)", "you won"),
        ("Ann", "Bob", "X won"),
    ],
)
def test_a_saved_game_says_whether_you_won_or_lost(start, x, o, words):
    saved("classic", X_WINS, x=x, o=o)
    assert f"Classic · {words}" in start(OpenSavedGames()).text


def test_the_card_has_room_for_a_best_of_seven(start):
    app = start("classic --best-of 7")
    app.press(" enter enter ".join([X_WINS] * 7))
    app.finish()
    assert "1 Ann top row 2 Bob" in app.side_text
    assert "7 Ann top row All games Ann 4 – 3 Bob" in app.side_text


def test_a_series_that_ends_level_says_that_a_deciding_game_follows(start):
    assert "Enter starts a deciding game" in start("classic --best-of 1").press(DRAWN)
