"""Time odds, and the rematches that keep sides or a position."""

from dataclasses import replace

import pytest

from tests.match.acting import play
from tests.support.positions import match_after, notation
from tictactoe_tui.games import Player
from tictactoe_tui.match import Controls, Refused, Seat, Terms
from tictactoe_tui.match import actions as do

X, O = Player  # noqa: E741
ADA, BO, ODDS = Seat("Ada"), Seat("Bo"), Controls.parse("5+0/1+2")
X_WINS = "1 4 2 5 3"


@pytest.mark.parametrize(
    ("text", "written"), [("5+0/1+0", "5+0/1+0"), (" 5 / .5+1", "5+0/0.5+1"), ("3+2/3+2", "3+2")]
)
def test_odds_are_read(text, written):
    assert str(Controls.parse(text)) == written


@pytest.mark.parametrize("text", ["5+0/", "/1+0", "5/1/1", "5+0/soon", "5+0/0+0", "5/9999"])
def test_other_odds_are_refused(text):
    with pytest.raises(ValueError, match="expected"):
        Controls.parse(text)


def test_each_side_has_its_own_time_and_increment():
    match = play(Terms("classic", clock=ODDS).start(ADA, BO), "1 2 3", 0, 10, 30)
    assert match.clock.read(30) == (280, 52)


def test_the_first_clock_is_the_proposers_on_either_side():
    terms = Terms("classic", clock=ODDS, side=O)
    match = terms.start(ADA, BO)
    assert (match.clock.left, Terms.of(match, O)) == ((60, 300), terms)


@pytest.mark.parametrize(
    ("action", "x", "times", "score"),
    [
        (do.NextGame(), BO, (60, 300), (0, 1, 0)),
        (do.NextGameSameSides(), ADA, (300, 60), (1, 0, 0)),
    ],
)
def test_the_odds_and_the_score_follow_the_players(action, x, times, score):
    match = play(Terms("classic", clock=ODDS).start(ADA, BO), X_WINS).apply(X, action, 0)
    assert (match.x, match.clock.left, match.score) == (x, times, score)


def test_a_rematch_on_the_same_sides_can_be_offered_but_not_in_a_series():
    over = match_after("classic", X_WINS)
    offered = over.apply(O, do.OfferSameSides(), 0)
    with pytest.raises(Refused, match="answer the offer"):
        offered.apply(X, do.OfferRematch(), 0)
    for answer in (do.Accept(), do.OfferSameSides()):
        agreed = offered.apply(X, answer, 0)
        assert (agreed.x, agreed.game.ply) == (over.x, 0)
    for action in (do.OfferSameSides(), do.NextGameSameSides()):
        with pytest.raises(Refused, match="series"):
            match_after("classic", X_WINS, best_of=3).apply(X, action, 0)


def test_every_rematch_begins_where_the_first_game_did_with_no_time_running():
    match = match_after("classic", "1 4", control=ODDS.x).from_here()
    for _ in range(2):
        match = play(match, "2 5 3").apply(X, do.NextGame(), 0)
        assert (notation(match.game.moves), match.clock.running) == (["1", "4"], None)
    undone = replace(match, clock=None).apply(X, do.Undo(), 0)
    again = play(undone, "5").apply(X, do.Resign(), 0).apply(X, do.NextGame(), 0)
    assert notation(again.game.moves) == ["1", "4"]


def test_a_finished_game_is_no_position_to_begin_from():
    assert match_after("classic", X_WINS).from_here().apply(X, do.NextGame(), 0).game.ply == 0
