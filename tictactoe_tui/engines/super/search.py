"""The fast search: alpha-beta that spends its depth on the moves the network likes.

It cuts corners, so it proves nothing. `prover` does that.
"""

from __future__ import annotations

import time
from collections.abc import Iterator
from dataclasses import dataclass
from math import inf

from tictactoe_tui.games.super import SuperState

from .network import Network
from .patterns import PLAYS, WON
from .position import BOARD_AND_CELL, ENDS_GAME, FREE, SCORE_SHIFT, SQUARE, WIN, View, rate_moves, views_of

P = dict(ply=1000, below=1.0, above=0.0, late=0, step=1000, window=0, cap=3000, many=0)
_INFINITY = 2 * WIN
_TABLE_LIMIT = 60_000
_DEEPEST = 200


class Spent(Exception):
    """The budget has run out."""


@dataclass
class Budget:
    """Counts the positions whose moves are rated."""

    deadline: float = inf
    positions: float = inf

    @staticmethod
    def of_seconds(seconds: float) -> Budget:
        return Budget(time.perf_counter() + seconds)

    def spend(self) -> None:
        self.positions -= 1
        if self.positions < 0 or time.perf_counter() > self.deadline:
            raise Spent


class _Node:
    __slots__ = ("depth", "high", "low", "moves")

    def __init__(self, moves: list[int]) -> None:
        self.moves = moves
        self.depth, self.low, self.high = -1, -_INFINITY, _INFINITY


class Search:
    def __init__(self, network, majority, P=P):
        self._network, self._majority = network, majority
        self._table = {}
        self.P = P
        self.ply, self.below, self.above, self.late, self.cap = P["ply"], P["below"], P["above"], P["late"], P["cap"]
        self.many = P["many"]

    def best(self, state, budget, bonuses=None):
        mine, theirs, target = views_of(state)
        self._budget = budget
        moves = rate_moves(self._network, self._majority, mine, theirs, target)
        if len(moves) == 1: return moves[0]
        root = self._table[hash((*mine, target))] = _Node(moves)
        score = moves[0] >> SCORE_SHIFT
        try:
            for depth in range(self.ply, 60 * self.ply, self.P["step"]):
                w = self.P["window"]
                self.reached = depth
                if w:
                    a, b = score - w, score + w
                    while True:
                        score = self._search(mine, theirs, target, depth, a, b)
                        w *= 2
                        if score <= a: a = score - w
                        elif score >= b: b = score + w
                        else: break
                else:
                    score = self._search(mine, theirs, target, depth, -_INFINITY, _INFINITY)
                if abs(score) > WIN // 2: break
        except Spent:
            pass
        return moves[0]

    def _search(self, mine: View, theirs: View, target: int, depth: int, alpha: int, beta: int) -> int:
        key = hash((*mine, target))
        node = self._table.get(key)
        if node is None:
            self._budget.spend()
            node = self._table[key] = _Node(rate_moves(self._network, self._majority, mine, theirs, target))
        elif node.depth >= depth:
            if node.low >= beta or node.low == node.high:
                return node.low
            if node.high <= alpha:
                return node.high
        moves, best, floor = node.moves, -_INFINITY, alpha
        below, above = self.below, self.above
        allowance = depth - self.ply - (self.many if len(moves) > 9 else 0)
        for index, rated in enumerate(moves):
            score = rated >> SCORE_SHIFT
            if allowance > 0 and not rated & ENDS_GAME:
                left = allowance
                if index:
                    if score < floor:
                        left -= min((floor - score) * below, self.cap + allowance // 2)
                    left -= self.late * (index > 1)
                if score > beta:
                    left -= min((score - beta) * above, self.cap + allowance // 2)
                if left > 0:
                    board, cell = BOARD_AND_CELL[rated & SQUARE]
                    old_mine, old_theirs = mine[board], theirs[board]
                    mine[board], theirs[board] = PLAYS[old_mine][cell]
                    sent = cell if mine[cell] < WON else FREE
                    if index:
                        score = -self._search(theirs, mine, sent, left, -floor - 1, -floor)
                        if score > floor and (left < allowance or score < beta):
                            score = -self._search(theirs, mine, sent, allowance, -beta, -floor)
                    else:
                        score = -self._search(theirs, mine, sent, left, -beta, -floor)
                    mine[board], theirs[board] = old_mine, old_theirs
            if score > best:
                best = score
                if score > floor:
                    floor = score
                    if index:
                        moves.insert(0, moves.pop(index))
                    if score >= beta:
                        break
        node.depth = depth
        node.low = best if best > alpha else -_INFINITY
        node.high = best if best < beta else _INFINITY
        return best
