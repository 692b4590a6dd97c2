"""The second spellings of keys, and the help that lists them."""

import pytest
from textual.binding import Binding

from tests.support.positions import saved
from tictactoe_tui.ui.navigation import OpenSavedGames
from tictactoe_tui.ui.play.screen import PlayScreen


def test_the_keys_of_a_board(start):
    app = start("classic")
    app.press("home space l j ctrl+j end enter k pageup enter pagedown j enter k h h enter")
    assert app.moves == "1 5 7 2 9 4"
    app.press("U U R")
    assert app.moves == "1 5 7 2 9"
    assert "A review comes when the game is over" in app.press("v")
    for back in ("escape", "?", "f1", "enter"):
        assert "How to play" in app.press("f1")
        assert "O to move" in app.press(back)


def test_the_keys_of_a_replay(start):
    saved("classic", "1 4 2 5")
    app = start(OpenSavedGames())
    app.press("r")
    plies = {"space": 1, "r": 2, "l": 3, "u": 2, "h": 1, "j": 4, "k": 0, "down": 4, "up": 0}
    for key, ply in (plies | {"end": 4, "left": 3, "home": 0, "right": 1}).items():
        assert f"step {ply} of 4" in app.press(key), key
    assert "Copied" in app.press("c")
    app.press("i i")
    app.wait_for("★")
    assert "Analysis" in app.press("i a")
    assert "Review" in app.press("v").split("\n")[0]
    assert "Saved games" in app.press("e e")
    app.press("r l p 9")
    assert app.moves == "1 9"


def test_the_keys_of_a_review(start):
    app = start("classic --moves '1 5 9 3 7 4 8'")
    app.press("v")
    app.wait_for("Accuracy")
    for key in ("t", "tab", "j", "k", "up"):
        assert "Played »3«, a mistake" in app.press(f"home {key}"), key
    assert "step 1 of 7" in app.press("home space r l u h")
    assert "Copied" in app.press("c")
    assert "X wins" in app.press("e")


def test_the_keys_of_the_saved_games(start):
    for number in range(45):
        saved("classic", "5", x=f"P{number}.")
    app = start(OpenSavedGames())

    def chosen(keys):
        return next(row for row in app.press(keys).split("\n") if "▸" in row).split()[2]

    first, last = chosen("home"), chosen("end")
    for forth, back in [("j", "k"), ("pagedown", "pageup"), ("l", "h"), ("right", "left")]:
        assert chosen(f"home {forth}") not in (first, last)
        assert chosen(back) == first
    assert "44 games" in app.press("delete y")
    assert "O to move" in app.press("space")


def test_the_keys_of_the_rules(start):
    app = start("quantum")
    top = app.press("?")
    pairs = [("j", "k"), ("down", "up"), ("space", "pageup"), ("pagedown", "h"), ("l", "left")]
    for forth, back in [*pairs, ("end", "home"), ("tab", "home")]:
        assert app.press(forth) != top, forth
        assert app.press(back) == top, back
    assert "move the cursor" in app.press("escape ? tab")


def test_the_keys_of_a_menu_and_a_form(start):
    app = start()
    assert "How to play Quantum" in app.press("j j k f1")
    assert "‹Computer›" in app.press("escape space space")
    assert "‹Club›" in app.press("tab l")
    assert "‹Person›" in app.press("j k shift+tab h")
    app.press("q")
    assert app.app.return_code == 0


def test_the_keys_of_a_lesson_and_a_puzzle(start):
    lesson = start("learn super")
    assert "step 2 of" in lesson.press("n n p")
    assert "Well played" in lesson.press("p 5 3")
    assert "Well played" not in lesson.press("u")
    assert "step 2 of" in lesson.press("5 3 space")
    assert "Settings" in lesson.press("e")
    puzzle = start("puzzle classic")
    assert " 2 of" in puzzle.press("n n p").split("\n")[0]
    assert "★" not in puzzle.press("i u").split("\n", 1)[1]
    assert "Settings" in puzzle.press("e")


@pytest.mark.parametrize(
    ("command", "listed", "absent"),
    [("super", "stop, resign or draw", "next step"), ("learn super", "next step", "resign")],
)
def test_the_help_lists_the_keys_of_the_screen_that_asked(start, command, listed, absent):
    text = start(command, size=(80, 30)).press("? end")
    assert all(words in text for words in ("move the cursor", listed))
    assert absent not in text


def test_the_help_comes_from_the_bindings(start, monkeypatch):
    added = Binding("z", "undo", tooltip="a key that was only bound")
    monkeypatch.setattr(PlayScreen, "BINDINGS", [*PlayScreen.BINDINGS, added])
    assert "z         a key that was only bound" in start("classic").press("? end")
