"""One rule says when there is help, and what it costs."""

import re

import pytest

from tests.support.driving import list_games
from tictactoe_tui.ui.navigation import OpenSavedGames

REFUSAL = "Aids are off"


@pytest.mark.parametrize(
    ("flags", "keys", "is_rated"),
    [
        ("", "", True),
        ("", "i", False),
        ("", "a", False),
        ("", "u r", False),
        ("--moves 1,2", "", False),
        ("--aids off", "i a u", True),
    ],
)
def test_only_a_game_with_no_help_from_its_first_move_is_rated(start, flags, keys, is_rated):
    app = start(f"classic --vs master {flags}")
    app.press("5")
    app.wait_for("X to move")
    app.press(keys)
    assert [entry.is_unaided for entry in list_games()] == [is_rated]


# The master answers the centre with any corner, so only an edge is sure to be free.
@pytest.mark.parametrize("key", ["v", "a", "i", "p", "2", "left"])
def test_help_on_the_analysis_board_unrates_a_game_under_way_and_a_look_does_not(start, key):
    game = start("classic --vs master")
    game.press("5")
    game.wait_for("X to move")
    app = start(OpenSavedGames())
    assert "This game is rated" in app.press("s")
    assert ("will not count" in app.press(key)) == (key != "left")
    assert [entry.is_unaided for entry in list_games()] == [key == "left"]


def test_help_from_a_second_copy_of_the_app_unrates_the_game_for_good(start):
    game = start("classic --vs master")
    for move in "19":
        game.press(move)
        game.wait_for("X to move")
        if move == "1":
            start(OpenSavedGames()).press("s a")
    assert [entry.is_unaided for entry in list_games()] == [False]


def test_with_aids_off_no_screen_gives_help_until_the_game_ends(start, engine):
    game = start("classic --aids off --moves '1 4 2'")
    assert "Hint" not in game.text
    assert all(REFUSAL in game.press(key) for key in "ia")
    game.click_on("X 1")
    listed, by_path = start(OpenSavedGames()), start(f"study {list_games()[0].path}")
    listed.press("s")
    for app in (game, listed, by_path):
        assert "Analysis" in app.text
        assert all(REFUSAL in app.press(key) for key in "iavp9")
    assert REFUSAL in listed.press("end d")
    assert REFUSAL in start("resume").press("i")
    assert engine.jobs == 0
    game.press("escape 5 3 v")
    assert "Accuracy" in game.finish()


def test_with_aids_off_a_move_is_taken_back_only_if_the_opponent_agrees(start):
    app = start("classic --aids off")
    assert "Player 1, do you agree?" in " ".join(app.press("5 1 u").replace("│", "").split())
    app.press("n")
    assert app.moves == "5 1"
    app.press("9 u y")
    assert app.moves == "5 1"


def test_with_aids_off_the_computer_gives_no_takeback(start):
    app = start("classic --vs club --aids off")
    app.press("5")
    app.wait_for("X to move")
    assert "no undo with aids off" in app.press("u")
    assert app.game.ply == 2


def test_a_rematch_keeps_the_aids_off_and_flags_alone_leave_them_on(start):
    assert REFUSAL in start("classic --aids off").press("1 4 2 5 3 enter i")
    assert "i Hint" in start("classic --clock 3+2 --best-of 3").text


@pytest.mark.parametrize(
    ("changes", "aids"),
    [
        ([], "On"),
        (["Clock"], "Off"),
        (["Best of"], "Off"),
        (["Clock", "Opponent"], "On"),
        (["Clock", "Aids", "Best of"], "On"),
        (["Aids"], "Off"),
    ],
)
def test_the_set_up_proposes_aids_off_for_a_contest_between_people(start, changes, aids):
    app = start()
    app.choose("Classic")
    for label in changes:
        app.point_at(label)
        app.press("right")
    app.point_at("Aids")
    row = next(row for row in app.text.split("\n") if "Aids" in row)
    assert re.findall("‹(.*?)›", row) == [aids]
    assert (REFUSAL in app.press("enter i")) == (aids == "Off")
