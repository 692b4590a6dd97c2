import pytest

from tests.support.positions import saved
from tictactoe_tui.coach.lessons import lesson
from tictactoe_tui.coach.puzzles import outlook, puzzles
from tictactoe_tui.games.variants import VARIANTS
from tictactoe_tui.storage.profile import Profile
from tictactoe_tui.ui.navigation import OpenSavedGames

LOST_BY_O = "1 5 9 3 7 4 8"


def at_puzzle(start, variant, wanted):
    index = next(n for n, puzzle in enumerate(puzzles(variant)) if wanted(puzzle))
    app = start(f"puzzle {variant}")
    app.press("n " * index)
    return app, puzzles(variant)[index]


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_lesson_plays_to_its_end_with_all_its_words_on_screen(start, variant):
    app = start(f"learn {variant}", size=(80, 23))
    for step in lesson(variant):
        assert step.says in app.side_text
        assert step.asks in app.side_text
        wrong = [move for move in step.game.state.legal_moves() if step.objection(move)]
        if wrong:
            longest = max(wrong, key=lambda move: len(step.objection(move)))
            app.enter_move(longest)
            assert f"{step.objection(longest)} {step.asks}" in app.side_text
            assert app.moves == step.moves
        app.enter_move(step.right_moves[0])
        assert step.then in app.side_text
        assert step.physics in app.side_text
        app.press("enter")
    assert "Computer (beginner)" in app.text
    assert len(Profile.of_user().progress.done("lessons", variant)) == len(lesson(variant))


def test_a_lesson_carries_on_where_it_was_left(start):
    app = start()
    assert "1/8 steps" in app.press("down down down down enter enter enter escape")
    assert "step 2 of 8" in app.press("enter")
    assert "★ marks 37" in app.press("i")


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_puzzle_is_defended_to_the_end_and_progress_is_saved(start, variant):
    app, puzzle = at_puzzle(start, variant, lambda puzzle: puzzle.turns == 2)
    while "✓ Solved" not in app.wait_until(lambda: "thinking" not in app.text):
        app.enter_move(outlook(app.game.state).move)
    assert Profile.of_user().progress.done("puzzles", variant) == {puzzle.name}
    assert "Find the win" in app.press("enter")


def test_a_wrong_collapse_is_not_given_away_beforehand_and_can_be_taken_back(start):
    app, puzzle = at_puzzle(start, "quantum", lambda puzzle: puzzle.answer.startswith("@"))
    assert "would" not in app.text + app.press("right")
    app.enter_move(next(m for m in puzzle.game.state.legal_moves() if str(m) != puzzle.answer))
    app.wait_for("Not that one")
    app.press("enter")
    assert app.moves == puzzle.moves


def test_a_puzzle_solved_with_the_answer_does_not_count(start):
    app, puzzle = at_puzzle(start, "classic", lambda puzzle: puzzle.turns == 1)
    assert f"★ {puzzle.answer} wins the game" in app.press("i")
    assert "✓ Solved" in app.enter_move(puzzle.answer)
    assert Profile.of_user().progress.done("puzzles", "classic") == set()
    assert "★ puzzle of the day" in app.press("d")


def test_a_review_grades_steps_between_mistakes_and_offers_a_retry(start):
    app = start(f"classic --moves '{LOST_BY_O}'")
    app.press("v")
    assert "Turning point: move 4" in app.wait_for("Accuracy")
    assert "X Player 1 100% O Player 2 53%" in app.side_text
    assert "Played »3«, a mistake. ★ 2" in app.press("down")
    assert "X Computer (expert)" in app.press("enter")
    app.press("2")
    app.wait_for("O to move")
    assert app.moves == "1 5 9 2 8"
    assert "Played »3«, a mistake" in app.press("e y")


def test_a_review_from_the_list_can_be_browsed_cancelled_and_carried_on(start):
    saved("super", "55 51 15 52 25 53")
    app = start(OpenSavedGames())
    assert "Played 53, not graded yet" in app.press("v left")
    assert "Grading stopped" in app.press("escape")
    app.press("v")
    app.wait_for("Accuracy")
    assert "Saved games" in app.press("escape")
