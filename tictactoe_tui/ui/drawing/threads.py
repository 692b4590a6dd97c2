"""Places the spooky marks of a Quantum board, and routes the curve, or thread, of each pair.

Curves are in Braille dots, two across and four down in each cell, which makes a dot about square.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import product
from math import hypot, inf
from typing import NamedTuple

from tictactoe_tui.games.grid import SQUARES
from tictactoe_tui.games.quantum import Spooky

from .boxes import box_area
from .canvas import Extent
from .cursor import Spot, spot_of

Dot = tuple[int, int]
Point = tuple[float, float]

#: How far the two ends of a curve may swing aside, as shares of a box's height.
_SWINGS = (0.16, -0.16, 0.4, -0.4, 0.7, -0.7, 1.05, -1.05, 1.5, -1.5, 2.1, -2.1)
#: The gentlest bends come first.
_BENDS = sorted(product(_SWINGS, _SWINGS), key=lambda bend: hypot(*bend))
#: What a curve pays for each cell that it crosses. Behind a mark, it would seem to end there.
_BEHIND_A_MARK = _OUTSIDE = 60
_OVER_A_LABEL, _OVER_A_PIECE, _ON_A_THREAD, _ON_A_BORDER = 24, 6, 2, 1
#: This is paid by the square of the swing, so that only a mark in the way is worth a wide detour.
_COST_OF_BENDING = 6


class Chip(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def cells(self) -> set[Spot]:
        return set(product(range(self.x, self.x + self.width), range(self.y, self.y + self.height)))

    @property
    def centre(self) -> Point:
        return 2 * self.x + self.width - 0.5, 4 * self.y + 2 * self.height - 0.5


class ThreadLayout(NamedTuple):
    #: A chip is the cells that show one mark. These are keyed by mark number and box.
    chips: dict[tuple[int, int], Chip]
    #: Each runs from the middle of one chip to that of the other, and is keyed by mark number.
    threads: dict[int, list[Dot]]


@lru_cache(maxsize=32)
def lay_out(
    spooky: tuple[Spooky, ...], pieces: tuple[int, ...], size: Extent, pending: Spooky | None
) -> ThreadLayout:
    """Places marks and threads. A `pending` pair moves no other, and may have one box twice."""
    settled = lay_out(spooky, pieces, size, None) if pending else ThreadLayout({}, {})
    chips, threads = settled.chips.copy(), settled.threads.copy()
    most_in_a_box = max(sum(box in mark.boxes for mark in spooky) for box in SQUARES)
    marks = (pending,) if pending else spooky
    threaded = {cell_of(dot) for dots in threads.values() for dot in dots}
    for mark in marks:
        for box in dict.fromkeys(mark.boxes):
            taken = [chip for (_, other), chip in chips.items() if other == box]
            free = [slot for slot in _slots(box, size, most_in_a_box + 1) if slot not in taken]
            ideal = _facing(box, mark.other_box(box), size)
            chips[mark.number, box] = min(free, key=partial(_cost_of_slot, ideal, taken, threaded))
    costs = dict(_fixed_costs(pieces, size))
    for dots in threads.values():
        _add_thread(costs, dots)
    for box in pending.boxes if pending else ():
        x, y, _, _ = box_area(box, size)
        costs |= {(x + 1 + n, y): _OVER_A_LABEL for n in range(len(" 1 pending "))}
    for chip in chips.values():
        costs |= dict.fromkeys(chip.cells, _BEHIND_A_MARK)
    for number, (low, high) in marks:
        if low != high:
            threads[number] = _route(chips[number, low], chips[number, high], costs, size)
            _add_thread(costs, threads[number])
    return ThreadLayout(chips, threads)


def cell_of(dot: Dot) -> Spot:
    return dot[0] >> 1, dot[1] >> 2


def braille_bit(dot: Dot) -> int:
    return ((1, 2, 4, 64), (8, 16, 32, 128))[dot[0] & 1][dot[1] & 3]


def _slots(box: int, size: Extent, wanted: int) -> list[Chip]:
    """Returns places in a box for at least `wanted` marks, as large as that allows."""
    x, y, width, height = box_area(box, size)
    x, y, width, height = x + 1, y + 1, width - 2, height - 2
    is_large = height >= 7 and 3 * (height // 3) >= min(wanted, 9)
    chip_width, chip_height = (6, 3) if is_large else (4, 1)
    across = max(chip_width, min((width - chip_width) // 2, width // 4 + 2))
    columns = [x + (width - chip_width) // 2 + n * across for n in (0, -1, 1)]
    rows: range | list[int] = range(y, y + height)
    if is_large:
        count = min(height // 3, 3)
        down = min((height - 3) // (count - 1), 4)
        rows = [y + (height - 3 - down * (count - 1)) // 2 + n * down for n in range(count)]
    return [Chip(column, row, chip_width, chip_height) for row in rows for column in columns]


def _facing(box: int, other: int, size: Extent) -> Point:
    """Returns the point in `box` that faces `other`, where a thread leaves without a tangle."""
    x, y, width, height = box_area(box, size)
    dx, dy = (b - a for a, b in zip(spot_of(box), spot_of(other), strict=True))
    length = hypot(dx, dy) or 1
    # Not so far that the thread between two neighbours would be too short to see.
    across = 0.5 if max(abs(dx), abs(dy)) > 1 or dy else 0.2
    return 2 * x + width * (1 + across * dx / length), 4 * y + height * (2 + 0.6 * dy / length) - 1


def _cost_of_slot(ideal: Point, taken: list[Chip], threaded: set[Spot], slot: Chip) -> float:
    """Rates a place for a mark by its distance from `ideal`, and by what it would touch.

    Marks that touch look like one, and a mark that lands on a thread seems to be its end.
    """
    touching = sum(
        abs(slot.x - other.x) <= slot.width and abs(slot.y - other.y) <= slot.height
        for other in taken
    )
    return _distance(slot.centre, ideal) + 4 * touching + 20 * (not threaded.isdisjoint(slot.cells))


def _distance(a: Point, b: Point) -> float:
    return hypot(a[0] - b[0], a[1] - b[1])


@lru_cache(maxsize=8)
def _fixed_costs(pieces: tuple[int, ...], size: Extent) -> dict[Spot, float]:
    costs: dict[Spot, float] = {}
    for box in SQUARES:
        x, y, width, height = box_area(box, size)
        for column, row in product(range(width), range(height)):
            if row in (0, height - 1) or column in (0, width - 1):
                is_name = pieces[box - 1] and row == height - 1 and column > width - 8
                is_label = is_name or (row == 0 and 0 < column < 4)
                costs[x + column, y + row] = _OVER_A_LABEL if is_label else _ON_A_BORDER
            elif pieces[box - 1] and abs(2 * column + 1 - width) <= 2 * height - 3:
                costs[x + column, y + row] = _OVER_A_PIECE
    return costs


def _add_thread(costs: dict[Spot, float], dots: list[Dot]) -> None:
    for cell in set(map(cell_of, dots)):
        costs[cell] = costs.get(cell, 0) + _ON_A_THREAD


def _route(start: Chip, end: Chip, costs: dict[Spot, float], size: Extent) -> list[Dot]:
    """Returns the cheapest of a few curves. They are tried roughly, and only the winner in full."""
    own, reach = start.cells | end.cells, 4 * size[1] / 3
    steps = round(_distance(start.centre, end.centre))
    best, least = _BENDS[0], inf
    for bend in _BENDS:
        cost = _COST_OF_BENDING * hypot(*bend) ** 2
        if cost >= least:
            break
        seen = set(own)
        for dot in _curve(start.centre, end.centre, bend, reach, steps):
            if cost >= least:
                break
            if (cell := cell_of(dot)) not in seen:
                seen.add(cell)
                is_inside = 0 <= cell[0] < size[0] and 0 <= cell[1] < size[1]
                cost += costs.get(cell, 0) if is_inside else _OUTSIDE
        if cost < least:
            best, least = bend, cost
    dots = dict.fromkeys(_curve(start.centre, end.centre, best, reach, 4 * steps))
    return _thinned([*dots])


def _curve(start: Point, end: Point, bend: Point, reach: float, steps: int) -> Iterator[Dot]:
    """Yields the dots of a cubic Bézier curve."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    length = hypot(dx, dy)
    aside_x, aside_y = -dy / length * reach, dx / length * reach
    for step in range(steps + 1):
        t = step / steps
        swing = 3 * t * (1 - t) * ((1 - t) * bend[0] + t * bend[1])
        yield round(start[0] + t * dx + swing * aside_x), round(start[1] + t * dy + swing * aside_y)


def _thinned(dots: list[Dot]) -> list[Dot]:
    """Removes the dot at the corner of each step of a curve, which would make it look ragged."""
    thin: list[Dot] = []
    for dot in dots:
        if len(thin) > 1 and max(abs(dot[0] - thin[-2][0]), abs(dot[1] - thin[-2][1])) == 1:
            thin.pop()
        thin.append(dot)
    return thin
