"""The arrows move the cursor over whichever spots are allowed."""

from collections.abc import Collection
from typing import NamedTuple

Spot = tuple[int, int]


class Cursor(NamedTuple):
    #: Column and row, from 0, over the whole board.
    spot: Spot
    #: Half a move: the first box of a pair, or the board whose digit was typed.
    picked: int | None = None


def spot_of(square: int) -> Spot:
    return (square - 1) % 3, (square - 1) // 3


def square_at(spot: Spot) -> int:
    return spot[1] * 3 + spot[0] + 1


def nearest(spot: Spot, spots: Collection[Spot]) -> Spot:
    return min(spots, key=lambda s: ((s[0] - spot[0]) ** 2 + (s[1] - spot[1]) ** 2, s))


def nearest_square(previous: Cursor | None, squares: Collection[int]) -> Cursor:
    """Returns a cursor on the one of `squares` nearest to `previous`, or to the centre."""
    return Cursor(nearest(previous.spot if previous else (1, 1), [*map(spot_of, squares)]))


def step(spot: Spot, dx: int, dy: int, spots: Collection[Spot]) -> Spot:
    """Returns the next spot in a direction: straight on if possible, and the same one at the edge.

    Spots that rows and columns alone never lead to are taken on the way, so none is stranded.
    """
    columns, rows = {spot[0]}, {spot[1]}
    for _ in range(4):
        rows |= {y for x, y in spots if x in columns}
        columns |= {x for x, y in spots if y in rows}

    def ahead(other: Spot) -> int:
        return (other[0] - spot[0]) * dx + (other[1] - spot[1]) * dy

    def sideways(other: Spot) -> int:
        return abs((other[0] - spot[0]) * dy + (other[1] - spot[1]) * dx)

    onward = [other for other in spots if ahead(other) > 0]
    preferred = [other for other in onward if not sideways(other) or other[0] not in columns]
    return min(preferred or onward or [spot], key=lambda s: (ahead(s), sideways(s), s))
