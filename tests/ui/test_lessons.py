import pytest

from tests.coach.test_lessons import PARTS
from tictactoe_tui.coach.lessons import course, names_done
from tictactoe_tui.ui.board.panels import SidePanel
from tictactoe_tui.ui.board.possible_boards import PossibleBoards
from tictactoe_tui.ui.board.variants import Outcomes
from tictactoe_tui.ui.navigation import OpenLesson


@pytest.mark.parametrize("size", [(80, 24), (40, 28)])
@pytest.mark.parametrize(("variant", "part"), PARTS)
def test_each_part_plays_to_its_end_with_all_its_words_on_screen(
    start, profile, variant, part, size
):
    with profile.progress.together():
        for step in course(variant):
            if step.part != part or (size != (80, 24) and not step.then):
                profile.progress.add("lessons", variant, step.name)
    app = start(OpenLesson(variant), size=size)
    while step := getattr(getattr(app.screen, "run", None), "step", None):
        if step.game.state.variant == "quantum" and (step.shows_boards or step.game.state.closing):
            is_boards = step.shows_boards and size == (80, 24)
            panel = app.screen.query_one(PossibleBoards if is_boards else Outcomes)
            if is_boards or step.game.state.closing:
                assert panel.region.height >= 4
                assert app.screen.query_one(SidePanel).region.contains_region(panel.region), (
                    app.text
                )
            assert "b More" not in app.text
        assert f"{step.says} {step.asks}" in app.side_text
        wrong = [move for move in step.game.state.legal_moves() if move not in step.right_moves]
        if wrong:
            app.enter_move(wrong[-1])
            assert f"{app.screen.run.objection.text} {step.asks}" in app.side_text
            assert app.moves == step.moves
        app.enter_move(step.right_moves[0])
        assert app.screen.run.praise in app.side_text
        app.press("enter enter")
    app.resize(80, 23)
    assert f"Computer ({'casual' if part == 'strategy' else 'beginner'})" in app.text
    assert "I will stop you" in app.text
    assert names_done(variant, profile.progress) == {step.name for step in course(variant)}


def test_a_task_gives_no_verdict_until_a_hint_is_asked_for(start):
    app = start("learn super")
    app.press("n " * 7 + "i i left right")
    winning, cursor = app.screen.board.moves_under_cursor(), app.screen.board.shown.cursor
    assert "X would win" in app.text
    app.press("u n")
    dx, dy = (a - b for a, b in zip(cursor.spot, app.screen.board.shown.cursor.spot, strict=True))
    app.press("right " * dx + "left " * -dx + "down " * dy + "up " * -dy)
    assert app.screen.board.moves_under_cursor() == winning
    assert "This cell" in app.text
    assert "would win" not in app.text


def test_a_lesson_carries_on_where_it_was_left(start):
    app = start("learn")
    assert " 1/" in app.press("enter enter escape")
    assert "step 2 of 8" in app.press("enter")
    assert "37" not in app.press("i")
    assert "★ marks 37" in app.press("i")
    assert "✓ Sending" in app.press("enter")


def test_the_status_line_does_not_say_which_collapse_wins(start):
    app = start("learn quantum")
    for keys in ("n n n n n", "n"):
        assert "would" not in app.press(keys) + app.press("right")


def test_the_course_goes_on_from_the_rules_and_ends_in_practice(start):
    app = start("learn quantum")
    app.press("n " * 7)
    assert "n goes on with the course" in app.press("9")
    assert "strategy · step 1 of" in app.press("n")
    assert "Quantum · Practice" in app.press("n " * (len(course("quantum")) - 8))


def test_the_menu_starts_with_what_is_next_and_a_game_is_one_key_away(start, profile):
    app = start()
    assert app.find("▸ Start here")[1] < app.find("Super Tic Tac Toe")[1]
    assert "Opponent" in app.press("2")
    assert "step 1 of 8" in app.press("escape enter")
    app.press("enter escape")
    assert "▸ Learn Super      ★ 1 day" in start().text
    start("quantum").press("1 2 q")
    assert "▸ Resume" in start().text
