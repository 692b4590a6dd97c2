from datetime import date, timedelta

import pytest

from tests.support.positions import plain_move_value
from tictactoe_tui.coach.puzzles import images_of, index_of_the_day, outlook, puzzles
from tictactoe_tui.engines.table import engine_for
from tictactoe_tui.games.variants import VARIANTS

# Positions small enough for a plain search.
IS_SMALL = {
    "super": lambda state: state.empty_cells <= 10,
    "quantum": lambda state: state.next_number >= 7,
    "classic": lambda state: True,
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_there_are_enough_all_distinct_and_the_short_ones_first(variant):
    every = puzzles(variant)
    assert len({frozenset(images_of(puzzle.game)) for puzzle in every}) == len(every) >= 100
    assert len({puzzle.name for puzzle in every}) == len(every)
    assert [puzzle.turns for puzzle in every] == sorted(puzzle.turns for puzzle in every)


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_plain_search_finds_exactly_the_one_winning_move(variant):
    small = [puzzle for puzzle in puzzles(variant) if IS_SMALL[variant](puzzle.game.state)]
    assert len(small) >= 10
    for puzzle in small[:: len(small) // 10]:
        state = puzzle.game.state
        wins = [str(move) for move in state.legal_moves() if plain_move_value(state, move) == 1]
        assert wins == [puzzle.answer]


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_longest_defence_lasts_exactly_as_long_as_the_puzzle_says(variant):
    for puzzle in puzzles(variant)[::4]:
        state, turns = puzzle.game.state, 0
        solver = state.turn
        while not state.outcome:
            move = outlook(state).move
            turns += state.turn is solver and not str(move).startswith("@")
            state = state.play(move)
        assert (state.outcome.winner, turns) == (solver, puzzle.turns)


def test_some_quantum_puzzles_are_a_choice_of_collapse():
    collapses = [puzzle for puzzle in puzzles("quantum") if puzzle.answer.startswith("@")]
    assert len(collapses) > 20
    assert all(engine_for("quantum").solve(puzzle.game.state) == 1 for puzzle in collapses)


def test_the_days_visit_every_puzzle():
    count = len(puzzles("super"))
    days = (date(2027, 1, 1) + timedelta(n) for n in range(count))
    assert {index_of_the_day("super", day) for day in days} == set(range(count))
