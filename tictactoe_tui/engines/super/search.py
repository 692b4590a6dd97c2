"""The fast search is an alpha-beta that spends its depth on the moves that the network likes.

Depth is counted in points of score. Every ply costs `PLY`, and a move that looks worse than the
best so far also pays for the gap, so a poor move is dropped early and a close one is followed far.
That cuts corners, so it proves nothing. `prover` does that.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from tictactoe_tui.games import Move
from tictactoe_tui.games.super import SuperState

from ..base import LINE_LENGTH, Budget, Spent
from .network import SCORE_SCALE, Network
from .patterns import PLAYS, WON
from .position import (
    BOARD_AND_CELL,
    ENDS_GAME,
    FREE,
    SCORE_SHIFT,
    SQUARE,
    WIN,
    View,
    move_of,
    rate_moves,
    views_of,
)

PLY = SCORE_SCALE // 20
#: However bad a move looks, it loses no more than this and half its depth. So all get a turn.
MOST_LOST = 3 * PLY
INFINITY = 2 * WIN
DEEPEST = 60 * PLY
#: What a move loses for each that was tried before it, and how many of those count.
LATENESS, LATE_MOVES = PLY // 4, 6
_LOST_BY_INDEX = tuple(LATENESS * min(index, LATE_MOVES) for index in range(81))
_SHORTEST_LINE = 3
#: Positions in each of the table's two halves. It bounds the memory of a long search.
TABLE_HALF = 25_000


def _reduced(depth: int, shortfall: int) -> int:
    return depth - min(shortfall, MOST_LOST + depth // 2) if shortfall > 0 else depth


class Comparison(NamedTuple):
    depth: int
    best: Move
    best_score: int
    played_score: int


class _Node:
    """A node holds a position's moves, the latest best first, and the bounds found at `depth`."""

    __slots__ = ("depth", "high", "low", "moves")

    def __init__(self, moves: list[int]) -> None:
        self.moves = moves
        self.depth, self.low, self.high = -1, -INFINITY, INFINITY


class Search:
    """A search keeps its table of positions from one move of a game to the next."""

    def __init__(self, network: Network, majority: bool) -> None:
        self._network, self._majority = network, majority
        self._budget = Budget()
        self._table: dict[int, _Node] = {}
        self._older_table: dict[int, _Node] = {}

    def best_move(self, state: SuperState, budget: Budget, bonuses: Mapping[Move, int]) -> Move:
        """Returns the best of the moves in `bonuses`, with each bonus added to its score."""
        mine, theirs, moves = self._start(state, budget)
        choices = [(rated, bonuses[move]) for rated in moves if (move := move_of(rated)) in bonuses]
        choices.sort(key=lambda choice: (choice[0] >> SCORE_SHIFT) + choice[1], reverse=True)
        with suppress(Spent):
            for depth in self._depths() if len(choices) > 1 else ():
                best = -INFINITY
                for index, (rated, bonus) in enumerate(choices):
                    floor = best - bonus
                    left = _reduced(depth, floor - (rated >> SCORE_SHIFT))
                    if index and self._after(mine, theirs, rated, left, floor, floor + 1) <= floor:
                        continue
                    score = self._after(mine, theirs, rated, depth, floor, INFINITY)
                    if score > floor:
                        best = score + bonus
                        choices.insert(0, choices.pop(index))
                if abs(best) > WIN // 2:
                    break
        return move_of(choices[0][0])

    def impressions(self, state: SuperState) -> dict[Move, int]:
        """Returns the network's own score for every move, with no search."""
        moves = rate_moves(self._network, self._majority, *views_of(state))
        return {move_of(rated): rated >> SCORE_SHIFT for rated in moves}

    def scores(
        self, state: SuperState, budget: Budget, among: Collection[Move] = ()
    ) -> dict[Move, int]:
        """Returns a score for every move, or for those `among`, all from the same depth."""
        mine, theirs, moves = self._start(state, budget)
        moves = [rated for rated in moves if not among or move_of(rated) in among]
        scores = [rated >> SCORE_SHIFT for rated in moves]
        with suppress(Spent):
            for depth in self._depths():
                scores = [self._after(mine, theirs, m, depth, -INFINITY, INFINITY) for m in moves]
        return dict(zip(map(move_of, moves), scores, strict=True))

    def compare(
        self, state: SuperState, played: Move, budget: Budget, after: Comparison | None = None
    ) -> list[Comparison]:
        """Compares `played` with the best move, once for each round that there is time for.

        It carries on `after` an earlier round, or else starts with the network's first impression.
        """
        mine, theirs, moves = self._start(state, budget, is_new_move=after is None)
        own = next(rated for rated in moves if move_of(rated) == played)
        others = sorted(
            (m for m in moves if m != own), key=lambda m: after is None or move_of(m) != after.best
        )
        first = Comparison(0, move_of(moves[0]), moves[0] >> SCORE_SHIFT, own >> SCORE_SHIFT)
        rounds = [] if after else [first]
        with suppress(Spent):
            for depth in self._depths(after.depth if after else 0):
                best, most = own, self._after(mine, theirs, own, depth, -INFINITY, INFINITY)
                played_score = most
                for index, rated in enumerate(others):
                    left = _reduced(depth, most - (rated >> SCORE_SHIFT)) if index else depth
                    if self._after(mine, theirs, rated, left, most, most + 1) <= most:
                        continue
                    if (score := self._after(mine, theirs, rated, depth, most, INFINITY)) > most:
                        best, most = rated, score
                        others.insert(0, others.pop(index))
                rounds.append(Comparison(depth, move_of(best), most, played_score))
        return rounds

    def order(
        self, mine: View, theirs: View, target: int, plies: int, budget: Budget
    ) -> list[tuple[int, int]]:
        """Lists each move's board and cell, best first by a search of `plies`. Raises `Spent`."""
        self._budget = budget
        for depth in range(2, plies + 2, 2):
            self._search(mine, theirs, target, depth * PLY, -INFINITY, INFINITY)
        key = hash((*mine, target))
        node = self._table.get(key) or self._node(key, mine, theirs, target)
        return [BOARD_AND_CELL[rated & SQUARE] for rated in node.moves]

    def line(self, state: SuperState, move: Move) -> tuple[Move, ...]:
        """Returns the search's line from `move`. The network alone extends one that is short."""
        line = [move]
        while len(line) < LINE_LENGTH and not (state := state.play(line[-1])).outcome:
            mine, theirs, target = views_of(state)
            if (rated := self._latest_best(mine, target)) is not None:
                line.append(move_of(rated))
            elif len(line) < _SHORTEST_LINE:
                line.append(
                    move_of(rate_moves(self._network, self._majority, mine, theirs, target)[0])
                )
            else:
                break
        return tuple(line)

    def _latest_best(self, mine: View, target: int) -> int | None:
        key = hash((*mine, target))
        node = self._table.get(key) or self._older_table.get(key)
        return node.moves[0] if node else None

    def _age_table(self) -> None:
        self._table, self._older_table = {}, self._table

    def _start(
        self, state: SuperState, budget: Budget, is_new_move: bool = True
    ) -> tuple[View, View, list[int]]:
        self._budget = budget
        if is_new_move:
            self._age_table()
        mine, theirs, target = views_of(state)
        return mine, theirs, rate_moves(self._network, self._majority, mine, theirs, target)

    def _depths(self, reached: int = 0) -> Iterator[int]:
        for depth in range(reached + PLY, DEEPEST, PLY):
            # Rounds that meet no new position spend nothing, and must still heed the clock.
            self._budget.spend()
            yield depth

    def _after(
        self, mine: View, theirs: View, rated: int, depth: int, alpha: int, beta: int
    ) -> int:
        """Returns the mover's score for a move."""
        if depth <= 0 or rated & ENDS_GAME:
            return rated >> SCORE_SHIFT
        board, cell = BOARD_AND_CELL[rated & SQUARE]
        before = mine[board], theirs[board]
        mine[board], theirs[board] = PLAYS[before[0]][cell]
        score = -self._search(
            theirs, mine, cell if mine[cell] < WON else FREE, depth, -beta, -alpha
        )
        mine[board], theirs[board] = before
        return score

    def _node(self, key: int, mine: View, theirs: View, target: int) -> _Node:
        node = self._older_table.get(key)
        if node is None:
            self._budget.spend()
            node = _Node(rate_moves(self._network, self._majority, mine, theirs, target))
        if len(self._table) >= TABLE_HALF:
            self._age_table()
        self._table[key] = node
        return node

    def _search(
        self, mine: View, theirs: View, target: int, depth: int, alpha: int, beta: int
    ) -> int:
        key = hash((*mine, target))
        node = self._table.get(key) or self._node(key, mine, theirs, target)
        if node.depth >= depth:
            if node.low >= beta or node.low == node.high:
                return node.low
            if node.high <= alpha:
                return node.high
        moves, best, floor = node.moves, -INFINITY, alpha
        below = depth - PLY
        for index, rated in enumerate(moves):
            score = rated >> SCORE_SHIFT
            if below > 0 and not index:
                score = self._after(mine, theirs, rated, below, floor, beta)
            elif below > 0 and (left := _reduced(below, floor - score) - _LOST_BY_INDEX[index]) > 0:
                # First only ask whether it is better. Most are not, and that is quicker to show.
                score = self._after(mine, theirs, rated, left, floor, floor + 1)
                if score > floor and (left < below or score < beta):
                    score = self._after(mine, theirs, rated, below, floor, beta)
            if score > best:
                best = score
                if score > floor:
                    floor = score
                    if index:
                        moves.insert(0, moves.pop(index))
                    if score >= beta:
                        break
        node.depth = depth
        node.low = best if best > alpha else -INFINITY
        node.high = best if best < beta else INFINITY
        return best
