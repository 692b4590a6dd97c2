"""Super: the fast search for the middle game, and the prover wherever it can reach the end."""

from __future__ import annotations

from contextlib import suppress
from functools import lru_cache
from math import inf, tanh
from random import Random
from typing import NamedTuple

from tictactoe_tui.games import Move
from tictactoe_tui.games.super import SuperMove, SuperState
from tictactoe_tui.levels import Level

from ..base import Engine, Verdict, result_for
from .budget import Budget, Spent
from .network import SCORE_SCALE, shipped_network
from .position import WIN
from .prover import Prover
from .search import Search

#: With this many empty cells or fewer, every move is proved however long it takes.
EXACT_CELLS = 14
#: With this many or fewer, a proof often fits in the time.
_PROVABLE_CELLS = 22
#: Only a proof earns a score of 1 or -1.
_SUREST_GUESS = 0.99
_MASTER_SECONDS = 1.5
#: Master wavers a little while more cells than this are empty, so that its games differ.
_OPENING_CELLS = 73
_OPENING_NOISE = 0.02


class _Level(NamedTuple):
    #: How many positions it may look into.
    work: int
    #: How far it misjudges each move, in units of the network's score.
    noise: float
    #: How much more it wants a small board than the board is worth.
    greed: float = 0


_LEVELS = {
    Level.BEGINNER: _Level(0, 3, greed=5),
    Level.CASUAL: _Level(0, 0.3, greed=0.4),
    Level.CLUB: _Level(25, 0.1),
    Level.EXPERT: _Level(400, 0.04),
}


class SuperEngine(Engine[SuperState]):
    def __init__(self) -> None:
        self._network = shipped_network()
        # One search is kept from move to move; a change of tiebreak replaces it.
        self._kept_search = lru_cache(maxsize=1)(self._new_search)

    def solve(self, state: SuperState, turns: int | None = None) -> int:
        return self._prover(state, Budget()).solve(state, turns)

    def analyse(self, state: SuperState, seconds: float) -> list[Verdict]:
        budget, moves = Budget(seconds), list(state.legal_moves())
        if state.empty_cells <= EXACT_CELLS:
            results = self._prove(state, moves, inf)
            return [
                Verdict(move, float(results[move]), True) for move in self._ranked(state, results)
            ]
        search = self._kept_search(state.tiebreak)
        scores = search.scores(state, Budget(seconds / 4))
        # Decided moves first: their proofs are the short ones.
        moves.sort(key=lambda move: (abs(scores[move]) == WIN, scores[move]), reverse=True)
        if state.empty_cells > _PROVABLE_CELLS:
            moves = [move for move in moves if abs(scores[move]) == WIN or state.play(move).outcome]
        results = self._prove(state, moves, seconds / 2)
        if len(results) < len(scores):
            scores = search.scores(state, budget)
            # The search leaves time over only if it saw to the end, and then a proof is near.
            results |= self._prove(state, [*scores.keys() - results], budget.seconds_left)
        verdicts = [
            Verdict(move, float(results[move]), True)
            if move in results
            else Verdict(move, round(_SUREST_GUESS * tanh(scores[move] / SCORE_SCALE), 3), False)
            for move in self._ranked(state, scores)
        ]
        return sorted(verdicts, key=lambda verdict: verdict.score, reverse=True)

    def choose(self, state: SuperState, level: Level, rng: Random, seconds: float = inf) -> Move:
        if level is Level.MASTER:
            noise = _OPENING_NOISE * SCORE_SCALE if state.empty_cells > _OPENING_CELLS else 0
            bonuses = {move: round(rng.gauss(0, noise)) for move in state.legal_moves()}
            return self.strongest(state, min(seconds, _MASTER_SECONDS), bonuses)
        work, noise, greed = _LEVELS[level]
        bonuses = {
            move: round((rng.gauss(0, noise) + greed * _wins_a_board(state, move)) * SCORE_SCALE)
            for move in state.legal_moves()
        }
        # A search of its own, because what hints have left in the shared one would lift its play.
        search = self._new_search(state.tiebreak)
        return search.best_move(state, Budget(seconds, work), bonuses)

    def strongest(self, state: SuperState, seconds: float, bonuses: dict[Move, int]) -> Move:
        """The best of the moves in `bonuses`, each with what to add to its score."""
        budget = Budget(seconds)
        if state.empty_cells <= EXACT_CELLS and len(bonuses) > 1:
            results = self._prove(state, list(bonuses), seconds / 2)
            if len(results) == len(bonuses):
                best = max(results.values())
                bonuses = {move: 0 for move in bonuses if results[move] == best}
        return self._kept_search(state.tiebreak).best_move(state, budget, bonuses)

    def _new_search(self, tiebreak: str | None) -> Search:
        return Search(self._network, tiebreak == "majority")

    def _prover(self, state: SuperState, budget: Budget) -> Prover:
        return Prover(self._network, state.tiebreak == "majority", budget)

    def _prove(self, state: SuperState, moves: list[Move], seconds: float) -> dict[Move, int]:
        """The exact results of as many of `moves` as there is time for."""
        prover, afters = self._prover(state, Budget(seconds)), {m: state.play(m) for m in moves}
        results = {m: result_for(state.turn, after) for m, after in afters.items() if after.outcome}
        with suppress(Spent):
            for move, after in afters.items():
                if move not in results:
                    results[move] = -prover.solve(after)
        return results

    def _ranked(self, state: SuperState, scores: dict[Move, int]) -> list[Move]:
        """Best first. Among equals, a win at once comes ahead and a loss at once behind."""
        return sorted(
            scores,
            key=lambda m: (scores[m], self.solve_move(state, m, 1), self.solve_move(state, m, 2)),
            reverse=True,
        )


def _wins_a_board(state: SuperState, move: Move) -> bool:
    assert isinstance(move, SuperMove)
    return state.play(move).winners[move.board - 1] is not None
