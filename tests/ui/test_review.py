"""What a review teaches, and the progress that it leaves behind."""

import random

import pytest

from tests.support.driving import list_games
from tests.support.matches import random_game
from tests.support.positions import game_after, saved
from tictactoe_tui.levels import Level
from tictactoe_tui.match import Match, Seat
from tictactoe_tui.records.reader import parse_record, read_record
from tictactoe_tui.records.record import Record
from tictactoe_tui.storage.profile import Profile
from tictactoe_tui.ui.navigation import OpenAnalysis, OpenProgress, OpenSavedGames, Tool

LOST_BY_O = "1 5 9 3 7 4 8"


def reviewed(start, first=None, keys="v"):
    app = start(first or OpenSavedGames())
    app.press(keys)
    app.finish()
    return app


@pytest.fixture
def review(start):
    """Of a game that Ada lost as O to the computer."""
    Profile.of_user().change_settings(animation="off")
    saved("classic", LOST_BY_O, x=Level.CLUB, o="Ada")
    return reviewed(start)


def test_a_review_grades_and_the_keys_go_to_the_mistakes(start):
    app = reviewed(start, f"classic --moves '{LOST_BY_O}'")
    assert "Turning point: move 4" in app.text
    assert "Turning point: move 4" in app.press("end") + app.side_text
    assert "Accuracy X 100% O 50%" in app.text
    for key in ("v", "down", "j", "k", "up"):
        app.press(f"home {key}")
        assert "O played »3«, a mistake, proven. After 3, X can make two" in app.side_text, key
    assert "X wins" in app.press("escape")
    assert "Analysis" not in app.text


def test_a_review_can_be_browsed_stopped_and_carried_on(start, engine):
    saved("classic", LOST_BY_O)
    app, engine.is_held = start(OpenSavedGames()), True
    assert "Grading 0 of 7" in app.press("v left")
    assert "Graded 0 of 7" in app.press("v")
    engine.is_held = False
    assert "Graded 0 of 7" in app.finish()
    app.press("v")
    assert "Accuracy" in app.finish()
    assert app.game.ply == 6


def test_a_review_opens_at_the_turning_point_and_the_keys_go_to_your_own_errors(start):
    # X throws a win away with its second move, and O a draw with its second.
    saved("classic", "1 2 3 4 5 6 9", o=Level.BEGINNER)
    app = reviewed(start)
    assert app.moves == "1 2 3"
    app.press("down")
    assert app.moves == "1 2"
    assert "no other mistake" in app.press("down")


def test_why_draws_both_lines_as_ghosts_that_can_be_stepped_through(review, profile):
    assert " o1 " in review.press("w")
    assert " x2 " in review.text
    assert "After it: X can force a win." in review.side_text
    assert " o3 " in review.press("right right")
    assert " x2 " not in review.text
    assert review.screen.board.scene.state == game_after("classic", "1 5 9 3 7").state
    assert "Why 2" in review.press("w")
    assert review.moves == "1 5 9"
    assert "a mistake" in review.press("escape")
    assert "w explains a mistake" in review.press("home w")
    assert not profile.studies.folder.exists()


@pytest.mark.parametrize(
    ("key", "words"),
    [("2", "2 is the best move"), ("8", "8 is the best move"), ("7", "7 is a mistake.")],
)
def test_a_retry_says_whether_the_new_move_is_good_and_is_no_game(review, key, words):
    review.press(key)
    assert words in review.finish()
    assert "Resume" not in review.press("escape escape escape")
    assert len(list_games()) == 1


def test_a_review_is_copied_and_written_with_its_grades_and_lines(review, home):
    review.press("c c w")
    game = parse_record(review.app.clipboard).game
    assert game == read_record(home / "classic.ttt").game
    error, better = game.nodes[3].children
    assert (str(error.move), error.sign, str(better.move)) == ("3", "?", "2")
    assert error.comment.startswith("Mistake: best play draws → X can force a win. After 3, X")


def test_a_review_of_a_copied_review_says_each_thing_once(review, start):
    review.press("c")
    again = reviewed(start, OpenAnalysis(parse_record(review.app.clipboard)))
    again.press("c")
    assert [app.app.clipboard.count("Mistake:") for app in (review, again)] == [1, 1]


def test_the_engine_joins_a_review_on_the_same_board(review):
    review.press("a")
    assert all(words in review.finish() for words in ("Engine · 1 of 6", "a mistake"))
    assert "Accuracy" in review.press("a")


def test_accuracy_is_noted_once_and_shows_as_progress(review, start, profile):
    reviewed(start)
    assert [figure for _, figure in profile.progress.history("accuracy", "classic")] == [50]
    assert " 50% " in start(OpenProgress()).text


def test_a_record_from_elsewhere_leaves_progress_alone(start, profile):
    record = parse_record(f'[X "Computer (club)"]\n[O "Bo"]\n{LOST_BY_O}')
    assert "a mistake" in reviewed(start, OpenAnalysis(record, tool=Tool.REVIEW), "").text
    assert not profile.progress.history("accuracy", "classic")


def test_progress_joins_the_menu_once_there_is_some_and_its_suggestion_is_one_key(start):
    assert "Progress" not in start().text
    start("super --moves 55")
    app = start()
    assert "Take the Super lesson" in app.choose("Progress")
    assert "step 1 of" in app.press("enter")


@pytest.mark.parametrize("seed", range(3))
def test_any_jump_in_a_reviewed_game_shows_only_that_positions_marks(start, seed):
    game, rng = random_game("quantum", seed=seed), random.Random(seed)
    app = reviewed(start, OpenAnalysis(Record.new(Match.start(game, Seat("A"), Seat("B")))))
    for key in rng.choices(["home", "end", "v", "up", "down", "left", "right", "w"], k=40):
        app.press(key)
        scene = app.screen.board.shown
        assert {scene.played, scene.hint} <= {None, *scene.state.legal_moves()}


def test_the_pointer_a_click_a_comment_and_a_sign_all_mean_the_graded_move(review):
    assert "O▸3?" in review.text
    assert "Comment on 3" in review.press("t")
    review.press("o h enter ! !")
    node = review.game.nodes[4]
    assert (review.moves, node.comment, node.sign) == ("1 5 9", "oh", "?!")
    review.press("left")
    assert "O played »5«" in review.click_on("2 O 5")
    assert "deletes 5 and 5 moves after it" in review.press("d")


def test_a_review_that_ends_under_a_question_does_not_change_what_it_asks(start, engine):
    saved("classic", LOST_BY_O, x=Level.CLUB, o="Ada")
    app, engine.is_held = start(OpenSavedGames()), True
    assert "Delete?" in app.press("v d")
    engine.is_held = False
    app.finish()
    app.press("y end")
    assert app.moves == LOST_BY_O[:-2]


def test_a_comment_after_a_graded_try_goes_to_the_try_and_not_to_its_reply(review):
    review.press("6 2 left")
    review.finish()
    assert "Your try" in review.text
    assert "Comment on 6" in review.press("t")
