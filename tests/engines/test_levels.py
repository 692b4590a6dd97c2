from functools import partial
from itertools import pairwise
from random import Random

import pytest

from tests.support.matches import play_game, random_game
from tests.support.positions import ending_in
from tictactoe_tui.engines.registry import engine_for
from tictactoe_tui.engines.super.handicap import STEPS, handicap_at
from tictactoe_tui.games import Player
from tictactoe_tui.games.history import Game
from tictactoe_tui.games.variants import VARIANTS
from tictactoe_tui.levels import SCALES, Level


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


@pytest.mark.parametrize("variant", ["super", "quantum"])
def test_a_levels_rating_plays_as_that_level(variant):
    rating = SCALES[variant].rating_of(Level.CASUAL)
    by_name, by_rating = (game_between(variant, n, n, 1) for n in (Level.CASUAL, rating))
    assert by_name == by_rating


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_rating_finds_a_move_even_off_the_scale(variant):
    state, choose = random_game(variant).states[-3], engine_for(variant).choose
    assert all(choose(state, n, Random(n), 0.01) in state.legal_moves() for n in range(1, 3000, 37))


def test_supers_steps_span_its_scale_and_never_weaken():
    scale = SCALES["super"]
    assert (min(STEPS), max(STEPS)) == (scale.lowest, scale.highest)
    for weaker, stronger in pairwise(map(handicap_at, scale.ratings)):
        assert weaker.work <= stronger.work + 1e-6
        assert weaker.sight <= stronger.sight


@pytest.mark.parametrize("rating", [SCALES["super"].lowest, 400, Level.BEGINNER])
def test_a_weak_opponent_takes_a_board_that_is_there_to_take(rating):
    def takes_one(state, move):
        return state.play(move).winners[move.board - 1] is not None

    games = [game_between("super", rating, rating, seed) for seed in range(10)]
    chances = [
        (state, move)
        for game in games
        for state, move in zip(game.states, game.moves, strict=False)
        if any(takes_one(state, m) and not state.play(m).outcome for m in state.legal_moves())
    ]
    assert len(chances) > 30
    assert all(takes_one(state, move) or state.play(move).outcome for state, move in chances)
