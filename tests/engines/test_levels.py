from functools import partial
from random import Random

import pytest

from tests.support.matches import play_game, random_game
from tests.support.positions import ending_in
from tictactoe_tui.engines.registry import engine_for
from tictactoe_tui.games import Player
from tictactoe_tui.games.history import Game
from tictactoe_tui.games.variants import VARIANTS
from tictactoe_tui.levels import Level


def game_between(variant, x, o, seed):
    choose = partial(engine_for(variant).choose, rng=Random(seed))
    return play_game(Game.start(variant), partial(choose, level=x), partial(choose, level=o))


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("variant", VARIANTS)
def test_every_level_takes_a_win_in_one(variant, level):
    state = ending_in(variant, "line").states[-2]
    wins = [
        m
        for m in state.legal_moves()
        if (end := state.play(m).outcome) and end.winner is state.turn
    ]
    assert wins
    assert engine_for(variant).choose(state, level, Random(1)) in wins


@pytest.mark.parametrize("variant", VARIANTS)
def test_lower_levels_depend_on_the_seed_and_not_on_the_clock(variant):
    first, again, other = (
        game_between(variant, Level.CLUB, Level.CASUAL, seed) for seed in (1, 1, 2)
    )
    assert first == again != other


@pytest.mark.parametrize("variant", VARIANTS)
def test_club_beats_the_beginner(variant):
    winners = [
        game_between(variant, Level.CLUB, Level.BEGINNER, seed).state.outcome.winner
        for seed in range(16)
    ]
    assert winners.count(Player.X) >= 13


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("variant", VARIANTS)
def test_every_level_finds_a_move_with_no_time_at_all(variant, level):
    for state in random_game(variant).states[:-1:3]:
        assert engine_for(variant).choose(state, level, Random(1), 0) in state.legal_moves()
