"""What a review teaches, and the progress that it leaves behind."""

import json
import random
import re

import pytest

from tests.support.driving import list_games
from tests.support.matches import random_game
from tests.support.positions import game_after, saved
from tests.ui.test_club import start_a_game
from tictactoe_tui.games import Player
from tictactoe_tui.levels import Level
from tictactoe_tui.match import Match, Seat
from tictactoe_tui.records.reader import parse_record, read_record
from tictactoe_tui.records.record import Record
from tictactoe_tui.storage.profile import Profile
from tictactoe_tui.ui.analysis.review_panel import ReviewPanel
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
    app = reviewed(start)
    app.press("right")
    return app


def test_a_game_opens_on_a_summary_that_keeps_the_better_move_secret(start):
    saved("classic", LOST_BY_O, x=Level.CLUB, o="Ada")
    for key in ("v", "s", "enter"):
        app = reviewed(start, keys=key)
        assert "You lost. Your costliest moves ▸ 4th move ? Allowing a win" in app.side_text
        assert "Accuracy X 100% O 50%" in app.text
        assert "★" not in app.text
    app.press("right")
    assert "»3« is a mistake. Your move lets X make two threats" in app.side_text
    assert "The ★ cell leaves X no safe way" in app.side_text
    assert "4th move of 7" in app.text
    for key in ("down", "j", "k", "up"):
        assert "»3«" in app.press(f"home {key}"), key
    assert "How it went" in app.press("v")
    assert "Analysis" not in app.press("escape")


def test_the_summary_never_lists_the_computers_moves_and_lists_both_peoples(start):
    # X throws a win away with its second move, and O a draw with its second.
    saved("classic", "1 2 3 4 5 6 9", o=Level.BEGINNER)
    assert re.findall(r"\d\w\w move", reviewed(start).side_text) == ["3rd move"]
    app = reviewed(start, "classic --moves '1 2 3 4 5 6'", "9 v")
    assert "No mistake to try again" in app.side_text, "the moves of a set position are nobody's"
    app = reviewed(start, "classic", "1 2 3 4 5 6 9 v")
    assert re.findall(r"by (.)", app.side_text) == ["O", "X", "O"]
    app.press("down down")
    assert app.moves == "1"


def test_a_game_can_be_browsed_while_it_is_graded(start, engine):
    saved("classic", LOST_BY_O)
    app, engine.is_held = start(OpenSavedGames()), True
    assert "Graded 0%" in app.press("v left")
    engine.is_held = False
    assert "Accuracy" in app.finish()
    assert app.game.ply == 6


@pytest.mark.parametrize("answer", "2468")
def test_a_second_try_has_a_hint_and_takes_any_move_that_is_as_good(review, profile, answer):
    assert "Find a better move" in review.press("v enter")
    review.press("7")
    assert "Not that one" in review.finish()
    assert "Stop X from making two" in review.press("enter enter i")
    assert "★" not in review.text
    review.press(answer)
    assert "Played out" in review.finish()
    assert "How it went" in review.press("enter enter")
    assert not profile.studies.folder.exists()


def test_a_second_try_in_the_middle_of_super_is_judged_by_search(start):
    app = start("super")
    moves = "55 57 74 46 62 29 97 72 27 73 34 43 32 26 68 88 87"
    for move in moves.split():
        app.enter_move(move)
    app.press("e r")
    app.press("v")
    app.finish()
    app.press("enter")
    assert "The move in the game was 87" in app.side_text
    app.enter_move("87")
    app.finish()
    assert "87 sends O to the bottom-left board, which O can win at once" in app.side_text
    app.press("enter enter i i enter")
    assert "Played out" in app.finish()


def test_opening_knowledge_is_not_held_against_a_quantum_player(start, profile):
    saved("quantum", "1-2 7-9 2-7 2-4 7-9 @9 6-8 3-6 5-6 6-8 @6", o=Level.CLUB)
    app = reviewed(start)
    assert "1st move" not in app.side_text
    assert re.search(r"you saw it \d of \d times", app.side_text)
    assert "Accuracy" not in app.text
    app.press("home")
    assert "»1-2« is a matter of opening knowledge" in app.side_text
    app.press("1 9")
    assert "1-9 is the best move" in app.finish()
    assert "long-term" not in "".join(profile.progress.logged("errors", "quantum"))
    assert profile.progress.history("accuracy", "quantum")


def test_the_screen_says_how_the_engines_first_line_stands_to_the_reviews_move(review, monkeypatch):
    review.press("a")
    assert "about equal" not in review.finish()
    review.press("a")
    graded = review.screen.query_one(ReviewPanel).review.moves
    eight = review.game.state.parse_move("8")
    graded[3] = graded[3]._replace(best=graded[3].best._replace(move=eight))
    review.press("a")
    assert "The engine's 2 and ★ 8 are about equal." in review.finish()


def lose_to_the_computer(app, engine):
    app.press("5")
    app.wait_until(lambda: app.game.ply == 2)
    engine.is_held = True
    app.press("e r")


def test_a_game_against_the_computer_is_graded_unasked_and_only_once(start, profile, engine):
    app = start("classic --vs master")
    lose_to_the_computer(app, engine)
    app.press("v")
    engine.is_held = False
    app.finish()
    assert len(profile.progress.logged("errors", "classic")) == 1
    engine.jobs = 0
    assert "Accuracy" in reviewed(start).text
    assert (engine.jobs, len(profile.progress.logged("errors", "classic"))) == (0, 1)


def test_grading_that_is_cut_short_is_picked_up_and_is_no_practice(start, profile, engine):
    saved("classic", LOST_BY_O, x=Level.CLUB, o="Ada")
    app = start("classic --vs master")
    lose_to_the_computer(app, engine)
    app.press("q")
    app.close()
    path = profile.data_folder / "progress.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"days": []}))
    assert not profile.progress.logged("errors", "classic")
    engine.is_held = False
    start().finish()
    assert len(profile.progress.logged("errors", "classic")) == 1, "an older game is left alone"
    assert not profile.progress.days | profile.progress.done("games to grade", "classic")


def test_two_at_one_keyboard_and_a_clubs_visitors_are_graded_only_on_request(start, server, engine):
    reviewed(start, "classic", LOST_BY_O)
    ada, bo = server.member("Ada"), server.member("Bo")
    start_a_game(ada, bo)
    x = ada if ada.screen.table.is_ours(Player.X) else bo
    x.press("5")
    x.wait_until(lambda: x.game.ply)
    x.press("e r")
    x.wait_for("Result")
    x.finish()
    assert engine.jobs == 0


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
    assert error.comment.startswith("Mistake: best play draws → X can force a win. 3 lets X")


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
    assert " 50%, like " in start(OpenProgress()).text


def test_a_record_from_elsewhere_leaves_progress_alone(start, profile):
    record = parse_record(f'[X "Computer (club)"]\n[O "Bo"]\n{LOST_BY_O}')
    assert "4th move" in reviewed(start, OpenAnalysis(record, tool=Tool.SUMMARY), "").text
    assert not profile.progress.history("accuracy", "classic")


def test_progress_joins_the_menu_once_there_is_some_and_its_suggestion_is_one_key(start):
    assert "Progress" not in start().text
    start("super --moves 55")
    app = start()
    assert "the Super course" in app.choose("Progress")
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
    assert "»5« is" in review.click_on("2. O 5")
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
