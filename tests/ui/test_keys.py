"""What each key means, its second spellings, and the help that lists them."""

import string

import pytest
from textual.binding import Binding
from textual.dom import DOMNode

from tests.support.driving import ui_classes
from tests.support.positions import saved
from tictactoe_tui.ui.dialogs import Dialog
from tictactoe_tui.ui.navigation import OpenSavedGames
from tictactoe_tui.ui.play.screen import PlayScreen


def test_the_keys_of_a_board(start):
    app = start("classic")
    app.press("home space l j ctrl+j end enter k pageup enter pagedown j enter k h h enter")
    assert app.moves == "1 5 7 2 9 4"
    app.press("U U R")
    assert app.moves == "1 5 7 2 9"
    assert "Analysis comes when the game is over" in app.press("v")
    for back in ("escape", "?", "f1", "enter"):
        assert "How to play" in app.press("f1")
        assert "O to move" in app.press(back)


def bindings():
    """Every key of every screen and widget but the dialogs, with its action and its owner."""
    for owner in ui_classes(DOMNode):
        if not issubclass(owner, Dialog):
            for binding in Binding.make_bindings(vars(owner).get("BINDINGS", ())):
                yield binding.key, binding.action, owner.__name__


@pytest.mark.parametrize("is_remote", [False, True])
def test_no_letter_ends_a_game_without_a_question(start, server, is_remote):
    if is_remote:
        server.host(moves="5")
    app = server.guest() if is_remote else start("classic --moves 5")
    table = app.screen.table
    for letter in sorted({*string.ascii_lowercase} - {"q"}):
        app.press(letter)
        if not isinstance(app.screen, PlayScreen):
            app.press("escape")
        assert (table.match.result, table.match.stopped) == (None, False), letter


def test_hjkl_always_do_what_the_arrows_do():
    every = {*bindings()}
    for letter, arrow in zip("hjkl", ("left", "down", "up", "right"), strict=True):
        assert {(arrow, *rest) for key, *rest in every if key == letter} <= every


def test_the_bar_says_that_escape_cancels_half_a_move(start):
    app = start("quantum")
    assert "esc Cancel" in app.press("1")
    assert "esc Menu" in app.press("escape")


def test_the_keys_of_the_saved_games(start):
    for number in range(45):
        saved("classic", "5", x=f"P{number}.")
    app = start(OpenSavedGames())

    def chosen(keys):
        return next(row for row in app.press(keys).split("\n") if "▸" in row).split()[1]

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
    assert "How to play Quantum" in app.press("j j j k f1")
    assert "‹Person›" in app.press("escape space space")
    assert "‹Beginner›" in app.press("space tab l")
    assert "‹Person›" in app.press("j k shift+tab h")
    app.press("q")
    assert app.app.return_code == 0


def test_the_keys_of_a_lesson_and_a_puzzle(start):
    lesson = start("learn super")
    assert "step 2 of" in lesson.press("n n u")
    assert "✓ Nine" in lesson.press("u 5 3")
    assert "✓ Nine" not in lesson.press("u")
    assert "step 2 of" in lesson.press("5 3 space space")
    assert "Settings" in lesson.press("escape")
    puzzle = start("puzzle classic")
    assert " 2 of" in puzzle.press("n n u").split("\n")[0]
    assert "★" in puzzle.press("i i").split("\n", 1)[1]
    assert "★" not in puzzle.press("u").split("\n", 1)[1]
    assert "Settings" in puzzle.press("escape")


@pytest.mark.parametrize(
    ("command", "listed", "absent"),
    [("super", "stop, resign or draw", "next step"), ("learn super", "next step", "resign")],
)
def test_the_help_lists_the_keys_of_the_screen_that_asked(start, command, listed, absent):
    text = start(command, size=(80, 40)).press("? end")
    assert all(words in text for words in ("move the cursor", listed))
    assert absent not in text


def test_the_help_comes_from_the_bindings(start, monkeypatch):
    added = Binding("z", "undo", tooltip="a key that was only bound")
    monkeypatch.setattr(PlayScreen, "BINDINGS", [*PlayScreen.BINDINGS, added])
    assert "z         a key that was only bound" in start("classic").press("? end")
