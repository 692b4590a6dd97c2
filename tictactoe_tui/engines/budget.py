"""Limits a search by the clock, or by a count of positions."""

from __future__ import annotations

from math import inf
from time import perf_counter
from typing import NamedTuple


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
