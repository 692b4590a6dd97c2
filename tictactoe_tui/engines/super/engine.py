"""Plays Super with the fast search, and with the prover wherever that can reach the end."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from math import inf
from random import Random

from tictactoe_tui.games import Move
from tictactoe_tui.games.super import SuperState
from tictactoe_tui.levels import SCALES, Strength

from ..base import Budget, Effort, Engine, Judgement, Spent, Verdict
from . import book, fast
from .handicap import handicap_at
from .judge import expected_result, judge_by_search, prove_ending, proven_verdict
from .network import SCORE_SCALE, shipped_network
from .position import WIN
from .prover import Prover
from .search import Search

#: With this many empty cells or fewer, every move is proved however long it takes.
EXACT_CELLS = 14
#: With this many or fewer, a proof often fits in the time.
_PROVABLE_CELLS = 26
#: The positions that a glance may take.
GLANCE = 600
_MASTER_SECONDS = 1.5
#: Master's scores get some noise while more cells than this are empty, so that its games differ.
_OPENING_CELLS = 73
_OPENING_NOISE = 0.02


class SuperEngine(Engine[SuperState]):
    def __init__(self) -> None:
        shipped_network()  # Reading the weights now keeps it out of the first move's time.
        # One search is kept from move to move, until the tiebreak changes or the kernel is loaded.
        self._searches = lru_cache(maxsize=1)(lambda majority, _: fast.new_search(majority, True))

    def solve(self, state: SuperState, turns: int | None = None) -> int:
        return self._prover(state, Budget()).solve(state, turns)

    def analyse(self, state: SuperState, seconds: float) -> list[Verdict]:
        budget, moves = Budget(seconds), list(state.legal_moves())
        if state.empty_cells <= EXACT_CELLS:
            proofs = self._prove(state, moves, inf)
            return [proofs[m] for m in self._ranked(state, {m: v.score for m, v in proofs.items()})]
        search = self._kept_search(state.tiebreak)
        scores = search.scores(state, Budget(seconds / 4))
        # Decided moves come first, since their proofs are the short ones.
        moves.sort(key=lambda move: (abs(scores[move]) == WIN, scores[move]), reverse=True)
        if state.empty_cells > _PROVABLE_CELLS:
            moves = [move for move in moves if abs(scores[move]) == WIN or state.play(move).outcome]
        results = self._prove(state, moves, seconds / 2)
        if len(results) < len(scores):
            scores = search.scores(state, budget)
            # The search leaves time over only if it saw to the end, and then a proof is near.
            results |= self._prove(state, [*scores.keys() - results], budget.seconds_left)
        verdicts = [
            results.get(move)
            or Verdict(move, expected_result(scores[move]), False, search.line(state, move))
            for move in self._ranked(state, scores)
        ]
        return sorted(verdicts, key=lambda verdict: verdict.score, reverse=True)

    def glance(self, state: SuperState) -> dict[Move, float]:
        search = fast.new_search(state.tiebreak == "majority")
        scores = search.scores(state, Budget(positions=GLANCE))
        return {move: expected_result(score) for move, score in scores.items()}

    def judge(self, state: SuperState, move: Move, effort: Effort) -> Judgement:
        return judge_by_search(state, move, effort)

    def prove_ending(
        self, states: Sequence[SuperState], moves: Sequence[Move], effort: Effort
    ) -> list[Judgement]:
        return prove_ending(states, moves, effort)

    def choose(self, state: SuperState, level: Strength, rng: Random, seconds: float = inf) -> Move:
        scale = SCALES[state.variant]
        if (rating := scale.rating_of(level)) < scale.highest:
            return handicap_at(rating).choose(state, state.legal_moves(), rng, seconds)
        if known := book.look_up(state):
            return _varied(state, known, rng)
        noise = _OPENING_NOISE * SCORE_SCALE if state.empty_cells > _OPENING_CELLS else 0
        bonuses = {move: round(rng.gauss(0, noise)) for move in state.legal_moves()}
        return self.strongest(state, min(seconds, _MASTER_SECONDS), bonuses)

    def strongest(self, state: SuperState, seconds: float, bonuses: dict[Move, int]) -> Move:
        """Returns the best of the moves in `bonuses`, with each bonus added to its score."""
        budget = Budget(seconds)
        if known := next((move for move in book.look_up(state) if move in bonuses), None):
            return known
        if state.empty_cells <= EXACT_CELLS and len(bonuses) > 1:
            prover = self._prover(state, Budget(seconds / 2))
            with suppress(Spent):
                results = {move: prover.solve_move(state, move) for move in bonuses}
                bonuses = {move: 0 for move in bonuses if results[move] == max(results.values())}
        return self._kept_search(state.tiebreak).best_move(state, budget, bonuses)

    def _kept_search(self, tiebreak: str | None) -> Search:
        return self._searches(tiebreak == "majority", fast.is_loaded())

    def _prover(self, state: SuperState, budget: Budget) -> Prover:
        return fast.new_prover(state.tiebreak == "majority", budget)

    def _prove(self, state: SuperState, moves: list[Move], seconds: float) -> dict[Move, Verdict]:
        """Returns exact verdicts on as many of `moves` as there is time for."""
        prover, results = self._prover(state, Budget(seconds)), {}
        with suppress(Spent):
            # Those that end the game come first, since they cost nothing.
            for move in sorted(moves, key=lambda move: not state.play(move).outcome):
                results[move] = prover.solve_move(state, move)
        return {move: proven_verdict(prover, state, move, n) for move, n in results.items()}

    def _ranked(self, state: SuperState, scores: Mapping[Move, float]) -> list[Move]:
        """Sorts the moves best first. Among equals, a win at once is first and a loss last."""
        return sorted(
            scores,
            key=lambda m: (scores[m], self.solve_move(state, m, 1), self.solve_move(state, m, 2)),
            reverse=True,
        )


def _varied(state: SuperState, known: dict[Move, float], rng: Random) -> Move:
    """Picks one of the book's good moves, or any that a symmetry of the position makes the same."""
    chosen = max(known, key=lambda move: known[move] + rng.gauss(0, _OPENING_NOISE))
    key = book.key_of(state.play(chosen))[0]
    return rng.choice([m for m in state.legal_moves() if book.key_of(state.play(m))[0] == key])
