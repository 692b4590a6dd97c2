"""Lessons, puzzles and reviews, taken with no screen."""

import pytest

from tictactoe_tui.coach.puzzle_run import PuzzleRun
from tictactoe_tui.coach.puzzles import outlook
from tictactoe_tui.games.variants import VARIANTS


def play(run, move):
    run.play(move)
    while run.awaits_outlook:
        run.take(outlook(run.game.state))


@pytest.mark.parametrize("helped", [False, True])
@pytest.mark.parametrize("variant", VARIANTS)
def test_a_puzzle_counts_only_if_solved_without_the_answer(profile, variant, helped):
    run = PuzzleRun(variant, profile.progress)
    run.open(next(n for n, puzzle in enumerate(run.puzzles) if puzzle.turns == 2))
    if helped:
        run.show_answer()
        assert run.message()[1].startswith(f"★ {run.puzzle.answer} ")
    while run.result is None:
        play(run, outlook(run.game.state).move)
    assert run.message()[0] == "✓ Solved"
    assert run.solved == (set() if helped else {run.puzzle.name})


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_wrong_move_in_a_puzzle_is_told_and_can_be_taken_back(profile, variant):
    run = PuzzleRun(variant, profile.progress)
    play(run, next(m for m in run.game.state.legal_moves() if str(m) != run.puzzle.answer))
    assert run.message()[0] == "Not that one"
    run.take_back()
    assert (run.game, run.message()[0]) == (run.puzzle.game, "Find the win")
