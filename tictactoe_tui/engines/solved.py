"""Analysis and levels for a game that `solve` answers quickly in every position."""

from __future__ import annotations

from math import inf
from random import Random
from typing import ClassVar

from tictactoe_tui.games import Move
from tictactoe_tui.levels import Level

from .base import Engine, S, Verdict

#: Among equal moves, wins and losses this many turns away are told from later ones.
_NEAR_TURNS = (0, 1, 2, 3)
#: Short of time, master first gives up setting traps, and then every level looks less far.
_SECONDS_FOR_TRAPS, _SECONDS_TO_SOLVE, _TURNS_IN_A_HURRY = 0.5, 0.1, 2


class SolvedEngine(Engine[S]):
    #: How many turns ahead each level below master sees.
    turns_seen: ClassVar[dict[Level, int]]

    def analyse(self, state: S, seconds: float) -> list[Verdict]:
        ranks = {move: self._rank(state, move) for move in state.legal_moves()}
        moves = sorted(ranks, key=ranks.__getitem__, reverse=True)
        return [Verdict(move, float(ranks[move][0]), True) for move in moves]

    def choose(self, state: S, level: Level, rng: Random, seconds: float = inf) -> Move:
        if level is Level.MASTER and seconds >= _SECONDS_FOR_TRAPS:
            return rng.choice(self._trickiest(state)[1])
        turns = None if level is Level.MASTER else self.turns_seen[level]
        if seconds < _SECONDS_TO_SOLVE:
            turns = min(turns or _TURNS_IN_A_HURRY, _TURNS_IN_A_HURRY)
        return rng.choice(_best({m: self._rank(state, m, turns) for m in state.legal_moves()}))

    def traps(self, state: S) -> int:
        """How many of the mover's moves give up value."""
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
        """The best moves that leave the opponent most ways to go wrong, and how many that is."""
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


def _best(ranks: dict[Move, tuple[int, ...]]) -> list[Move]:
    top = max(ranks.values())
    return [move for move, rank in ranks.items() if rank == top]
