"""Reviews, taken with no screen."""

from tests.support.positions import game_after
from tictactoe_tui.coach.review import Review
from tictactoe_tui.games import Player
from tictactoe_tui.match import Match, Seat
from tictactoe_tui.match.actions import Resign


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
