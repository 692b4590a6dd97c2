"""Finds where a rating lies among the ratings at which an engine's play has been measured."""

from collections.abc import Mapping
from itertools import pairwise
from typing import TypeVar

T = TypeVar("T")


def between(steps: Mapping[int, T], rating: int) -> tuple[T, T, float]:
    """Returns the steps below and above `rating`, and how far it is along, from 0 to 1."""
    low, high = next(pair for pair in pairwise(steps) if rating <= pair[1])
    return steps[low], steps[high], (rating - low) / (high - low)
