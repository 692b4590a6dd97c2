"""Lessons, puzzles and reviews, taken with no screen."""

import pytest

from tests.support.positions import game_after
from tictactoe_tui.coach.lessons import LessonRun, lesson, steps_done
from tictactoe_tui.coach.review import Review
from tictactoe_tui.games import Player
from tictactoe_tui.games.variants import VARIANTS
from tictactoe_tui.match import Match, Seat
from tictactoe_tui.match.actions import Resign


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_lesson_objects_to_wrong_moves_and_reopens_where_it_was_left(profile, variant):
    for index, step in enumerate(lesson(variant)):
        run = LessonRun(variant, profile.progress)
        assert run.index == index == steps_done(variant, profile.progress)
        for wrong in [m for m in step.game.state.legal_moves() if m not in step.right_moves][:1]:
            run.attempt(wrong)
            assert run.objection.startswith("Not that one")
            assert (run.passed, run.game) == (False, step.game)
        run.attempt(step.right_moves[0])
        assert (run.passed, run.objection) == (True, "")
    assert run.is_last


def test_a_review_is_graded_a_job_at_a_time_and_steps_round_its_errors():
    review = Review(Match(game_after("classic", "1 2 3 5 4"), Seat("Ada"), Seat("Grace")))
    assert (review.at(0), review.error_near(0, 1)) == (None, None)
    while not review.is_complete:
        review.take(review.next_job()())
    errors = [ply for ply in range(5) if review.at(ply).is_error]
    assert errors == [1, 2, 4]
    assert [review.error_near(ply, 1) for ply in errors] == [2, 4, 1]
    assert [review.error_near(ply, -1) for ply in errors] == [4, 1, 2]


def test_the_turning_point_of_a_resigned_game_is_the_losers_error():
    match = Match(game_after("classic", "1 2 3 5 4"), Seat("Ada"), Seat("Grace"))
    review = Review(match.apply(Player.O, Resign(), 0))
    while not review.is_complete:
        review.take(review.next_job()())
    assert review.moves[review.turning_point].player is Player.O
