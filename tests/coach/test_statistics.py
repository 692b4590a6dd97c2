import json
from dataclasses import replace
from datetime import date

import pytest

from tests.support.positions import game_after
from tictactoe_tui.cli import main
from tictactoe_tui.coach.grader import add_to_progress
from tictactoe_tui.coach.habits import note_errors
from tictactoe_tui.coach.lessons import COURSE_DAYS
from tictactoe_tui.coach.next_step import next_step, streak
from tictactoe_tui.coach.puzzles.collection import puzzle_of_the_day
from tictactoe_tui.coach.puzzles.ratings import Scorecard
from tictactoe_tui.coach.reasons.reason import Kind
from tictactoe_tui.coach.review import Review
from tictactoe_tui.coach.statistics import BY_RATING, Statistics
from tictactoe_tui.games import Player
from tictactoe_tui.levels import Level
from tictactoe_tui.match import Match, Seat
from tictactoe_tui.records.record import Record
from tictactoe_tui.storage.profile import Profile

X_WINS, DRAWN = "1 4 2 5 3", "5 1 9 3 2 8 7 4 6"
ADA, CLUB = Seat("Ada"), Seat.computer(Level.CLUB)
TODAY = date(2027, 3, 1)


def save(moves, x, o, day="2027-03-01", unaided=False, **more):
    tags = {"Date": day, "Unaided": "yes"} if unaided else {"Date": day}
    record = replace(Record(Match(game_after("classic", moves), x, o), tags), **more)
    Profile.of_user().games.new_file().save(record)


def classic():
    return Statistics(Profile.of_user(), TODAY).standings["classic"]


def test_results_are_the_players_own_from_either_side():
    save(X_WINS, ADA, CLUB)
    save(X_WINS, CLUB, ADA)
    save(DRAWN, CLUB, ADA)
    save(X_WINS, Seat("Bo"), ADA, members=("guest", "host"))
    assert classic().by_opponent == {CLUB.name: (1, 1, 1), "Bo": (0, 1, 0)}
    assert classic().total == (1, 2, 1)


def test_unfinished_games_branches_and_other_peoples_games_do_not_count():
    save("5", ADA, CLUB, unaided=True)
    save(X_WINS, ADA, CLUB, unaided=True, branch=4)
    save(X_WINS, Seat("Player 1"), Seat("Player 2"))
    assert (classic().total, classic().rating) == ((0, 0, 0), None)


def test_only_unaided_games_are_rated_and_in_the_order_of_their_dates():
    save(X_WINS, CLUB, ADA, "2027-02-02", unaided=True)
    save(X_WINS, ADA, CLUB, "2027-02-01", unaided=True)
    save(X_WINS, ADA, CLUB)
    after_the_win, after_the_loss = classic().ratings
    assert after_the_win > after_the_loss


def test_games_at_any_rating_share_one_row():
    save(X_WINS, ADA, Seat.computer(900))
    save(X_WINS, Seat.computer(1000), ADA)
    assert classic().by_opponent == {BY_RATING: (1, 1, 0)}


@pytest.mark.parametrize(
    ("days", "length"),
    [
        ([], 0),
        (["2027-03-01", "2027-02-28", "2027-02-26"], 2),
        (["2027-02-28", "2027-02-27"], 2),
        (["2027-02-27", "yesterday"], 0),
    ],
)
def test_a_streak_lasts_until_a_whole_day_is_missed(days, length):
    assert streak(days, TODAY) == length


def test_the_next_step_moves_on_through_a_day(profile):
    progress, steps = profile.progress, []

    def then(action):
        steps.append(next_step("super", profile.games.latest(), progress).kind)
        action()

    then(lambda: progress.add("reviews", "super", "a a"))
    then(lambda: note_errors("a", [Kind.FREE_MOVE], "super", progress))
    then(lambda: progress.add_today("puzzle days", "super"))
    then(lambda: progress.add_today(COURSE_DAYS, "super"))
    then(
        lambda: Scorecard("super", progress).record(puzzle_of_the_day("super", date.today()), False)
    )
    then(bool)
    assert steps == ["course", "course", "practice", "course", "daily", "game"]


def test_stats_prints_every_variant(capsys):
    save(X_WINS, Seat("\x1b[2J"), CLUB, date.today().isoformat(), unaided=True)
    Profile.of_user().progress.note("accuracy", "classic", 80)
    note_errors("a", [Kind.MISSED_WIN] * 2, "classic", Profile.of_user().progress)
    assert main(["stats", "--json"]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert answer.keys() == {"super", "quantum", "classic", "streak"}
    assert answer["streak"] == 1
    assert answer["classic"] == {
        **{"won": 1, "drawn": 0, "lost": 0, "rating": classic().rating, "accuracy": 80},
        **{"puzzle_rating": None, "puzzles_solved": 0, "errors": {"missed-win": 2}},
    }
    assert main(["stats", "--ascii"]) == 0
    text = capsys.readouterr().out
    assert text.isascii()
    assert "Computer (club)             1     0     0" in text


def reviewed(moves):
    review = Review(Match(game_after("classic", moves), ADA, CLUB))
    while not review.is_complete:
        review.take(review.next_job()())
    return review


def test_two_games_with_the_same_moves_count_twice_and_each_only_once(profile):
    for side, game_id in [(Player.X, "a"), (Player.O, "b"), (Player.X, "a")]:
        add_to_progress(reviewed(X_WINS), side, game_id, profile.progress)
    assert len(classic().accuracies) == len(classic().errors) == 2


def test_a_review_that_an_earlier_version_counted_is_not_counted_again(profile):
    profile.progress.add("reviews", "classic", "a7b674a2ade11e18bbc0a71f")
    add_to_progress(reviewed(X_WINS), Player.X, "a", profile.progress)
    assert not classic().accuracies
    add_to_progress(reviewed(X_WINS), Player.O, "b", profile.progress)
    assert len(classic().accuracies) == 1
