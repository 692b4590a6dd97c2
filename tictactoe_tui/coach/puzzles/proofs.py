"""Exact answers about a puzzle's positions, for the miner and for the worker.

Equal moves are taken in the rules' order, so no answer depends on an engine's weights.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from math import inf
from typing import NamedTuple

from tictactoe_tui.engines.base import result_for
from tictactoe_tui.engines.budget import Budget, Spent
from tictactoe_tui.engines.registry import analyse, engine_for
from tictactoe_tui.engines.super.fast import new_prover
from tictactoe_tui.games import Move, State
from tictactoe_tui.games.super import SuperState

from ..registry import COACHING

_SECONDS_TO_JUDGE, _SECONDS_FOR_A_LINE = 4.0, 0.75
#: How many moves are shown of a refutation that wins, and of one that draws.
_REFUTATION_LENGTH = {1: 11, 0: 5}


class Ruling(NamedTuple):
    #: The most that the mover can still get, up to the goal. None if time ran out.
    value: int | None
    #: What follows the move: the refutation, or else the defence and the answer to it.
    line: tuple[Move, ...] = ()


class Proofs:
    """Proofs about the positions of one game. Its methods raise `Spent` once the time is up."""

    def __init__(self, state: State, seconds: float = inf) -> None:
        self._engine, self._prover = engine_for(state.variant), None
        if isinstance(state, SuperState):
            self._prover = new_prover(state.tiebreak == "majority", Budget())
        self.allow(seconds)

    def allow(self, seconds: float) -> None:
        self._budget = Budget(seconds)
        if self._prover:
            self._prover.budget = self._budget

    def keeps(self, state: State, move: Move, goal: int, turns: int | None = None) -> bool:
        """Whether `move` forces at least `goal`. With `turns`, a longer game is drawn."""
        after = state.play(move)
        if after.outcome or goal < 0:
            return goal < 0 or result_for(state.turn, after) >= goal
        self._budget.spend()
        if self._prover and isinstance(after, SuperState):
            if turns is None:
                return not self._prover.achieves(after, 1 - goal)
            return not self._prover.achieves(after, 1 - goal, max(turns - 1, 0))
        return self._engine.solve_move(state, move, turns) >= goal

    def best(self, state: State, value: int) -> Move:
        """The quickest win, the longest defence or the trickiest draw, as `value` has it."""
        moves, horizon = list(state.legal_moves()), range(COACHING[state.variant].proof_horizon + 1)
        if value > 0:
            wins = (m for n in (*horizon, None) for m in moves if self.keeps(state, m, 1, n))
            return next(wins)
        if value == 0:
            moves.sort(key=lambda move: self._share_of_safe_replies(state.play(move)))
            return next(move for move in moves if self.keeps(state, move, 0))
        longest = moves[0]
        for turns in horizon:
            lasting = (m for m in moves[moves.index(longest) :] if self.keeps(state, m, 0, turns))
            if not (found := next(lasting, None)):
                break
            longest = found
        return longest

    def line(self, state: State, value: int) -> Iterator[Move]:
        """Best play to the end, from a position that is worth `value` to the mover."""
        mover = state.turn
        while not state.outcome:
            move = self.best(state, value if state.turn is mover else -value)
            yield move
            state = state.play(move)

    def any_line(self, state: State, value: int) -> Iterator[Move]:
        """Like `line`, but any move that keeps the value will do, which is far quicker to find."""
        mover = state.turn
        while not state.outcome:
            goal = value if state.turn is mover else -value
            if self._prover and isinstance(state, SuperState):
                move = self._prover.move_for(state, goal)
            else:
                move = next(m for m in state.legal_moves() if self.keeps(state, m, goal))
            yield move
            state = state.play(move)

    def _share_of_safe_replies(self, state: State) -> float:
        replies = state.legal_moves()
        return sum(self.keeps(state, m, 0, 2) for m in replies) / len(replies) if replies else 1


def rule_on(state: State, move: Move, goal: int, is_wrong: bool = False) -> Ruling:
    """Judge a move where `goal` was the most to be had. `is_wrong` says that it falls short."""
    proofs, value = Proofs(state, _SECONDS_TO_JUDGE), goal - is_wrong
    after = state.play(move)
    try:
        while not proofs.keeps(state, move, value):
            value -= 1
    except Spent:
        # A move that is known to be wrong is still answered, by the engine's best guess.
        guesses = analyse(after, _SECONDS_FOR_A_LINE) if is_wrong else []
        return Ruling(None, guesses[0].line if guesses else ())
    for_next = value if after.turn is state.turn else -value
    # Four moves reach the solver's next one even through two collapses.
    length = 4 if value == goal else _REFUTATION_LENGTH[-value]
    line: list[Move] = []
    for find in (proofs.line, proofs.any_line):
        proofs.allow(_SECONDS_FOR_A_LINE)
        with suppress(Spent):
            moves = find(after, for_next)
            while len(line) < length and (found := next(moves, None)):
                line.append(found)
                before, after = after, after.play(found)
                for_next *= 1 if after.turn is before.turn else -1
    return Ruling(value, tuple(line))
