"""The exact search tries every move that could matter. The fast one only suggests the order."""

from __future__ import annotations

from tictactoe_tui.games import Move
from tictactoe_tui.games.super import SuperState

from ..base import Budget, result_for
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
    move_of,
    prospects,
    rate_moves,
    views_of,
)
from .search import Search

ANSWERS_KEPT = 250_000
NO_LIMIT = -1
CELLS_FOR_A_LOOK = 16
# A question is one integer: the nine patterns, then the target, the goal, and the plies allowed.
# It is exact, where a hash could mix two positions up.
_SHIFTS = tuple(12 + 15 * board for board in range(9))
_TARGET_SHIFT, _GOAL_SHIFT = 8, 7


class Prover:
    """A prover keeps its answers, so each question about a game makes the next one cheaper."""

    def __init__(self, network: Network, majority: bool, budget: Budget) -> None:
        self._network, self._majority, self.budget = network, majority, budget
        self._answers: dict[int, bool] = {}
        self._search = Search(network, majority)

    def solve(self, state: SuperState, plies: int | None = None) -> int:
        """Returns the mover's result, with 0 also for undecided after `plies`. Raises `Spent`."""
        limit = NO_LIMIT if plies is None or plies >= state.empty_cells else plies
        # Asking first what the network expects usually settles it with one question.
        if self._rated(state)[0] > 0:
            return 1 if self.achieves(state, 1, limit) else self.achieves(state, 0, limit) - 1
        return int(self.achieves(state, 1, limit)) if self.achieves(state, 0, limit) else -1

    def solve_move(self, state: SuperState, move: Move) -> int:
        after = state.play(move)
        return result_for(state.turn, after) if after.outcome else -self.solve(after)

    def move_achieves(self, state: SuperState, move: Move, goal: int) -> bool:
        after = state.play(move)
        if after.outcome or goal < 0:
            return goal < 0 or result_for(state.turn, after) >= goal
        return not self.achieves(after, 1 - goal)

    def move_for(self, state: SuperState, goal: int) -> Move:
        """Returns a move that achieves `goal`, which must be within reach. Raises `Spent`."""
        moves = self.likeliest_first(state)
        # A move that is already known to achieve it needs no new proof.
        known = (move for move in moves if self._is_known_to_achieve(state, move, goal))
        return next(known, None) or next(m for m in moves if self.move_achieves(state, m, goal))

    def likeliest_first(self, state: SuperState) -> list[Move]:
        return [*map(move_of, self._rated(state))]

    def achieves(self, state: SuperState, goal: int, plies: int = NO_LIMIT) -> bool:
        """Says whether the mover can force `goal`: 1 is a win, 0 a draw. Raises `Spent`."""
        mine, theirs, target = views_of(state)
        answer = self._known_answer(mine, target, goal, plies)
        return self._prove(mine, theirs, target, goal, plies) if answer is None else answer

    def _known_answer(self, mine: View, target: int, goal: int, plies: int) -> bool | None:
        return self._answers.get(_question(mine, target, goal, plies))

    def _prove(self, mine: View, theirs: View, target: int, goal: int, plies: int) -> bool:
        return self._achieves(mine, theirs, _packed(mine), _packed(theirs), target, goal, plies)

    def _rated(self, state: SuperState) -> list[int]:
        return rate_moves(self._network, self._majority, *views_of(state))

    def _is_known_to_achieve(self, state: SuperState, move: Move, goal: int) -> bool:
        after = state.play(move)
        if after.outcome:
            return result_for(state.turn, after) >= goal
        mine, _, target = views_of(after)
        return goal >= 0 and self._known_answer(mine, target, 1 - goal, NO_LIMIT) is False

    def _achieves(
        self,
        mine: View,
        theirs: View,
        my_key: int,
        their_key: int,
        target: int,
        goal: int,
        plies: int,
    ) -> bool:
        if not plies:
            return goal == 0
        worst, best = prospects(*large_board(mine), self._majority)
        if plies != NO_LIMIT:
            # A win that is certain may still not come within the limit.
            worst, best = min(worst, 0), max(best, 0)
        if not worst < goal <= best:
            return worst >= goal
        self.budget.spend()
        answers, left = self._answers, plies - (plies != NO_LIMIT)
        asked_of_them = (1 - goal) << _GOAL_SHIFT | left + 1
        answer, untried = False, []
        # First see whether any move is already known to do, which costs almost nothing.
        for rated in rate_moves(self._network, self._majority, mine, theirs, target):
            if rated & ENDS_GAME:
                if answer := rated >> SCORE_SHIFT >= goal:
                    break
                continue
            board, cell = BOARD_AND_CELL[rated & SQUARE]
            now_mine, now_theirs = PLAYS[mine[board]][cell]
            sent_to = cell if (now_mine if cell == board else mine[cell]) < WON else FREE
            key = their_key + (now_theirs - theirs[board] << _SHIFTS[board])
            refuted = answers.get(key | sent_to << _TARGET_SHIFT | asked_of_them)
            if refuted is None:
                untried.append((board, cell, now_mine, now_theirs, key, sent_to))
            elif answer := not refuted:
                break
        is_open_ended = plies == NO_LIMIT and not answer and len(untried) > 1
        if is_open_ended and (look := _plies_to_look_ahead(mine)):
            order = self._search.order(mine, theirs, target, look, self.budget)
            untried.sort(key=lambda move: order.index(move[:2]))
        for board, _, now_mine, now_theirs, key, sent_to in () if answer else untried:
            before = mine[board], theirs[board]
            mine[board], theirs[board] = now_mine, now_theirs
            my_new_key = my_key + (now_mine - before[0] << _SHIFTS[board])
            answer = not self._achieves(theirs, mine, key, my_new_key, sent_to, 1 - goal, left)
            mine[board], theirs[board] = before
            if answer:
                break
        if len(answers) >= ANSWERS_KEPT:
            answers.clear()
        answers[my_key | target << _TARGET_SHIFT | goal << _GOAL_SHIFT | plies + 1] = answer
        return answer


def _plies_to_look_ahead(view: View) -> int:
    """Says how deep to search for a move order, which pays most with many empty cells."""
    cells = sum([len(PLAYS[pattern]) for pattern in view if pattern < WON])
    return max(cells - CELLS_FOR_A_LOOK, 0) // 2


def _packed(view: View) -> int:
    return sum(pattern << shift for pattern, shift in zip(view, _SHIFTS, strict=True))


def _question(view: View, target: int, goal: int, plies: int) -> int:
    return _packed(view) | target << _TARGET_SHIFT | goal << _GOAL_SHIFT | plies + 1
