"""The analysis board, by its keys."""

import re
from pathlib import Path

import pytest

from tests.support.driving import list_games
from tests.support.positions import notation
from tictactoe_tui.records.reader import parse_record, read_record
from tictactoe_tui.ui.context import Context
from tictactoe_tui.ui.navigation import OpenStudy, WriteFile
from tictactoe_tui.ui.terminal.detect import Terminal

SAMPLE = Path(__file__).parents[1] / "storage" / "format2" / "variations.ttt"


@pytest.fixture
def study(start):
    """With the engine off, unless it is asked for."""

    def study(text, engine=False, **options):
        app = start(OpenStudy(parse_record(text)), **options)
        if not engine:
            app.press("a")
        return app

    return study


def copied(app):
    app.press("c")
    return " ".join(app.app.clipboard.partition("\n\n")[2].split())


def test_another_move_makes_a_variation_and_the_keys_walk_the_tree(study):
    app = study("5 1 9")
    assert "variation · step 3 of 3" in app.press("u u 2 8")
    walk = [
        ("]", "5 1"),
        ("r", "5 1 9"),
        ("[", "5 2"),
        ("greater_than_sign", "5 2 8"),
        ("m", "5"),
        ("full_stop", "5 1"),
        ("less_than_sign", ""),
    ]
    for key, moves in walk:
        app.press(key)
        assert app.moves == moves, key
    assert "This is the start" in app.press("u")
    assert copied(app) == "1. 5 2. 1 (2. 2 3. 8) 3. 9"


def test_a_variation_is_promoted_and_deleted(study):
    app = study("5 1 (2 8 (7)) 9")
    app.press("u ] r ] p")
    assert (app.moves, copied(app)) == ("5 2 7", "1. 5 2. 1 (2. 2 3. 7 (3. 8)) 3. 9")
    app.press("p")
    assert copied(app) == "1. 5 2. 2 (2. 1 3. 9) 3. 7 (3. 8)"
    assert "deletes 2 and the move after it" in app.press("x x")
    app.press("n")
    assert app.moves == "5 2"
    app.press("x y r")
    assert copied(app) == "1. 5 2. 1 3. 9"


def test_comments_and_grades(study):
    app = study("5 1")
    assert "Comment on 1" in app.press("t")
    app.press("Q u x space { 5 } [ b ] enter g g")
    assert "Qux {5}[b]" in app.side_text
    app.press("t z escape u")
    assert copied(app) == "1. 5 2. 1?! {Qux {5}}[b]}"


def test_a_click_goes_to_a_move_and_keeps_a_comment_being_typed(start):
    app = start(f"study '{SAMPLE}'")
    app.press("a t o k")
    app.click_on("91?")
    assert app.moves == "55 59 91"
    assert "▸91?" in app.text
    assert copied(app).endswith("53 {ok}")


def test_the_tree_scrolls_to_the_present_move(study):
    app = study("55" + "".join(f" ({b}{c})" for b in (1, 2, 3) for c in range(1, 10)))
    assert "▸39" in app.press("[")
    assert "▸Start" in app.press("u")


def test_a_picked_line_is_followed_to_its_end(study):
    app = study("5", engine=True)
    app.wait_for("1 of 8")
    assert re.search("▸X wins [2468]", app.press("shift+tab"))
    line = app.screen.study.lines[-1].moves
    app.press(" ".join("i" * len(line)))
    assert notation(app.game.moves) == ["5", *notation(line)]


def test_quantum_opens_with_exact_values(start):
    app = start("study quantum")
    assert re.search(r"▸(X wins|  draw) \d-\d", app.wait_for("Book · 1 of 36"))
    app.press("4 5")
    assert app.moves == "4-5"


def test_super_opens_with_the_book_as_x_sees_it(study, monkeypatch):
    monkeypatch.setattr(
        "tictactoe_tui.coach.study.look_up", lambda state: {state.legal_moves()[0]: 0.25}
    )
    assert "-0.25 book 51" in study("55", engine=True).text


def test_no_engine_for_a_position_in_a_club_game(study, monkeypatch):
    monkeypatch.setattr(Context, "is_in_a_club_game", lambda self, state: True)
    app = study("55", engine=True)
    assert "off until the game ends" in app.press("tab i")
    assert (app.moves, app.screen.board.shown.hint) == ("55", None)


def test_nothing_is_saved_and_leaving_asks_first(study):
    app = study("55")
    assert "not saved" in app.press("1")
    assert "Quit?" in app.press("q")
    assert "Leave this study?" in app.press("n escape")
    assert "Study" not in app.press("y").split("\n")[0]
    assert not list_games()


def test_quitting_goes_ahead_on_yes(study):
    app = study("5")
    app.press("1 q y")
    app.wait_until(lambda: app.app.return_code == 0)


def test_once_written_it_is_left_without_a_question(study, home, monkeypatch):
    monkeypatch.chdir(home)
    app = study('[Result "X"][Termination "resignation"] 55 51')
    assert "Wrote super-study.ttt" in app.press("u 9 w")
    assert read_record(home / "super-study.ttt").match.result
    app.press("p w")
    promoted = read_record(home / "super-study-2.ttt")
    assert (notation(promoted.game.moves), promoted.match.result) == (["55", "59"], None)
    assert "Study" not in app.press("escape").split("\n")[0]


def test_a_visitor_cannot_write(study, home, monkeypatch):
    monkeypatch.chdir(home)
    monkeypatch.setattr(Context, "offers", lambda self, feature: feature is not WriteFile)
    assert "write" not in study("55").press("1 w escape").lower()
    assert not list(home.glob("*.ttt"))


def test_it_reads_in_ascii(study):
    app = study("1-2 {a loop} 1-2 (3-4) @1 (@2)", terminal=Terminal(charset="ascii"))
    assert "2.>1-2" in app.press("u")
    assert "+ 2. 3-4" in app.press("u")
    assert "promote this variation" in app.press("? tab")
