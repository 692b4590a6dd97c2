"""The 3×3 grid that every variant is built from, numbered 1 to 9 in reading order."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")

SQUARES = (1, 2, 3, 4, 5, 6, 7, 8, 9)
CENTRE = 5

SQUARE_NAMES = {
    1: "top-left",
    2: "top-middle",
    3: "top-right",
    4: "middle-left",
    5: "centre",
    6: "middle-right",
    7: "bottom-left",
    8: "bottom-middle",
    9: "bottom-right",
}

LINE_NAMES = {
    (1, 2, 3): "top row",
    (4, 5, 6): "middle row",
    (7, 8, 9): "bottom row",
    (1, 4, 7): "left column",
    (2, 5, 8): "middle column",
    (3, 6, 9): "right column",
    (1, 5, 9): "falling diagonal",
    (3, 5, 7): "rising diagonal",
}
LINES = tuple(LINE_NAMES)

# The rotations and reflections: square n goes to symmetry[n - 1].
SYMMETRIES = (
    (1, 2, 3, 4, 5, 6, 7, 8, 9),
    (3, 6, 9, 2, 5, 8, 1, 4, 7),
    (9, 8, 7, 6, 5, 4, 3, 2, 1),
    (7, 4, 1, 8, 5, 2, 9, 6, 3),
    (3, 2, 1, 6, 5, 4, 9, 8, 7),
    (7, 8, 9, 4, 5, 6, 1, 2, 3),
    (1, 4, 7, 2, 5, 8, 3, 6, 9),
    (9, 6, 3, 8, 5, 2, 7, 4, 1),
)


def lines_of(grid: Sequence[object], owner: object) -> list[tuple[int, int, int]]:
    """The lines whose three squares all belong to `owner`."""
    return [(a, b, c) for a, b, c in LINES if grid[a - 1] is grid[b - 1] is grid[c - 1] is owner]


def with_square(grid: tuple[T, ...], square: int, value: T) -> tuple[T, ...]:
    return (*grid[: square - 1], value, *grid[square:])
