"""The teaching game, the coach's drawing on the board, and what follows a game."""

import pytest

from tests.coach.test_teacher import BEFORE_A_GIFT
from tests.support.driving import list_games, playing
from tests.support.matches import random_game
from tictactoe_tui.coach.habits import note_errors
from tictactoe_tui.coach.reasons.reason import Kind
from tictactoe_tui.match import Aids, Match, Seat
from tictactoe_tui.records.reader import read_record
from tictactoe_tui.records.record import Record
from tictactoe_tui.storage.profile import Profile
from tictactoe_tui.ui.analysis.review_panel import ReviewPanel
from tictactoe_tui.ui.navigation import OpenAnalysis, OpenProgress, Tool

TAUGHT = f"super --vs beginner --aids coach --moves '{BEFORE_A_GIFT}'"


def warned(start, command=TAUGHT, keys="8 7", **options):
    app = start(command, **options)
    app.press(keys)
    app.wait_for("enter Keep")
    return app


def test_a_mistake_is_explained_and_drawn_before_the_computer_replies(start):
    app = warned(start)
    assert "Your move sends O to the bottom-left board, which O can win at once." in app.side_text
    assert all(sign in app.text for sign in ("o1 ", "x2 "))
    assert "keeps it" in app.press("5")
    assert app.moves == f"{BEFORE_A_GIFT} 87"


def test_a_mistake_is_taken_back_and_may_be_played_again_with_no_more_nagging(start):
    app = warned(start)
    assert "o1 " not in app.press("u")
    assert app.moves == BEFORE_A_GIFT
    app.press("8 7")
    app.wait_until(lambda: app.game.ply == 16)


def test_a_mistake_that_stands_gets_its_reply_and_the_game_is_saved_unrated(start):
    app = warned(start)
    assert "enter Keep" in app.press("enter")
    app.press("enter")
    app.wait_until(lambda: app.game.ply == 16)
    assert "mistake" not in app.text
    (saved,) = list_games()
    assert read_record(saved.path).match.aids is Aids.COACH
    assert not saved.is_unaided


@pytest.mark.parametrize("keys", ["r", "e r u", "i", "n n"])
def test_no_other_key_answers_the_question_or_leaves_the_game_stuck(start, keys):
    app = warned(start, f"{TAUGHT} --clock 3+0")
    assert "enter Keep" in app.press(keys)
    app.press("right enter")
    app.wait_until(lambda: app.game.ply == 16)


def test_a_game_that_is_left_at_a_warning_resumes_at_it(start):
    warned(start).close()
    app = start("resume")
    app.wait_for("87 is a mistake")


def test_the_clock_stops_for_a_warning(start, time_passes):
    app = warned(start, f"{TAUGHT} --clock 1+0")
    app.wait_until(lambda: not app.screen.match.clock.running)
    assert "enter Keep" in time_passes(app, 100)
    app.press("enter enter")
    app.wait_until(lambda: app.game.ply == 16)
    assert app.screen.match.clock.running


def test_a_wrong_collapse_is_caught_even_if_the_next_pair_is_already_played(start, engine):
    moves = "2-8 4-8 8-9 1-8 5-6 8-9"
    app, engine.is_held = start(f"quantum --vs club --aids coach --moves '{moves}'"), True
    app.press("8 3 7")
    engine.is_held = False
    app.wait_for("@8 is a")
    app.press("u")
    assert app.moves == moves


def test_a_small_window_has_the_reason_under_the_board_or_behind_it(start):
    app = warned(start)
    reason = "which O can win at once. 83 sends O to the top-right board"
    assert "u takes it back" in app.resize(40, 28)
    assert reason in app.side_text
    app.resize(36, 14)
    assert "87 is a mistake." in app.text
    assert "enter Keep  u Undo  z Why" in app.text
    app.press("z")
    assert reason in app.side_text


def test_a_good_move_is_noticed_and_the_game_goes_on(start):
    app = start("classic --vs master --as o --aids coach --moves '1 5 2'")
    app.press("3")
    app.wait_until(lambda: app.game.ply == 5)
    assert "3 blocks X's two in a row." in app.side_text


def test_the_set_up_offers_a_coach_only_against_the_computer(start):
    app = start()
    app.choose("Super")
    app.press("right")
    assert "Coach" not in app.point_at("Aids")
    app.point_at("Opponent")
    app.press("right")
    app.point_at("Aids")
    assert "A teaching game" in app.press("left")
    assert "I will stop you" in app.press("enter")


def test_a_hint_draws_its_line_until_the_cursor_moves(start):
    app = start(f"super --moves '{BEFORE_A_GIFT}'")
    app.press("i i")
    assert all(sign in app.finish() for sign in ("o2 ", " ! "))
    assert "o2 " not in app.press("down left")


def test_the_forecast_shows_with_the_engine_and_follows_the_cursor(start):
    def bottom_left():
        return app.text.split("\n")[17][2:17]

    app = start(f"super --moves '{BEFORE_A_GIFT}'")
    assert "%" not in app.text
    app.press("a")
    app.finish()
    before = bottom_left()
    app.press("left down")
    assert before != bottom_left() == "  ── O 85% ──  "
    assert "%" not in app.press("a")


@pytest.mark.parametrize(
    ("aids", "words"),
    [("on", "Your rating stays 800."), ("coach", "A teaching game is not rated.")],
)
def test_a_finished_game_tells_the_rating_and_the_key_to_its_analysis(start, aids, words):
    app = start(f"classic --vs master --aids {aids}")
    app.press("5")
    app.wait_until(lambda: app.game.ply == 2)
    app.press("e r")
    app.finish()
    assert words in app.side_text
    assert "v Analyse" in app.side_text
    assert "rating" not in app.press("enter")


def test_a_move_counts_for_the_days_streak(start):
    start("super").press("5 5")
    assert len(Profile.of_user().progress.days) == 1


def test_progress_names_two_kinds_of_error_and_enter_drills_them(start, profile):
    start("super --vs beginner --moves '55 51'").press("e r")
    for day, count in ((6, 1), (1, 3), (2, 3), (5, 1), (4, 1), (3, 3)):
        kinds = [Kind.FREE_MOVE] * count + [Kind.GAVE_TWO, Kind.LONG_TERM, Kind.LONG_TERM]
        note_errors(f"2027010{day}", kinds, "super", profile.progress)
    app = start(OpenProgress())
    for words in ("Giving a free move", "2.0 a game, getting rarer", "1.0 a game, no rarer"):
        assert words in app.text
    assert "Practice" in app.press("enter")
    app.press("n n")
    assert [p.kind for p in app.screen.run.puzzles] == [Kind.FREE_MOVE, None, Kind.GAVE_TWO]


@pytest.mark.parametrize("seed", range(3))
def test_every_hint_and_reason_of_a_game_fits_at_80_by_24(start, seed):
    game = random_game("quantum", seed=seed)
    app = start(playing("quantum", " ".join(map(str, game.line))))
    for _ in game.line[3:]:
        app.press("u")
        for _ in ("the idea", "the move"):
            app.press("i")
            app.finish()
            assert " ".join(app.screen.adviser.hint_sentences) in app.side_text
        app.press("escape" if app.screen.board.picked else "")
    app = start(OpenAnalysis(Record.new(Match.start(game, Seat("A"), Seat("B"))), 0, Tool.SUMMARY))
    app.finish()
    app.press("home")
    for move in app.screen.query_one(ReviewPanel).review.moves:
        if move.reason:
            assert f"{move.reason.merit.partition('. ')[0]}" in app.side_text
            for text in (move.reason.fault, move.reason.merit):
                app.press("w")
                assert text in app.side_text
            app.press("w")
        app.press("right")
