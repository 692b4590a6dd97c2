"""What the engines share: their interface, budgets, masks of squares, and the dial of ratings."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import inf
from random import Random
from time import perf_counter
from typing import Generic, NamedTuple, TypeVar

from tictactoe_tui.games import Move, Player, State
from tictactoe_tui.games.grid import LINES
from tictactoe_tui.levels import Strength

# A set of squares is a nine-bit mask. The engines number squares from 0, so square 1 is bit 0.


ALL = 0b111111111
LINE_MASKS = tuple(sum(1 << (square - 1) for square in line) for line in LINES)
MEMBERS = tuple(tuple(n for n in range(9) if mask >> n & 1) for mask in range(ALL + 1))
#: The first line within each mask, or 0.
LINE_IN = tuple(
    next((line for line in LINE_MASKS if mask & line == line), 0) for mask in range(ALL + 1)
)


# Budgets of time or of positions


class Spent(Exception):
    """The budget has run out."""


class Budget:
    def __init__(self, seconds: float = inf, positions: float = inf) -> None:
        self.deadline = perf_counter() + seconds
        self.positions_left = positions

    @property
    def seconds_left(self) -> float:
        return self.deadline - perf_counter()

    def spend(self) -> None:
        """Count one position whose moves are rated. Raises `Spent`."""
        self.positions_left -= 1
        if self.positions_left < 0 or perf_counter() > self.deadline:
            raise Spent


def check_clock(deadline: float) -> None:
    if perf_counter() > deadline:
        raise Spent


class Effort(NamedTuple):
    """Says how hard to look at a position: by default for a count of positions, and not a time."""

    seconds: float | None = None

    def budget(self, work: int, share: float) -> Budget:
        """Allows `work` positions or, if there is a time limit, that `share` of its seconds."""
        return Budget(positions=work) if self.seconds is None else Budget(self.seconds * share)


# Where a rating lies among those that were measured


T = TypeVar("T")


def between(steps: Mapping[int, T], rating: int) -> tuple[T, T, float]:
    """Returns the steps below and above `rating`, and how far it is along, from 0 to 1."""
    low, high = next(pair for pair in pairwise(steps) if rating <= pair[1])
    return steps[low], steps[high], (rating - low) / (high - low)


# The interface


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
    def glance(self, state: S) -> dict[Move, float]:
        """Scores every legal move, with little work and the same way on any machine."""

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
