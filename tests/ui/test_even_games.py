"""The dial, even games, time odds, the bell for low time, and rematches."""

import re

import pytest

from tests.support.positions import notation
from tictactoe_tui.levels import SCALES, Level

SUPER = SCALES["super"]
BEGINNER, CASUAL = SUPER.levels[:2]


def rating_in(text):
    return int(re.search(r"Computer \((\d+)\)", text)[1])


def test_the_set_up_proposes_an_even_game_which_moves_only_between_games(start):
    app = start()
    assert "‹Even game›" in app.press("1")
    assert f"‹{BEGINNER}›" in app.point_at("Rating")
    assert rating_in(app.press("enter 5 3")) == BEGINNER
    app.press("e r")
    lower = int(re.search(r"Your rating: (\d+) \(-", app.wait_for("Your rating"))[1])
    assert rating_in(app.text) == BEGINNER
    assert rating_in(app.press("enter")) == lower < BEGINNER
    again = start()
    again.press("escape")
    again.choose("Super")
    again.point_at("Rating")
    again.wait_for(f"‹{lower}›")


def test_an_even_game_stays_one_when_it_is_resumed(start):
    start("super --vs even").press("5 3 q")
    app = start("resume")
    assert rating_in(app.press("e r enter")) < BEGINNER


def test_the_dial_and_the_level_follow_each_other_and_are_remembered(start):
    app = start()
    app.press("1 down right right")
    assert f"‹{CASUAL}›" in app.point_at("Rating")
    assert "‹Casual›" in app.press("right")
    assert rating_in(app.press("enter")) == CASUAL + 50
    other = start()
    other.choose("Quantum")
    assert f"‹{SCALES['quantum'].rating_of(Level.CASUAL)}›" in other.point_at("Rating")
    again = start()
    assert f"Rating {CASUAL + 50}" in again.choose("Super")
    again.point_at("Rating")
    assert "Computer (casual)" in again.press("left enter")


def test_in_classic_a_rating_takes_the_nearest_level(start):
    assert start("classic --vs 2000").screen.match.o.level is Level.MASTER
    assert "Computer (beginner)" in start("classic --vs even").text


def test_the_set_up_offers_odds_once_there_is_a_clock(start):
    app = start()
    assert "O's clock" not in app.press("1 right up right")
    assert "O's clock" in app.press("up right right")
    app.point_at("O's clock")
    assert re.search(r"Player 1 +3:00.*Player 2 +1:00", app.press("right enter"), re.DOTALL)


@pytest.mark.parametrize(("key", "first"), [("enter", "Player 2 +1:00"), ("n", "Player 1 +5:00")])
def test_a_rematch_begins_from_the_same_position_with_the_odds(start, key, first):
    app = start("classic --clock 5+0/1+0 --moves '1 4'")
    assert "n keeps them" in app.press("2 5 3 right")
    assert re.search(f"X {first}", app.press(key))
    assert app.moves == "1 4"


def test_against_the_computer_the_first_clock_is_yours_and_odds_are_not_rated(start):
    table = start("classic --vs club --as o --clock 5+0/1+0").screen.table
    assert (str(table.match.clock.controls), table.record.is_unaided) == ("1+0/5+0", False)


def test_a_game_played_on_from_the_analysis_board_has_its_rematch_there(start):
    app = start("classic")
    app.press("1 4 2 5 3 s left left n 6 3 enter enter")
    assert (notation(app.screen.match.opening), app.screen.record.branch) == (["1", "4", "2"], 3)
    assert app.moves == "1 4 2"


@pytest.mark.parametrize(("bell", "times"), [("on", 1), ("off", 0)])
def test_the_bell_rings_once_a_game_when_time_is_low(start, time_passes, profile, bell, times):
    profile.change_settings(bell=bell)
    app, rings = start("classic --clock 10+100/60+0"), []
    app.app.bell = lambda: rings.append(app.moves)
    app.press("1 4")
    time_passes(app, 500)
    assert not rings
    time_passes(app, 50)
    app.press("2 5")
    time_passes(app, 100)
    assert rings == ["1 4"] * times
    app.press("3 n 1 4")
    time_passes(app, 550)
    assert len(rings) == 2 * times


def test_a_rematch_from_a_position_is_saved_only_once_it_is_played(start, profile):
    app = start("classic --moves '1 4'")
    app.press("2 5 3 enter enter")
    assert len(profile.games.entries()) == 1
    app.press("2")
    assert len(profile.games.entries()) == 2
