"""Provides analysis and levels for a game that `solve` answers quickly in every position."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, lru_cache
from math import inf
from random import Random
from typing import ClassVar

from tictactoe_tui.games import Move
from tictactoe_tui.games.classic import ClassicState
from tictactoe_tui.levels import SCALES, Strength

from .base import Effort, Engine, Judgement, S, Verdict, between, result_for

#: Among equal moves, wins and losses this many turns away are told from later ones.
_NEAR_TURNS = (0, 1, 2, 3)
#: Short of time, master first gives up setting traps, and then every level looks less far.
_SECONDS_FOR_TRAPS, _SECONDS_TO_SOLVE, _TURNS_IN_A_HURRY = 0.5, 0.1, 2
#: The longest game has nine marks and four collapses, so a line this long reaches the end.
_WHOLE_LINE = 13


class SolvedEngine(Engine[S]):
    #: How many turns ahead it sees at each rating, where None is to the end of the game.
    #: Between two of them, each move is drawn by lot from one or the other.
    turns_seen: ClassVar[dict[int, int | None]]

    def __init__(self) -> None:
        # The coach judges several moves of one position.
        self._ranked = lru_cache(maxsize=1)(self._rank_moves)

    def analyse(self, state: S, seconds: float) -> list[Verdict]:
        ranked = self._ranked(state)
        best = ranked[0][1]
        return [
            self._verdict(state, move, value, _length_of_line(place, value == best))
            for place, (move, value) in enumerate(ranked)
        ]

    def glance(self, state: S) -> dict[Move, float]:
        return dict(self._ranked(state))

    def judge(self, state: S, move: Move, effort: Effort) -> Judgement:
        ranked = self._ranked(state)
        (best, most), value = ranked[0], dict(ranked)[move]
        played = self._verdict(state, move, value, _WHOLE_LINE if value < most else 1)
        better = self._verdict(state, best, most, _WHOLE_LINE) if value < most else played
        return Judgement(played, better, most > ranked[-1][1], proven=True)

    def natural_first(self, state: S) -> Sequence[Move]:
        """Orders the legal moves, so that of equal ones the easiest to explain is chosen."""
        return state.legal_moves()

    def _rank_moves(self, state: S) -> list[tuple[Move, int]]:
        ranks = {move: self._rank(state, move) for move in self.natural_first(state)}
        return [
            (move, ranks[move][0]) for move in sorted(ranks, key=ranks.__getitem__, reverse=True)
        ]

    def _verdict(self, state: S, move: Move, value: int, length: int) -> Verdict:
        """Returns the verdict on `move`, with a line of up to `length` moves of best play."""
        line, mover = [move], state.turn
        while len(line) < length and not (state := state.play(line[-1])).outcome:
            line.append(self._keeping(state, value if state.turn is mover else -value))
        return Verdict(move, float(value), True, tuple(line))

    def _keeping(self, state: S, value: int) -> Move:
        """Returns a move that keeps `value`: a quick win if there is one, or else no quick loss."""
        moves = self.natural_first(state)
        if value < 0:
            return next((m for m in moves if self.solve_move(state, m, 2) == 0), moves[0])
        quick = (
            m for turns in (1, 3) for m in moves if value and self.solve_move(state, m, turns) > 0
        )
        return next(quick, None) or next(m for m in moves if not self.falls_short(state, m, value))

    def choose(self, state: S, level: Strength, rng: Random, seconds: float = inf) -> Move:
        low, high, share = between(self.turns_seen, SCALES[state.variant].rating_of(level))
        turns = high if share == 1 or (share and rng.random() < share) else low
        if turns == 0:
            return rng.choice(state.legal_moves())
        if turns is None and seconds >= _SECONDS_FOR_TRAPS:
            return rng.choice(self._trickiest(state)[1])
        if seconds < _SECONDS_TO_SOLVE and (turns is None or turns > _TURNS_IN_A_HURRY):
            turns = _TURNS_IN_A_HURRY
        return rng.choice(_best({m: self._rank(state, m, turns) for m in state.legal_moves()}))

    def traps(self, state: S) -> int:
        """Counts the mover's moves that lead to a worse result than their best."""
        value = self.solve(state)
        if value < 0:
            return 0
        return sum(self.falls_short(state, move, value) for move in state.legal_moves())

    def falls_short(self, state: S, move: Move, value: int) -> bool:
        return self.solve_move(state, move) < value

    def _rank(self, state: S, move: Move, turns: int | None = None) -> tuple[int, ...]:
        """Sorts by result, then a quick win ahead of a slow one and a slow loss first."""
        value = self.solve_move(state, move, turns)
        near = (n for n in _NEAR_TURNS if value and (turns is None or n < turns))
        return value, *(self.solve_move(state, move, n) for n in near)

    def _trickiest(self, state: S) -> tuple[int, list[Move]]:
        """Returns the most ways to go wrong that a best move leaves, and the moves that do so."""
        ranks = {move: self._rank(state, move) for move in state.legal_moves()}
        value = max(ranks.values())[0]
        if value > 0:
            return 0, _best(ranks)
        ways = {
            move: (self._ways_to_go_wrong(state, move), *rank)
            for move, rank in ranks.items()
            if rank[0] == value
        }
        return max(ways.values())[0], _best(ways)

    def _ways_to_go_wrong(self, state: S, move: Move) -> int:
        after = state.play(move)
        if after.outcome:
            return 0
        return self._trickiest(after)[0] if after.turn is state.turn else self.traps(after)


def _length_of_line(place: int, is_best: bool) -> int:
    """Keeps the lines of lesser moves short, since each move of a line takes a search."""
    return _WHOLE_LINE if place < 3 else 3 if is_best else 2


def _best(ranks: dict[Move, tuple[int, ...]]) -> list[Move]:
    top = max(ranks.values())
    return [move for move, rank in ranks.items() if rank == top]


class ClassicEngine(SolvedEngine[ClassicState]):
    turns_seen: ClassVar[dict[int, int | None]] = dict(
        zip(SCALES["classic"].levels, (1, 2, 3, 4, None), strict=True)
    )

    def solve(self, state: ClassicState, turns: int | None = None) -> int:
        empty = state.cells.count(None)
        return _value(state, empty if turns is None else min(turns, empty))


@cache
def _value(state: ClassicState, turns: int) -> int:
    if state.outcome:
        return result_for(state.turn, state)
    if not turns:
        return 0
    return max(-_value(state.play(move), turns - 1) for move in state.legal_moves())
