import re

import pytest

from tests.support.positions import LOOP
from tictactoe_tui.storage.profile import Profile


def slow_down(monkeypatch, seconds):
    monkeypatch.setattr("tictactoe_tui.tables.computer.PAUSE", seconds)


def test_the_set_up_is_remembered_and_saved_with_the_game(start):
    app = start()
    app.press("1 down right right right")
    app.point_at("You play")
    app.press("right enter")
    assert "X Computer (club)" in app.wait_for("O to move")
    settings = Profile.of_user().settings
    assert (settings.opponent, settings.level, settings.side) == ("computer", "club", "o")
    again = start()
    again.press("enter enter")
    again.wait_until(lambda: again.game.ply == 3)


def test_while_it_thinks_moves_are_refused_not_queued_and_other_keys_work(start, monkeypatch):
    slow_down(monkeypatch, 60)
    app = start("classic --vs beginner")
    assert "is thinking" in app.press("5")
    assert "The computer is thinking" in app.press("1 2 3")
    assert "How to play" in app.press("question_mark")
    slow_down(monkeypatch, 0)
    app.press("escape")
    assert app.moves == "5"
    app.press("escape enter")  # a game that is resumed starts its pause afresh
    app.wait_for("X to move")
    assert app.game.ply == 2


def test_undo_takes_back_the_reply_too_and_redo_restores_it(start):
    app = start("super --vs casual")
    app.press("5 3")
    app.wait_for("X to move")
    played = app.moves
    app.press("u")
    assert app.moves == ""
    app.press("r")
    assert app.moves == played


def test_a_reply_never_lands_in_a_position_that_has_changed(start, engine):
    app, engine.is_held = start("classic --vs master"), True
    app.press("5 u 1")
    engine.is_held = False
    app.wait_for("X to move")
    assert app.moves == "1 5"
    engine.is_held = True
    app.press("9")
    reply = app.screen.table._computer
    app.press("u")
    assert reply.cancelled()
    assert app.moves == "1 5"


def test_its_collapse_and_its_move_are_shown_one_at_a_time(start, monkeypatch):
    pause = "tictactoe_tui.tables.computer.pause_before_a_move"
    monkeypatch.setattr(pause, lambda game: 0 if game.state.closing else 60)
    app = start(f"quantum --moves '{LOOP}' --vs club --as o")
    assert "Computer (club) collapses the loop: O₄ takes box" in app.wait_for("X to move")
    assert app.moves in (f"{LOOP} @2", f"{LOOP} @3")


@pytest.mark.parametrize("variant", ["super", "quantum", "classic"])
def test_a_whole_game(start, variant):
    app = start(f"{variant} --vs casual --as o")
    while "Rematch" not in app.wait_until(lambda: "thinking" not in app.text):
        app.enter_move(app.game.state.legal_moves()[0])
    assert app.game.state.outcome.headline in app.text


def test_a_hint_is_the_idea_then_the_move_then_gone(start):
    app = start("quantum --moves '3-6 3-8 5-7 5-6'")
    assert "★" not in app.text
    app.press("i")
    assert "★" not in app.wait_for("You can force a win")
    assert "5-7" not in app.side_text.partition("Hint")[2].partition("Show the move")[0]
    assert "★ 5-7" in app.press("i")
    assert "closes a loop that wins the" in app.side_text
    assert "★" not in app.press("i")
    assert not app.screen.board.picked


@pytest.mark.parametrize(
    "game", ["super --moves 55", "quantum --moves '3-6 3-8 5-7 5-6'", "classic --moves '1 5 9 3'"]
)
def test_enter_plays_the_hint(start, game):
    app = start(game)
    app.press("i i")
    hint = re.search(r"★ ([\d-]+) ", app.wait_until(lambda: re.search(r"★ \d", app.text)))
    app.press("enter")
    assert str(app.game.last_move) == hint[1]


def test_a_pair_typed_after_a_hint_is_not_mixed_with_it(start):
    app = start("quantum --moves '3-6 3-8 5-7 5-6'")
    app.press("i i")
    app.wait_for("★ 5-7")
    assert "★" not in app.press("1 2")
    assert app.moves.endswith("5-6 1-2")


def test_the_engine_marks_the_choice_under_the_cursor(start):
    app = start("quantum --moves '3-7 3-4 1-5 1-6 3-6 1-7'")
    app.press("a")
    assert "▸X wins @1" in app.finish()
    assert "▸O wins @7" in app.press("down")
    assert "▸O wins" not in app.press("a")


def test_the_engine_follows_the_game(start):
    app = start("super --moves '55'")
    app.press("a")
    app.wait_until(lambda: re.search(r"\d\d% (book )?5(\d) \2\d", app.text))
    app.press("1")
    app.wait_until(lambda: re.search(r"\d\d% (book )?1\d", app.text))
    assert not re.search(r"\d\d% (book )?5", app.text)


def test_it_moves_while_the_rules_are_open(start):
    app = start("classic --vs club")
    app.press("5 ?")
    assert "How to play" in app.wait_until(lambda: app.game.ply == 2)
    assert "X to move" in app.press("escape")


def test_it_accepts_a_draw_when_it_stands_no_better(start):
    app = start("classic --vs master --moves '5 1'")
    assert "only if it stands no better" in " ".join(app.press("e").replace("│", "").split())
    app.press("d")
    app.wait_for("You and Computer (master) agreed to a draw")


def test_it_declines_a_draw_when_it_is_winning_and_is_not_asked_twice(start):
    app = start("classic --vs master --as o --moves '5 2 1'")
    app.press("e d")
    app.wait_for("Computer (master) declines the draw")
    assert "already declined" in app.press("e d")
    assert "O to move" in app.text


def test_resigning_while_it_thinks_gives_it_the_game(start, monkeypatch):
    slow_down(monkeypatch, 60)
    app = start("classic --vs club")
    assert "Computer (club) won: You resigned" in app.press("5 e r")
