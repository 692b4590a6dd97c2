"""What a review teaches, and the progress that it leaves behind."""

import pytest

from tests.support.positions import game_after
from tictactoe_tui.levels import Level
from tictactoe_tui.match import Match, Seat
from tictactoe_tui.records.reader import parse_record, read_record
from tictactoe_tui.records.record import Record
from tictactoe_tui.storage.profile import Profile
from tictactoe_tui.ui.context import Context
from tictactoe_tui.ui.navigation import OpenProgress, OpenReplay, OpenReview, OpenSavedGames

# X throws a win away with its second move, and O a draw with its second.
MOVES = "1 2 3 4 5 6 9"


@pytest.fixture
def review(start):
    """Of a game that Ada lost as O, in which the computer erred too."""
    Profile.of_user().change_settings(animation="off")
    match = Match(game_after("classic", "1 5 9 3 7 4 8"), Seat.computer(Level.CLUB), Seat("Ada"))
    app = start(OpenReview(Record.new(match)))
    app.wait_for("a mistake")
    return app


def test_a_review_opens_on_your_own_error_and_passes_over_the_computers(start):
    match = Match(game_after("classic", MOVES), Seat("Ada"), Seat.computer(Level.BEGINNER))
    app = start(OpenReview(Record.new(match)))
    app.wait_for("Why")
    assert app.moves == "1 2"
    app.press("down")
    assert app.moves == "1 2"


def test_the_refutation_says_what_it_wins_and_plays_out_on_the_board(review):
    assert "X wins the game" in review.side_text
    assert "If play goes 3 7." in review.press("w w")
    assert review.screen.board.scene.state == game_after("classic", "1 5 9 3 7").state
    assert "a mistake" in review.press("escape")


@pytest.mark.parametrize(
    ("key", "words"),
    [("2", "2 is the best move"), ("8", "8 is a good move"), ("7", "7 is a mistake.")],
)
def test_a_retry_says_whether_the_new_move_is_good(review, key, words):
    review.press(f"enter {key}")
    assert words in review.wait_for(f"{key} is ")


def test_a_review_is_copied_and_written_with_its_grades_and_lines(review, home, monkeypatch):
    monkeypatch.chdir(home)
    review.press("c x x")
    game = parse_record(review.app.clipboard).game
    assert game == read_record(home / "review-2.ttt").game
    error, better = game.nodes[3].children
    assert (str(error.move), error.sign, str(better.move)) == ("3", "?", "2")
    assert "X wins the game" in error.comment


def test_study_is_a_key_away_and_esc_comes_back(review):
    assert "Study" in review.press("s")
    assert review.moves == "1 5 9"
    assert "a mistake" in review.press("escape")


def test_accuracy_is_noted_once_and_shows_as_progress(review, start):
    start(OpenReview(review.screen._record)).wait_for("a mistake")
    assert [figure for _, figure in Profile.of_user().progress.history("accuracy", "classic")] == [
        53.1
    ]
    assert "Accuracy 53%" in start(OpenProgress()).press("left")


def test_progress_joins_the_menu_once_there_is_some_and_its_suggestion_is_one_key(start):
    assert "Progress" not in start().text
    start("super --moves 55")
    assert "Progress" in start().text
    app = start(OpenProgress())
    assert "Take the Super lesson" in app.text
    assert "step 1 of" in app.press("enter")


@pytest.mark.parametrize(
    ("flags", "keys", "is_unaided"),
    [
        ("", "", True),
        ("", "i", False),
        ("", "a", False),
        ("", "u r", False),
        ("--moves 1,2", "", False),
    ],
)
def test_only_a_game_with_no_help_from_its_first_move_is_marked_for_rating(
    start, flags, keys, is_unaided
):
    app = start(f"classic --vs master {flags}")
    app.press("5")
    app.wait_for("X to move")
    app.press(keys)
    assert [entry.is_unaided for entry in Profile.of_user().games.entries()] == [is_unaided]


@pytest.mark.parametrize("key", "rv")
def test_a_game_opened_beside_the_engine_before_its_end_is_not_rated(start, key):
    app = start("classic --vs master")
    app.press("5")
    app.wait_for("X to move")
    assert "will not count" in start(OpenSavedGames()).press(key)
    assert [entry.is_unaided for entry in Profile.of_user().games.entries()] == [False]


def test_a_record_from_elsewhere_leaves_progress_alone(start):
    app = start(OpenReplay(parse_record('[X "Computer (club)"]\n[O "Bo"]\n1 5 9 3 7 4 8')))
    app.press("v")
    app.wait_for("a mistake")
    assert not Profile.of_user().progress.history("accuracy", "classic")


def test_a_study_from_the_middle_of_a_resigned_game_keeps_its_result(start):
    app = start(OpenReplay(parse_record('[Result "O"]\n[Termination "resignation"]\n1 2 5')))
    app.press("right s")
    assert app.screen.study.game.ply == 1
    assert '[Termination "resignation"]' in str(app.screen.study.record)
    app.press("9 p")
    assert "Termination" not in str(app.screen.study.record)


def test_a_review_of_a_written_review_says_each_thing_once(review, start, home):
    review.press("x")
    (written,) = home.glob("*.ttt")
    again = start(OpenReview(parse_record(written.read_text("utf-8"))))
    again.wait_for("a mistake")
    again.press("x")
    assert [path.read_text("utf-8").count("Mistake:") for path in home.glob("*.ttt")] == [1, 1]


def test_a_visitor_cannot_review_a_copy_of_their_game_under_way(start, monkeypatch):
    live = game_after("classic", "1 5 9").state
    monkeypatch.setattr(Context, "is_in_a_club_game", lambda self, state: state == live)
    app = start(OpenReview(parse_record("1 5 9 3")))
    assert "not graded yet" in app.press("left")
    assert "Grading stopped" in app.text


def test_a_replay_shows_the_grades_of_its_record(start):
    assert "3??" in start(OpenReplay(parse_record("1 5 9 3?? 7"))).side_text
