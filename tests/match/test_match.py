import pytest

from tests.match.acting import play
from tests.support.positions import LOOP, match_after, notation
from tictactoe_tui.games import Player
from tictactoe_tui.levels import Level
from tictactoe_tui.match import Refused, Termination
from tictactoe_tui.match import actions as do

X, O = Player  # noqa: E741
OPEN, WON = match_after("classic", "5"), match_after("classic", "1 4 2 5 3")
OFFERED = OPEN.apply(O, do.OfferDraw(), 0)
RESIGNED, STOPPED = OPEN.apply(X, do.Resign(), 0), OPEN.apply(X, do.Stop(), 0)
CORNER = do.Play(OPEN.game.state.parse_move("1"))


def test_a_game_ends_on_the_board_by_resignation_or_by_agreement():
    assert WON.result[:2] == (X, Termination.BOARD)
    assert RESIGNED.result[:2] == (O, Termination.RESIGNATION)
    for answer in (do.Accept(), do.OfferDraw()):
        assert OFFERED.apply(X, answer, 0).result[:2] == (None, Termination.AGREEMENT)
    assert (STOPPED.result, STOPPED.mover) == (None, None)


@pytest.mark.parametrize(
    ("match", "player", "action", "why"),
    [
        (OPEN, X, CORNER, "O's turn"),
        (OPEN, O, do.Play(OPEN.game.last_move), "taken|already"),
        (OPEN, O, do.Redo(), "nothing to redo"),
        (OPEN, O, do.Accept(), "no offer"),
        (OPEN, O, do.NextGame(), "not over"),
        (OPEN, X, do.Flag(), "nobody"),
        (OFFERED, O, do.Accept(), "no offer"),
        (OFFERED, O, do.OfferDraw(), "still stands"),
        (OPEN, O, do.OfferTakeback(), "no move to take back"),
        (OPEN, O, do.OfferRematch(), "not over"),
        (OFFERED, X, do.OfferTakeback(), "answer the offer of a draw first"),
        (WON, O, do.OfferTakeback(), "over"),
        (WON, O, do.Claim(), "over"),
        (RESIGNED, O, CORNER, "over"),
        (WON, O, do.Resign(), "over"),
        (STOPPED, O, do.Undo(), "stopped"),
        (match_after("classic"), X, do.Undo(), "nothing to undo"),
        (match_after("classic", "5", x=Level.CLUB), O, do.Undo(), "nothing to undo"),
    ],
)
def test_a_refusal_says_why(match, player, action, why):
    with pytest.raises(Refused, match=why):
        match.apply(player, action, 0)


def test_an_offer_outlasts_ones_own_move_and_lapses_with_the_opponents():
    assert play(OFFERED, "1").offer.by is O
    assert play(OFFERED, "1 9").offer is None


def test_a_declined_offer_can_be_made_again_only_after_a_move():
    declined = OFFERED.apply(X, do.Decline(), 0)
    with pytest.raises(Refused, match="already declined"):
        declined.apply(O, do.OfferDraw(), 0)
    assert play(declined, "1").apply(O, do.OfferDraw(), 0).offer.by is O


@pytest.mark.parametrize(("asker", "left"), [(X, ["5", "1"]), (O, ["5"])])
def test_a_takeback_goes_to_before_the_askers_last_move_for_good(asker, left):
    asked = match_after("classic", "5 1 9").apply(asker, do.OfferTakeback(), 0)
    assert asked.game.ply == 3
    agreed = asked.apply(asker.opponent, do.Accept(), 0)
    assert (notation(agreed.game.line), agreed.mover, agreed.offer) == (left, asker, None)
    assert play(asked, "2").offer is None


def test_a_rematch_takes_both_and_swaps_sides():
    asked = WON.apply(O, do.OfferRematch(), 0)
    assert asked.result == WON.result
    for answer in (do.Accept(), do.OfferRematch()):
        assert asked.apply(X, answer, 0) == WON.apply(X, do.NextGame(), 0)
    assert asked.apply(X, do.Decline(), 0).result == WON.result


def test_a_claim_wins_on_time():
    assert OPEN.apply(X, do.Claim(), 0).result[:2] == (X, Termination.TIME)


def test_undo_takes_back_a_resignation_and_no_move():
    assert RESIGNED.apply(X, do.Undo(), 0) == OPEN


def test_undo_and_redo_pass_over_the_computers_collapse_and_move():
    match = match_after("quantum", f"{LOOP} @2 1-7", x=Level.CLUB)
    undone = match.apply(O, do.Undo(), 0)
    assert notation(undone.game.undone) == ["2-3", "@2", "1-7"]
    assert undone.apply(O, do.Redo(), 0) == match


def test_a_different_move_replaces_the_undone_ones():
    match = play(OPEN.apply(O, do.Undo(), 0), "9")
    assert notation(child.move for child in match.game.nodes[0].children) == ["9"]


def test_a_player_may_change_their_own_offer_for_another():
    asked = OPEN.apply(X, do.OfferDraw(), 0).apply(X, do.OfferTakeback(), 0)
    assert asked.offer == (X, "takeback")
