"""What every engine offers. By default it answers from `solve`, so a solved game needs no more."""

from __future__ import annotations

from abc import ABC, abstractmethod
from itertools import count
from random import Random
from typing import ClassVar, Generic, NamedTuple, TypeVar

from tictactoe_tui.games import Move, Player, State

S = TypeVar("S", bound=State)

#: Among equal moves, wins and losses this many turns away are told from later ones.
_NEAR_TURNS = (0, 1, 2, 3)


class Verdict(NamedTuple):
    move: Move
    #: The expected result for the mover, from -1 to 1.
    score: float
    proven: bool


def result_for(player: Player, finished: State) -> int:
    assert finished.outcome is not None
    winner = finished.outcome.winner
    return 0 if winner is None else 1 if winner is player else -1


class Engine(ABC, Generic[S]):
    #: How many turns ahead each level below master sees.
    sight: ClassVar[dict[str, int]]

    @abstractmethod
    def solve(self, state: S, turns: int | None = None) -> int:
        """1, 0 or -1: the mover's result with best play, in a game that is not over.

        With `turns`, 0 also stands for a game that is still undecided after that many.
        A collapse belongs to the turn that closed the loop.
        """

    def solve_move(self, state: S, move: Move, turns: int | None = None) -> int:
        after = state.play(move)
        if after.outcome:
            return result_for(state.turn, after)
        if after.turn is state.turn:
            return self.solve(after, turns)
        return -self.solve(after, None if turns is None else max(turns - 1, 0))

    def turns_left(self, state: S) -> int:
        """How long the loser can hold out. The game must be over, or a forced win for one side."""
        return -1 if state.outcome else next(n for n in count() if self.solve(state, n))

    def analyse(self, state: S, seconds: float) -> list[Verdict]:
        """Every legal move, best first."""
        ranks = {move: self._rank(state, move) for move in state.legal_moves()}
        moves = sorted(ranks, key=ranks.__getitem__, reverse=True)
        return [Verdict(move, float(ranks[move][0]), True) for move in moves]

    def choose(self, state: S, level: str, rng: Random) -> Move:
        if level in self.sight:
            seen = {
                move: self._rank(state, move, self.sight[level]) for move in state.legal_moves()
            }
            return rng.choice(_best(seen))
        return rng.choice(self._trickiest(state)[1])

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
