"""The mined sets, and the miner."""

from collections import Counter
from datetime import date, timedelta
from itertools import islice

import pytest

from scripts.data.mine_puzzles import SOURCES, found_in
from tests.support.positions import game_after, plain_move_value
from tictactoe_tui.coach import themes
from tictactoe_tui.coach.puzzles.collection import images_of, puzzle_of_the_day, puzzles
from tictactoe_tui.coach.puzzles.ratings import difficulty_of
from tictactoe_tui.coach.registry import COACHING
from tictactoe_tui.engines.base import result_for
from tictactoe_tui.games.variants import VARIANTS

# Positions small enough for a plain search.
IS_SMALL = {
    "super": lambda state: state.empty_cells <= 10,
    "quantum": lambda state: state.next_number >= 7,
    "classic": lambda state: True,
}


@pytest.mark.parametrize(("variant", "least"), [("super", 500), ("quantum", 500), ("classic", 100)])
def test_there_are_enough_with_few_coin_tosses_and_many_draws_to_save(variant, least):
    every = puzzles(variant)
    assert len({puzzle.name for puzzle in every}) == len(every) >= least
    assert len({frozenset(images_of(puzzle.game)) for puzzle in every}) == len(every)
    tosses = [len(puzzle.game.state.legal_moves()) < 3 for puzzle in every]
    assert all(sum(tosses[start : start + 10]) <= 1 for start in range(len(every)))
    assert not any(tosses[:10])
    assert sum(puzzle.goal == "draw" for puzzle in every) >= 0.15 * len(every)


def test_the_hardest_super_puzzles_start_far_from_the_end():
    assert sum(puzzle.game.state.empty_cells >= 30 for puzzle in puzzles("super")) >= 10


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_plain_search_finds_exactly_the_one_right_move(variant):
    small = [puzzle for puzzle in puzzles(variant) if IS_SMALL[variant](puzzle.game.state)]
    assert len(small) >= 10
    for puzzle in small[:: len(small) // 10]:
        state, goal = puzzle.game.state, int(puzzle.goal == "win")
        values = {str(move): plain_move_value(state, move) for move in state.legal_moves()}
        assert values.pop(puzzle.answer) == goal > max(values.values())


def themes_of(game, line):
    return themes.themes_of(game, line, COACHING[game.state.variant].puzzle_themes)


@pytest.mark.parametrize("variant", VARIANTS)
def test_each_solution_reaches_its_goal_and_gives_its_themes_and_rating(variant):
    for puzzle in puzzles(variant):
        game, line = puzzle.game, puzzle.line
        end = game.state
        for move in line:
            end = end.play(move)
        assert result_for(game.state.turn, end) == (puzzle.goal == "win")
        assert (themes_of(game, line), difficulty_of(puzzle)) == (puzzle.themes, puzzle.rating)
    counts = Counter(theme for puzzle in puzzles(variant) for theme in puzzle.themes)
    assert counts.keys() == COACHING[variant].puzzle_themes.keys()
    assert min(counts.values()) >= 5


def test_themes_are_read_off_the_moves():
    game = game_after("quantum", "1-2 4-5 2-3 5-6 1-3 @1")
    assert {"loop", "both collapses"} <= {*themes_of(game.at(4), game.line[4:])}
    game = game_after("classic", "1 2 5 9 7 3 4")
    assert themes_of(game.at(4), game.line[4:]) == ("fork", "three in a row")
    assert themes_of(game.at(6), game.line[6:]) == ("three in a row",)


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_seed_finds_the_shipped_puzzles_again(variant):
    shipped = {(puzzle.moves, puzzle.solution) for puzzle in puzzles(variant)}
    for found in islice(found_in(variant, SOURCES[variant][0], 1, set()), 2):
        assert (found.moves, found.solution) in shipped


def test_the_days_visit_every_puzzle():
    days = (date(2027, 1, 1) + timedelta(n) for n in range(len(puzzles("super"))))
    assert {puzzle_of_the_day("super", day) for day in days} == set(puzzles("super"))


def test_the_first_quantum_puzzles_are_varied():
    first = puzzles("quantum")[:40]
    for start in range(len(first) - 4):
        goals, stages = zip(*(puzzle.look for puzzle in first[start : start + 4]), strict=True)
        assert goals.count("draw") <= 2
        assert len({*stages}) > 1


@pytest.mark.parametrize("variant", VARIANTS)
def test_each_kind_of_error_leads_to_a_theme_that_exists(variant):
    coaching = COACHING[variant]
    assert {*coaching.themes_for_errors.values()} <= coaching.puzzle_themes.keys()
