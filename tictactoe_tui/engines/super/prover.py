"""The exact search. It tries every move that could matter; the network only suggests the order."""

from __future__ import annotations

from tictactoe_tui.games.super import SuperState

from .budget import Budget
from .network import Network
from .patterns import PLAYS, WON
from .position import (
    BOARD_AND_CELL,
    ENDS_GAME,
    FREE,
    SCORE_SHIFT,
    SQUARE,
    View,
    large_board,
    prospects,
    rate_moves,
    views_of,
)

_ANSWERS_KEPT = 60_000
_NO_LIMIT = -1


class Prover:
    def __init__(self, network: Network, majority: bool, budget: Budget) -> None:
        self._network, self._majority, self._budget = network, majority, budget
        self._answers: dict[tuple[int, ...], bool] = {}

    def solve(self, state: SuperState, plies: int | None = None) -> int:
        """The mover's result, with 0 also for undecided after `plies`. Raises `Spent`."""
        position = views_of(state)
        limit = _NO_LIMIT if plies is None or plies >= state.empty_cells else plies
        if not self._achieves(*position, 0, limit):
            return -1
        return int(self._achieves(*position, 1, limit))

    def _achieves(self, mine: View, theirs: View, target: int, goal: int, plies: int) -> bool:
        """Whether the mover can force at least `goal`: 1 is a win, 0 a draw."""
        if not plies:
            return goal == 0
        key = (*mine, target, goal, plies)
        answer = self._answers.get(key)
        if answer is None:
            if len(self._answers) >= _ANSWERS_KEPT:
                self._answers.clear()
            answer = self._answers[key] = self._try_moves(mine, theirs, target, goal, plies)
        return answer

    def _try_moves(self, mine: View, theirs: View, target: int, goal: int, plies: int) -> bool:
        worst, best = prospects(*large_board(mine), self._majority)
        if plies != _NO_LIMIT:
            # A win that is certain may still not come within the limit.
            worst, best = min(worst, 0), max(best, 0)
        if not worst < goal <= best:
            return worst >= goal
        self._budget.spend()
        plies -= plies != _NO_LIMIT
        for rated in rate_moves(self._network, self._majority, mine, theirs, target):
            if rated & ENDS_GAME:
                if rated >> SCORE_SHIFT >= goal:
                    return True
                continue
            board, cell = BOARD_AND_CELL[rated & SQUARE]
            before = mine[board], theirs[board]
            mine[board], theirs[board] = PLAYS[before[0]][cell]
            refuted = self._achieves(
                theirs, mine, cell if mine[cell] < WON else FREE, 1 - goal, plies
            )
            mine[board], theirs[board] = before
            if not refuted:
                return True
        return False
