import pytest

from tests.match.acting import play
from tests.support.positions import LOOP, match_after
from tictactoe_tui.games import Player
from tictactoe_tui.match import Refused, Termination, TimeControl
from tictactoe_tui.match import actions as do

X, O = Player  # noqa: E741
START = match_after("classic", control=TimeControl(1, 2))


@pytest.mark.parametrize(
    ("text", "written"), [("3+2", "3+2"), (" .5 + 0.25", "0.5+0.25"), ("10", "10+0")]
)
def test_a_time_control_is_read_and_written(text, written):
    assert str(TimeControl.parse(text)) == written


@pytest.mark.parametrize("text", ["", "0+2", "-1", "3+", "nan", "1e3", "٣", "1441", "3+3601"])
def test_other_time_controls_are_refused(text):
    with pytest.raises(ValueError, match="expected"):
        TimeControl.parse(text)


def test_it_starts_with_the_first_move():
    waiting = START.apply(X, do.ResumeClock(), 0)
    assert play(waiting, "5", 500).clock.read(510) == (60, 50)


def test_a_move_earns_the_increment():
    assert play(START, "5 1 9", 0, 10, 15).clock.read(16) == (57, 51)


def test_a_collapse_costs_time_and_earns_none():
    match = match_after("quantum", LOOP, control=TimeControl(1, 2))
    match = match.apply(X, do.ResumeClock(), 0)
    assert play(match, "@2", 10).clock.read(11) == (49, 60)
    assert play(match, "@2 1-7", 10, 11).clock.read(11) == (51, 60)


def test_undo_gives_the_time_back_and_redo_takes_it_again():
    undone = play(START, "5 1", 0, 10).apply(X, do.Undo(), 30)
    assert undone.clock.read(31) == (60, 59)
    assert undone.apply(O, do.Redo(), 40).clock.read(41) == (59, 52)


def test_it_stands_still_while_paused_and_once_the_game_is_over():
    paused = play(START, "5").apply(X, do.PauseClock(), 10)
    assert paused.apply(X, do.ResumeClock(), 900).clock.read(905) == (60, 45)
    assert play(START, "5").apply(X, do.Resign(), 10).clock.read(900) == (60, 50)
    assert play(START, "1 4 2 5 3").clock.running is None


@pytest.mark.parametrize("action", [do.Flag(), do.Undo(), do.OfferDraw(), do.PauseClock()])
def test_the_flag_comes_before_any_late_action_and_cannot_be_undone(action):
    match = play(START, "5").apply(O, action, 60)
    assert (match.result[:2], match.clock.left) == ((X, Termination.TIME), (60, 0))
    with pytest.raises(Refused, match="no undo"):
        match.apply(O, do.Undo(), 61)


def test_a_move_just_in_time_counts_and_one_too_late_does_not():
    assert play(START, "5 1", 0, 59.9).game.ply == 2
    assert play(START, "5 1", 0, 60).game.ply == 1


def test_the_next_game_has_a_full_clock():
    over = play(START, "5").apply(X, do.Flag(), 99)
    assert over.apply(X, do.NextGame(), 99).clock == START.clock
