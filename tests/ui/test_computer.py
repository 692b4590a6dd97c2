import pytest

from tests.support.driving import playing
from tests.support.positions import LOOP
from tictactoe_tui.storage.settings import load_settings
from tictactoe_tui.ui.screens.menu import MenuScreen


def slow_down(monkeypatch, seconds):
    monkeypatch.setattr("tictactoe_tui.ui.screens.board_page._PAUSE", seconds)


def test_the_set_up_is_remembered_and_saved_with_the_game(start):
    app = start(MenuScreen)
    app.press("enter right down right down right enter")
    assert "X Computer (club)" in app.wait_for("O to move")
    settings, _ = load_settings()
    assert (settings.opponent, settings.level, settings.side) == ("computer", "club", "o")
    again = start(MenuScreen)
    again.press("enter enter")
    again.wait_until(lambda: again.page.game.ply == 3)


def test_while_it_thinks_moves_are_refused_not_queued_and_other_keys_work(start, monkeypatch):
    slow_down(monkeypatch, 60)
    app = start(playing("classic", vs="beginner"))
    assert "is thinking" in app.press("5")
    assert "The computer is thinking" in app.press("1 2 3")
    assert "How to play" in app.press("question_mark")
    slow_down(monkeypatch, 0)
    app.press("escape")
    app.wait_for("X to move")
    assert app.page.game.ply == 2


def test_undo_takes_back_the_reply_too_and_redo_restores_it(start):
    app = start(playing("super", vs="casual"))
    app.press("5 3")
    app.wait_for("X to move")
    played = app.moves
    app.press("u")
    assert app.moves == ""
    app.press("r")
    assert app.moves == played


def test_a_reply_never_lands_in_a_position_that_has_changed(start, monkeypatch):
    slow_down(monkeypatch, 0.2)
    app = start(playing("classic", vs="master"))
    app.press("5 u 1")
    app.wait_for("X to move")
    app.press("9 u")
    app.wait(0.4)
    assert app.moves == "1 5"


def test_its_collapse_and_its_move_are_shown_one_at_a_time(start, monkeypatch):
    monkeypatch.setattr("tictactoe_tui.ui.screens.board_page._PAUSE_AFTER_COLLAPSE", 60)
    app = start(playing("quantum", LOOP, vs="club", side="o"))
    assert "thinking" in app.wait_for("X to move")
    assert app.moves in (f"{LOOP} @2", f"{LOOP} @3")


@pytest.mark.parametrize("variant", ["super", "quantum", "classic"])
def test_a_whole_game(start, variant):
    app = start(playing(variant, vs="casual", side="o"))
    while "Rematch" not in app.wait_until(lambda: "thinking" not in app.text):
        app.enter_move(app.page.game.state.legal_moves()[0])
    assert app.page.game.state.outcome.headline in app.text


def test_a_hint_is_off_until_asked_for_and_says_why(start):
    app = start(playing("quantum", "3-6 3-8 5-7 5-6"))
    assert "★" not in app.text
    app.press("i")
    app.wait_for("★ 5-7")
    assert "either collapse gives X the winning line" in app.side_text
    assert "★" not in app.press("1 2")


def test_live_analysis_judges_the_choice_under_the_cursor(start):
    app = start(playing("quantum", "3-7 3-4 1-5 1-6 3-6 1-7"))
    app.press("a")
    app.wait_for("Here")
    assert "Here @1 win for X" in app.side_text
    app.press("down")
    assert "Here @7 loss for X" in app.side_text
    assert "Here" not in app.press("a")


def test_analysis_follows_the_game(start):
    app = start(playing("super", "55"))
    app.press("a")
    app.wait_for("for O")
    app.press("1")
    assert "for O" not in app.wait_for("for X")
