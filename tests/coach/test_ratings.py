from random import Random
from statistics import mean

import pytest

from tests.support.matches import even_games
from tictactoe_tui.coach.ratings import Rating
from tictactoe_tui.levels import SCALES, Level


@pytest.mark.parametrize("share", [0, 0.25, 0.5, 0.75, 1])
@pytest.mark.parametrize("variant", ["super", "quantum"])
def test_a_player_of_any_strength_has_an_even_game_by_the_tenth(variant, share):
    scale, rng = SCALES[variant], Random(1)
    strength = scale.lowest + share * (scale.highest - scale.lowest)
    assert 0.4 <= mean(even_games(variant, strength, 10, rng)[-1] for _ in range(200)) <= 0.6


@pytest.mark.parametrize("variant", SCALES)
def test_a_newcomer_counts_as_a_beginner(variant):
    assert Rating(variant).now == SCALES[variant].rating_of(Level.BEGINNER)


@pytest.mark.parametrize("variant", SCALES)
def test_a_win_never_lowers_a_rating_nor_a_loss_raises_it(variant):
    rng, scale = Random(1), SCALES[variant]
    for _ in range(100):
        rating = Rating(variant)
        for _ in range(25):
            before, points = rating.now, rng.randrange(2)
            rating.add(rng.randint(scale.lowest, scale.highest), points)
            assert rating.now >= before if points else rating.now <= before


def test_a_settled_rating_moves_by_16_in_an_even_game():
    rating = Rating("super")
    for number in range(20):
        rating.add(rating.now, number % 2)
    before = rating.history[-1]
    rating.add(before, 1)
    assert rating.history[-1] == pytest.approx(before + 16)


@pytest.mark.parametrize("variant", SCALES)
def test_beating_only_the_beginner_is_worth_500_points_and_leaves_the_rating_unsettled(variant):
    rating = Rating(variant)
    beginner = rating.now
    for _ in range(40):
        rating.add(beginner, 1)
    assert rating.now == beginner + 500
    rating.add(rating.now, 1)
    assert rating.now > beginner + 600


def test_results_that_contradict_each_other_still_give_a_rating():
    rating, scale = Rating("super"), SCALES["super"]
    for _ in range(500):
        rating.add(scale.highest, 1)
        rating.add(scale.lowest, 0)
    assert scale.lowest < rating.now < scale.highest
