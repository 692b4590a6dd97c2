"""The analysis board: walking a tree, editing it, the engine, and playing on."""

import re
from pathlib import Path

import pytest

from tests.support.driving import list_games
from tests.support.positions import notation, saved
from tictactoe_tui.coach.advice import ClubGame
from tictactoe_tui.records.reader import parse_record
from tictactoe_tui.text import ordinal
from tictactoe_tui.ui.analysis.review_panel import ReviewPanel
from tictactoe_tui.ui.context import Context
from tictactoe_tui.ui.navigation import OpenAnalysis, OpenSavedGames, Tool
from tictactoe_tui.ui.terminal.detect import Terminal

SAMPLE = Path(__file__).parents[1] / "storage" / "format2" / "variations.ttt"


@pytest.fixture
def analyse(start):
    def analyse(text, tool=Tool.NONE, is_a_game=True, **options):
        return start(OpenAnalysis(parse_record(text), tool=tool, is_a_game=is_a_game), **options)

    return analyse


def copied(app):
    app.press("c")
    return " ".join(app.app.clipboard.partition("\n\n")[2].split())


def test_replay_opens_at_the_start_with_the_engine_off_and_study_at_the_end_with_it_on(start):
    path = saved("classic", "5 1").path
    replay, study = start(f"replay {path}"), start(f"study {path}")
    assert type(replay.screen) is type(study.screen)
    assert (replay.moves, "Engine ·" in replay.finish()) == ("", False)
    assert (study.moves, "Engine ·" in study.finish()) == ("5 1", True)


def test_the_keys_step_through_a_game(analyse):
    app = analyse("1 4 2 5")
    plies = {"home": 0, "space": 1, "r": 2, "l": 3, "u": 2, "h": 1, "j": 4, "k": 0, "down": 4}
    for key, ply in (plies | {"up": 0, "end": 4, "left": 3, "backspace": 2, "right": 3}).items():
        assert (f"{ordinal(ply)} move of 4" if ply else "· start") in app.press(key), key
    assert "This line ends here" in app.press("right right")
    assert "This is the start" in app.press("home left")


def test_enter_starts_choosing_a_move_and_the_arrows_then_move_the_cursor(analyse):
    app = analyse("5 1")
    assert "esc Cancel" in app.press("enter")
    assert "1st move of 2" in app.press("escape left")
    app.press("enter down down right right enter")
    assert app.moves == "5 9"
    assert "1st move of 2" in app.press("left")


def test_another_move_makes_a_variation_and_the_keys_walk_the_tree(analyse):
    app = analyse("5 1 9")
    assert "variation · 3rd move of 3" in app.press("u u 2 8")
    for key, moves in [
        ("]", "5 1"),
        ("r", "5 1 9"),
        ("[", "5 2"),
        ("end", "5 2 8"),
        ("escape", "5"),
    ]:
        app.press(key)
        assert app.moves == moves, key
    assert copied(app) == "1. 5 2. 1 (2. 2 3. 8) 3. 9"
    assert "Settings" in app.press("escape")


def test_a_variation_is_promoted_and_deleted(analyse):
    app = analyse("5 1 (2 8 (7)) 9", is_a_game=False)
    app.press("u ] r ] m")
    assert (app.moves, copied(app)) == ("5 2 7", "1. 5 2. 1 (2. 2 3. 7 (3. 8)) 3. 9")
    app.press("m")
    assert copied(app) == "1. 5 2. 2 (2. 1 3. 9) 3. 7 (3. 8)"
    assert "deletes 2 and 1 move after it" in app.press("d d")
    app.press("n")
    assert app.moves == "5 2"
    app.press("d y r")
    assert copied(app) == "1. 5 2. 1 3. 9"


def test_comments_and_signs(analyse):
    app = analyse("5 1")
    assert "Comment on 1" in app.press("t")
    app.press("Q u x space { 5 } [ b ] enter ! !")
    assert "Qux {5}[b]" in app.side_text
    app.press("t z escape u")
    assert copied(app) == "1. 5 2. 1?! {Qux {5}}[b]}"
    assert "3??" in analyse("1 5 9 3?? 7").side_text


def test_a_click_goes_to_a_move_and_keeps_a_comment_being_typed(start):
    app = start(f"study '{SAMPLE}'")
    app.press("a t o k")
    app.click_on("91?")
    assert app.moves == "55 59 91"
    assert "▸91?" in app.text
    assert copied(app).endswith("53 {ok}")


def test_the_moves_scroll_to_the_present_one(analyse):
    app = analyse("55" + "".join(f" ({b}{c})" for b in (1, 2, 3) for c in range(1, 10)))
    assert "▸39" in app.press("[")
    assert "▸55" in app.press("]")


def test_a_picked_line_is_followed_to_its_end(analyse):
    app = analyse("5", Tool.ENGINE)
    assert "1 of 8" in app.finish()
    assert re.search("▸X wins [2468]", app.press("shift+tab"))
    line = app.screen.adviser.picked.moves
    for _ in line:
        app.press("space")
    assert notation(app.game.moves) == ["5", *notation(line)]


def test_quantum_opens_with_exact_values(start):
    app = start("study quantum")
    assert re.search(r"▸(X wins|  draw) \d-\d", app.wait_for("Book · 1 of 36"))
    app.press("4 5")
    assert app.moves == "4-5"


def test_super_opens_with_the_book_as_x_sees_it(analyse, monkeypatch):
    monkeypatch.setattr(
        "tictactoe_tui.coach.analysis.look_up", lambda state: {state.legal_moves()[0]: 0.25}
    )
    assert "O 62% book 51" in analyse("55", Tool.ENGINE).text


def test_a_hint_is_the_idea_and_then_the_move_which_enter_plays(analyse):
    app = analyse("1 4 2 5")
    app.press("i")
    assert "★" not in app.finish()
    assert "★ 3" in app.press("i")
    app.press("enter enter")
    assert app.moves == "1 4 2 5 3"


def test_no_engine_for_a_position_in_a_club_game(analyse, engine, monkeypatch):
    live = ClubGame(parse_record("55").game, is_timed=False)
    monkeypatch.setattr(Context, "club_games", lambda self: [live])
    app = analyse("55 51", Tool.ENGINE)
    for key in "aivp":
        assert "off until the game ends" in app.press(key), key
    assert (engine.jobs, app.screen.board.shown.hint) == (0, None)


def test_playing_on_stays_on_the_board_and_makes_no_game(analyse):
    app = analyse("1 5 9 3 7 4 8")
    assert "The game is over here" in app.press("p")
    assert "against Computer (expert)" in app.press("home right right right p")
    app.press("2")
    app.finish()
    assert app.moves == "1 5 9 2 8"
    app.press("u")
    assert app.moves == "1 5 9"
    assert "against" not in app.press("escape")
    assert "Resume" not in app.press("escape")
    assert not list_games()


def test_a_reply_never_lands_after_a_step_away(analyse, engine):
    app, engine.is_held = analyse("5 1"), True
    assert "thinking" in app.press("p 9")
    app.press("u u u")
    engine.is_held = False
    assert "thinking" not in app.finish()
    assert (app.moves, copied(app)) == ("", "1. 5 2. 1 3. 9")


def test_a_new_game_from_here_is_kept_only_after_a_move_and_never_tallied(start):
    saved("classic", "1 4 2 5 3")
    app = start(OpenSavedGames())
    assert "Analysis" in app.press("enter end left n escape")
    assert len(list_games()) == 1
    assert "X wins" in app.press("n 3")
    assert "Ada 1 – 0 Grace" in app.press("escape escape")
    assert len(list_games()) == 2


def test_it_opens_on_the_game_as_it_ended(start):
    app = start("classic --clock 3+2")
    app.press("5 1 9 u e r s c")
    game = parse_record(app.app.clipboard)
    assert (notation(game.game.line), game.match.result.winner) == (["5", "1"], "O")


def test_a_variation_leaves_the_games_result_and_a_new_main_line_drops_it(analyse):
    app = analyse('[Result "O"]\n[Termination "resignation"]\n1 2 5')
    app.press("home right 9 c")
    assert '[Termination "resignation"]' in app.app.clipboard
    app.press("m y c")
    assert "Termination" not in app.app.clipboard


def test_it_reads_in_ascii(analyse):
    app = analyse("1-2 {a loop} 1-2 (3-4) @1 (@2)", terminal=Terminal(charset="ascii"))
    assert ">1-2" in app.press("u")
    assert "+ 2. 3-4" in app.press("u")
    assert "make this variation the main line" in app.press("?")


def test_a_comment_longer_than_its_line_stays_in_sight_as_it_is_typed(analyse):
    app = analyse("5")
    app.press("t")
    app.paste("word " * 40)
    assert "word end" in app.press("e n d")


def test_a_try_past_the_end_of_a_resigned_game_leaves_its_result(start):
    app = start("classic --clock 3+2")
    app.press("5 1 e r s 9 3 c")
    record = parse_record(app.app.clipboard)
    assert (notation(record.game.moves), record.match.result.winner) == (["5", "1"], "O")
    assert "9 3" in start(OpenAnalysis(record)).text


def test_moves_past_the_end_of_a_record_can_become_its_main_line_and_be_reviewed(analyse):
    app = analyse("5 1")
    assert "main line already" in app.press("m")
    assert "variation" not in app.press("9 3 2 m y")
    app.press("v")
    app.finish()
    assert len(app.screen.query_one(ReviewPanel).review.moves) == 5


@pytest.mark.parametrize("keys", ["!", "t a enter", "m"])
def test_an_edit_while_the_computer_thinks_does_not_stop_it(analyse, engine, keys):
    app, engine.is_held = analyse("5 1", is_a_game=False), True
    app.press(f"p 9 {keys}")
    engine.is_held = False
    assert "X to move" in app.finish()
