import pytest

from tictactoe_tui.coach.puzzles import outlook, puzzles
from tictactoe_tui.games.variants import VARIANTS
from tictactoe_tui.storage.profile import Profile

LOST_BY_O = "1 5 9 3 7 4 8"


def at_puzzle(start, variant, wanted):
    index = next(n for n, puzzle in enumerate(puzzles(variant)) if wanted(puzzle))
    app = start(f"puzzle {variant}")
    app.press("n " * index)
    return app, puzzles(variant)[index]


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
