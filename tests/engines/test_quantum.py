from random import Random

import pytest

from tests.support.positions import after, plain_move_value, random_games
from tictactoe_tui.engines.quantum import book
from tictactoe_tui.engines.quantum.engine import QuantumEngine
from tictactoe_tui.engines.registry import analyse, engine_for
from tictactoe_tui.levels import Level

TIEBREAKS = ["average", "earliest"]
ENGINE = engine_for("quantum")


def positions(tiebreak, marks, games):
    every = (state for game in random_games("quantum", tiebreak, games) for state in game.states)
    return [state for state in every if state.next_number - 1 in marks and not state.outcome]


@pytest.mark.parametrize(
    ("tiebreak", "wins"),
    [("average", {"1-9", "3-7", "2-5", "4-5", "5-6", "5-8"}), ("earliest", {"1-9", "3-7"})],
)
def test_the_winning_openings_are_the_known_ones_and_the_rest_draw(tiebreak, wins):
    verdicts = analyse(after("quantum", "", tiebreak), 1)
    assert len(verdicts) == 36
    assert all(v.proven and v.score == (str(v.move) in wins) for v in verdicts)


@pytest.mark.parametrize("tiebreak", TIEBREAKS)
def test_late_positions_agree_with_a_plain_search(tiebreak):
    for state in positions(tiebreak, range(7, 10), 40) + positions(tiebreak, [6], 4):
        expected = {move: plain_move_value(state, move) for move in state.legal_moves()}
        assert {verdict.move: verdict.score for verdict in analyse(state, 1)} == expected


@pytest.mark.parametrize("tiebreak", TIEBREAKS)
def test_the_book_agrees_with_the_solver(tiebreak):
    without_book = QuantumEngine(lambda state: None)
    collapsed = [after("quantum", f"5-7 5-7 @7{more}", tiebreak) for more in ("", " 1-2", " 3-9")]
    entries = {state: book.look_up(state) for state in positions(tiebreak, [3], 12) + collapsed}
    assert any(entries.values())
    assert all(
        entry.value == without_book.solve(state) for state, entry in entries.items() if entry
    )


@pytest.mark.parametrize("tiebreak", TIEBREAKS)
def test_master_never_gives_up_value(tiebreak):
    rng = Random(1)
    for state in positions(tiebreak, range(10), 3):
        assert ENGINE.solve_move(state, ENGINE.choose(state, Level.MASTER, rng)) == ENGINE.solve(
            state
        )


def test_master_picks_the_draw_that_leaves_most_ways_to_go_wrong():
    def ways(state):
        return sum(ENGINE.solve_move(state, reply) < 0 for reply in state.legal_moves())

    drawn = [s for s in positions("average", [4, 5], 40) if not s.closing and not ENGINE.solve(s)]
    assert drawn
    for state in drawn[:4]:
        draws = [state.play(v.move) for v in analyse(state, 1) if v.score == 0]
        chosen = state.play(ENGINE.choose(state, Level.MASTER, Random(1)))
        assert ways(chosen) == max(map(ways, draws))


def test_classic_agrees_with_a_plain_search():
    for game in random_games("classic"):
        for state in game.states[:-1]:
            assert all(v.score == plain_move_value(state, v.move) for v in analyse(state, 1))
