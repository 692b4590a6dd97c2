"""Every engine offers this interface."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from math import inf
from random import Random
from typing import Generic, NamedTuple, TypeVar

from tictactoe_tui.games import Move, Player, State
from tictactoe_tui.levels import Strength

from .budget import Effort

S = TypeVar("S", bound=State)
#: The most moves in the line of a verdict on a Super move.
LINE_LENGTH = 7


class Verdict(NamedTuple):
    move: Move
    #: The expected result for the mover, from -1 to 1.
    score: float
    proven: bool
    #: The moves to expect, starting with this one.
    line: tuple[Move, ...] = ()


class Judgement(NamedTuple):
    """A judgement compares the move that was played with the best one."""

    played: Verdict
    #: This is the played move's verdict too, if no move is better.
    best: Verdict
    #: False where every legal move was as good as any other.
    mattered: bool
    #: Whether the gap between the two is exact.
    proven: bool


def result_for(player: Player, finished: State) -> int:
    assert finished.outcome is not None
    winner = finished.outcome.winner
    return 0 if winner is None else 1 if winner is player else -1


class Engine(ABC, Generic[S]):
    @abstractmethod
    def solve(self, state: S, turns: int | None = None) -> int:
        """Returns 1, 0 or -1: the mover's result with best play, in a game that is not over.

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

    @abstractmethod
    def analyse(self, state: S, seconds: float) -> list[Verdict]:
        """Returns a verdict on every legal move, best first."""

    @abstractmethod
    def judge(self, state: S, move: Move, effort: Effort) -> Judgement: ...

    def prove_ending(
        self, states: Sequence[S], moves: Sequence[Move], effort: Effort
    ) -> list[Judgement]:
        """Judges as many of a game's last moves as it can prove, and returns them in order."""
        return []

    @abstractmethod
    def choose(self, state: S, level: Strength, rng: Random, seconds: float = inf) -> Move:
        """Chooses a move at that strength, or below it if `seconds` is too short."""
