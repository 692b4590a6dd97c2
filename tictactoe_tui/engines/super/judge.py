"""Judges the moves of a Super game: by proof from its end backwards, and before that by search.

Its limits are counts of positions, so a game gets the same verdicts on any machine.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from math import tanh

from tictactoe_tui.games import Move
from tictactoe_tui.games.super import SuperState

from ..base import LINE_LENGTH, Budget, Effort, Judgement, Spent, Verdict
from .fast import new_prover, new_search
from .network import SCORE_SCALE
from .prover import Prover
from .search import Comparison

#: Proofs are tried from this many empty cells on, with this much work for the whole game.
_PROVABLE_CELLS, _WORK_FOR_PROOFS = 45, 160_000
#: This much goes on what a proof can do without: a line to show, and whether the choice mattered.
_WORK_FOR_EXTRAS = 1_500
#: A move gets a first look, and a longer one if it seems to lose more than `_SUSPECT`.
FIRST_LOOK, SECOND_LOOK, _SUSPECT = 2_000, 8_000, 0.07
#: A loss counts only as far as this many of the last rounds of the search agree on it.
_ROUNDS_THAT_AGREE = 3
#: Only a proof earns a score of 1 or -1.
_SUREST_GUESS = 0.99


def expected_result(score: int) -> float:
    return round(_SUREST_GUESS * tanh(score / SCORE_SCALE), 3)


def proven_verdict(prover: Prover, state: SuperState, move: Move, result: int) -> Verdict:
    """Returns the verdict on a move that is known to give `result`, with a line of best play."""
    line, goal = [move], result
    with _with_separate_budget(prover), suppress(Spent):
        while len(line) < LINE_LENGTH and not (state := state.play(line[-1])).outcome:
            goal = -goal
            line.append(prover.move_for(state, goal))
    return Verdict(move, float(result), True, tuple(line))


def prove_ending(
    states: Sequence[SuperState], moves: Sequence[Move], effort: Effort
) -> list[Judgement]:
    """Judges as many of the last moves as can be proved, and returns them in order.

    The first may be only half proved: its result is known, but not whether another was better.
    """
    last = states[len(moves) - 1]
    if last.empty_cells > _PROVABLE_CELLS and not last.play(moves[-1]).outcome:
        return []
    budget = effort.budget(_WORK_FOR_PROOFS, share=10)
    prover = new_prover(states[0].tiebreak == "majority", budget)
    judgements: list[Judgement] = []
    with suppress(Spent):
        for state, move in reversed([*zip(states, moves, strict=False)]):
            result = best = prover.solve_move(state, move)
            played = Verdict(move, float(result), True, (move,))
            judgements.append(Judgement(played, played, mattered=True, proven=False))
            if best < 1 and state.empty_cells > _PROVABLE_CELLS:
                break
            while best < 1 and prover.achieves(state, best + 1):
                best += 1
            if best > result:
                played = proven_verdict(prover, state, move, result)
                better = proven_verdict(prover, state, prover.move_for(state, best), best)
                judgements[-1] = Judgement(played, better, mattered=True, proven=True)
            else:
                judgements[-1] = Judgement(played, played, _has_worse(prover, state, best), True)
    return judgements[::-1]


def judge_by_search(state: SuperState, move: Move, effort: Effort) -> Judgement:
    search = new_search(state.tiebreak == "majority")
    rounds = search.compare(state, move, effort.budget(FIRST_LOOK, share=0.3))
    if max(map(loss_in, rounds[-2:])) > _SUSPECT:
        rounds += search.compare(state, move, effort.budget(SECOND_LOOK, share=0.7), rounds[-1])
    last = rounds[-1]
    score = expected_result(last.played_score)
    played = Verdict(move, score, False, search.line(state, move))
    if not (loss := min(map(loss_in, rounds[-_ROUNDS_THAT_AGREE:]))):
        return Judgement(played, played, len(state.legal_moves()) > 1, proven=False)
    best = Verdict(last.best, round(score + loss, 3), False, search.line(state, last.best))
    return Judgement(played, best, mattered=True, proven=False)


def loss_in(comparison: Comparison) -> float:
    return max(expected_result(comparison.best_score) - expected_result(comparison.played_score), 0)


def _has_worse(prover: Prover, state: SuperState, best: int) -> bool:
    """Says whether some move falls short of `best`, and assumes so if that is slow to prove."""
    with _with_separate_budget(prover), suppress(Spent):
        worst_first = reversed(prover.likeliest_first(state))
        return not all(prover.move_achieves(state, move, best) for move in worst_first)
    return True


@contextmanager
def _with_separate_budget(prover: Prover) -> Iterator[None]:
    budget, prover.budget = prover.budget, Budget(positions=_WORK_FOR_EXTRAS)
    try:
        yield
    finally:
        prover.budget = budget
