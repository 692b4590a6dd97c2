from operator import getitem

import pytest

from tests.support.positions import after, ending_in, plain_move_value, random_games
from tictactoe_tui.engines.registry import analyse, engine_for
from tictactoe_tui.engines.super.engine import EXACT_CELLS
from tictactoe_tui.engines.super.network import LANE_BITS, LANE_SUM, LANE_ZERO, shipped_network
from tictactoe_tui.engines.super.patterns import PLAYS
from tictactoe_tui.engines.super.position import (
    ENDS_GAME,
    FREE,
    SCORE_SHIFT,
    WIN,
    move_of,
    rate_moves,
    views_of,
)
from tictactoe_tui.games.super import SuperState

pytestmark = pytest.mark.usefixtures("counted_time")
TIEBREAKS = ["majority", "draw"]


def positions(tiebreak, games):
    return [state for game in random_games("super", tiebreak, games) for state in game.states[:-1]]


def plain_score(state):
    """The network's score for the mover, a unit at a time."""
    network, (mine, _, target) = shipped_network(), views_of(state)
    sent = network.targets[0][3**9] if target == FREE else network.targets[target][mine[target]]
    packed = sum(
        map(getitem, network.boards, mine), network.biases[state.tiebreak == "majority"] + sent
    )
    starts = range(0, 2 * network.half_bits, LANE_BITS)
    units = [max((packed >> start & LANE_SUM) - LANE_ZERO, 0) for start in starts]
    return sum(units[: len(units) // 2]) - sum(units[len(units) // 2 :])


@pytest.mark.parametrize("tiebreak", TIEBREAKS)
def test_the_fast_board_follows_the_library(tiebreak):
    for state in positions(tiebreak, 12):
        mine, theirs, target = views_of(state)
        rated = rate_moves(shipped_network(), tiebreak == "majority", mine, theirs, target)
        assert sorted(map(move_of, rated), key=str) == list(state.legal_moves())
        for entry in rated:
            move = move_of(entry)
            following, board = state.play(move), move.board - 1
            now_theirs, now_mine, _ = views_of(following)
            assert PLAYS[mine[board]][move.cell - 1] == (now_mine[board], now_theirs[board])
            assert bool(entry & ENDS_GAME) == bool(following.outcome)
            expected = (
                WIN * plain_move_value(state, move)
                if following.outcome
                else -plain_score(following)
            )
            assert entry >> SCORE_SHIFT == expected


def test_the_network_tells_opening_moves_apart():
    scores = {str(verdict.move): verdict.score for verdict in analyse(SuperState(), 0.001)}
    assert scores["55"] > scores["15"]


@pytest.mark.parametrize("tiebreak", TIEBREAKS)
def test_endgames_agree_with_a_plain_search(tiebreak):
    endgames = [state for state in positions(tiebreak, 25) if state.empty_cells <= 8]
    assert len(endgames) > 30
    for state in endgames:
        assert all(v.score == plain_move_value(state, v.move) for v in analyse(state, 0.001))


def test_late_positions_are_proved_however_short_the_time():
    for state in positions("majority", 8):
        if state.empty_cells <= EXACT_CELLS:
            assert all(verdict.proven for verdict in analyse(state, 1e-9))


def test_what_is_called_proven_is_true_and_a_guess_is_never_certain():
    engine = engine_for("super")
    for state in (s for s in positions("majority", 6) if EXACT_CELLS < s.empty_cells <= 18):
        for move, score, proven, _ in analyse(state, 0.02):
            assert score == engine.solve_move(state, move) if proven else abs(score) < 1


def test_it_plays_for_the_tiebreak_in_force():
    moves = " ".join(map(str, ending_in("super", "board count").moves[:-1]))
    majority, draw = (analyse(after("super", moves, rule), 1)[0].score for rule in TIEBREAKS)
    assert majority != 0
    assert draw == 0
