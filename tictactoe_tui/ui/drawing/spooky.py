"""Places the spooky marks of a Quantum board, each on the side of its box that faces its partner.

A mark's place depends only on the marks before it, so a new one moves no other.
"""

from __future__ import annotations

from collections import Counter
from functools import lru_cache
from itertools import product

from tictactoe_tui.games.quantum import Spooky

from .boxes import Grid
from .canvas import Area, Extent
from .cursor import spot_of

#: The two places of a mark, in the order of its boxes.
Places = tuple[Area, Area]

#: The sizes of a mark with its margins, largest first. Those of several rows have an outline.
_MARK_SIZES = ((11, 5), (6, 3), (4, 1), (2, 1))
#: What a place pays, in columns of distance, for each mark that it touches and for a bend.
_TOUCHING, _BEND = 5, 4


def mark_size(grid: Grid, settled: tuple[Spooky, ...]) -> Extent:
    """Returns the largest size at which the fullest box has room for one mark more."""
    fullest = max(Counter(box for mark in settled for box in mark.boxes).values(), default=0)
    rows, (_, _, width, height) = min(max(fullest // 3 + 1, 2), 3), grid.inside(1)
    return next((w, h) for w, h in _MARK_SIZES if 3 * w <= width and rows * h + (h > 1) <= height)


@lru_cache(maxsize=256)
def places_of(marks: tuple[Spooky, ...], grid: Grid, size: Extent) -> tuple[Places, ...]:
    """Returns the places of each mark. Half a move has the same box twice, and one place twice."""
    if not marks:
        return ()
    earlier, (one, other) = places_of(marks[:-1], grid, size), marks[-1].boxes
    taken = [place for places in earlier for place in places]
    here, there = _costs(one, other, grid, size, taken), _costs(other, one, grid, size, taken)
    if one == other:
        place = min(here, key=here.__getitem__)
        return (*earlier, (place, place))

    def cost(places: Places) -> float:
        a, b = places
        return here[a] + there[b] + _BEND * (a.x != b.x and a.y != b.y)

    return (*earlier, min(product(here, there), key=cost))


def _costs(
    box: int, partner: int, grid: Grid, size: Extent, taken: list[Area]
) -> dict[Area, float]:
    """Rates each free place in `box`, by its distance from the best and by what it touches."""
    (x, y, width, height), (dx, dy) = grid.inside(box), _way_out(box, partner)
    best_x, best_y = x + width * (1 + dx) / 2, y + height * (1 + dy) / 2
    return {
        slot: abs(slot.x + slot.width / 2 - best_x)
        + 2 * abs(slot.y + slot.height / 2 - best_y)
        + _TOUCHING * sum(_touch(slot, other) for other in taken)
        for slot in _slots(box, grid, size)
        if slot not in taken
    }


def _way_out(box: int, partner: int) -> tuple[float, float]:
    """Returns the direction in which a thread leaves `box`, from -1 to 1 across and down."""
    (column, row), (to_column, to_row) = spot_of(box), spot_of(partner)
    dx, dy = to_column - column, to_row - row
    # With a box in between, the thread goes by the gutter beside it.
    if abs(dx) == 2 and not dy:
        return dx / 2, -1 if row == 2 else 1
    if abs(dy) == 2 and not dx:
        return -1 if column == 2 else 1, dy / 2
    return max(-1, min(dx, 1)), max(-1, min(dy, 1))


def _slots(box: int, grid: Grid, size: Extent) -> list[Area]:
    (x, y, width, height), (mark_width, mark_height) = grid.inside(box), size
    # A mark with no margin of its own keeps one column clear of the label.
    margin = 1 if mark_width == 2 else (width - 3 * mark_width) // 5
    first, last = x + margin, x + width - mark_width - (margin if width > 9 else 0)
    spare = height - mark_height
    count = height if mark_height == 1 else min(height // mark_height, 3)
    rows = [spare * n // (count - 1) for n in range(count)]
    columns = (first, (first + last) // 2, last)
    return [Area(column, y + row, mark_width, mark_height) for row in rows for column in columns]


def _touch(a: Area, b: Area) -> bool:
    return abs(a.x - b.x) <= a.width and abs(a.y - b.y) <= a.height
