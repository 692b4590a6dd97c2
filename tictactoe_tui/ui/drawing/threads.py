"""Places the spooky marks of a Quantum board, and routes the thread that joins each pair.

A mark's place depends only on the marks before it, so a new one moves no other.

A thread never covers a label, a classic piece or a mark, and never runs up against the side of
a mark that is not its own. It shares a cell with another only to cross it at right angles, away
from the ends and bends of both. Where no such way is left, there is no thread.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from itertools import product
from math import inf

from tictactoe_tui.games.grid import SQUARES
from tictactoe_tui.games.quantum import Spooky

from .boxes import Grid
from .canvas import Area, Extent
from .scene import Spot, spot_of

# Marks, each on the side of its box that faces its partner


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


# Threads


#: The cells of a thread in order, with one cell of its mark before them and one after.
Thread = tuple[Spot, ...]
#: A cell, and whether a thread passes it going up or down.
_Step = tuple[int, int, bool]

#: What a thread pays for a cell, in columns of length. A row is as long as two columns.
_IN_ANOTHER_BOX, _ALONG_A_FRAME, _BY_A_MARK, _CROSSING = 3, 9, 2, 6


@lru_cache(maxsize=256)
def threads_of(
    marks: tuple[Places, ...], wanted: frozenset[int], closed: tuple[Area, ...], grid: Grid
) -> tuple[Thread, ...]:
    """Returns a thread for each mark, which is empty unless its index is `wanted` and it fits.

    None enters the `closed` areas.

    Each mark is added to the routes of those before it, so that a new one disturbs few others.
    """
    if not marks:
        return ()
    earlier = threads_of(marks[:-1], wanted - {len(marks) - 1}, closed, grid)
    in_the_way = {cell for place in marks[-1] for cell in _with_sides(place)}
    kept = [thread if in_the_way.isdisjoint(thread) else () for thread in earlier]
    order = sorted(wanted)
    best = _Router(marks, closed, grid).complete([*kept, ()], order)
    # Those that were shut in get first pick.
    for _ in range(2):
        if not (missing := [n for n in order if not best[n]]):
            break
        order = [*missing, *(n for n in order if best[n])]
        again = _Router(marks, closed, grid).complete([()] * len(marks), order)
        best = min(again, best, key=lambda threads: threads.count(()))
    return best


def _with_sides(place: Area) -> Iterator[Spot]:
    return place._replace(x=place.x - 1, width=place.width + 2).cells()


def _ends(place: Area) -> dict[_Step, Spot]:
    """Returns the steps by which a thread can leave a mark, each with the mark's cell behind it."""
    x, y, width, height = place
    column, right, bottom = x + (width - 1) // 2, x + width - 1, y + height - 1
    row = y + height // 2
    return {
        (x - 1, row, False): (x, row),
        (right + 1, row, False): (right, row),
        (column, y - 1, True): (column, y),
        (column, bottom + 1, True): (column, bottom),
    }


@lru_cache(maxsize=4)
def _ground(grid: Grid) -> tuple[dict[Spot, int], dict[_Step, float]]:
    """Returns the box that each cell is in, or 0 in a gutter, and the costs of the frames."""
    box_at = dict.fromkeys(Area(0, 0, *grid.size).cells(), 0)
    costs: dict[_Step, float] = {}
    for box in SQUARES:
        x, y, width, height = area = grid.area(box)
        box_at |= dict.fromkeys(area.cells(), box)
        sides = product((x, x + width - 1), range(y, y + height), [True])
        rims = product(range(x, x + width), (y, y + height - 1) * grid.has_rims, [False])
        costs |= dict.fromkeys((*sides, *rims), _ALONG_A_FRAME)
    return box_at, costs


class _Router:
    def __init__(self, marks: Sequence[Places], closed: Iterable[Area], grid: Grid) -> None:
        self._marks, (self._box_at, costs) = marks, _ground(grid)
        self._costs = costs.copy()
        self._closed = {cell for area in closed for cell in area.cells()}
        #: The marks that each cell is beside. Only a thread that ends there may use it.
        self._beside: dict[Spot, set[Area]] = {}
        #: The cells where a thread may only cross, each with whether that one runs up or down.
        self._taken: dict[Spot, bool] = {}
        for place in {place for places in marks for place in places}:
            self._closed.update(place.cells())
            for cell in _with_sides(place):
                self._beside.setdefault(cell, set()).add(place)
            for x, y in product(
                range(place.x, place.x + place.width), (place.y - 1, place.y + place.height)
            ):
                self._costs[x, y, False] = costs.get((x, y, False), 0) + _BY_A_MARK

    def complete(self, threads: list[Thread], wanted: Iterable[int]) -> tuple[Thread, ...]:
        """Routes, in order, those of `wanted` that have no thread yet."""
        for thread in threads:
            self._lay(thread)
        for n in wanted:
            if not threads[n]:
                threads[n] = self._route(*self._marks[n])
                self._lay(threads[n])
        return tuple(threads)

    def _lay(self, thread: Thread) -> None:
        for n in range(1, len(thread) - 1):
            (x, y), cell, (to_x, to_y) = thread[n - 1 : n + 2]
            if n in (1, len(thread) - 2) or (x != to_x and y != to_y) or cell in self._taken:
                self._closed.add(cell)
                # A crossing right by a bend would look like a fork.
                for near_x, near_y in (thread[n - 1], thread[n + 1]):
                    step = near_x, near_y, near_y == cell[1]
                    self._costs[step] = self._costs.get(step, 0) + _CROSSING
            else:
                self._taken[cell] = x == to_x

    def _route(self, start: Area, end: Area) -> Thread:
        """Finds the cheapest way by A*, or returns an empty thread."""
        box_at, closed, taken, costs = self._box_at, self._closed, self._taken, self._costs
        own_boxes = (0, box_at[start[:2]], box_at[end[:2]])
        starts, ends = self._free_ends(start), self._free_ends(end)
        ports = {step[:2] for step in (*starts, *ends)}
        closed = closed | (self._beside.keys() - ports)
        left, top, right, bottom = end.x - 1, end.y - 1, end.x + end.width, end.y + end.height
        queue: list[tuple[float, float, _Step, _Step | None]] = [(0, 0, s, None) for s in starts]
        came_from: dict[_Step, _Step | None] = {}
        least: dict[_Step, float] = {}
        while queue and ends:
            _, gain, step, before = heappop(queue)
            if step in came_from:
                continue
            came_from[step], (x, y, is_upright) = before, step
            if step in ends:
                return self._traced(step, came_from, starts, ends)
            dx, dy, length = (0, 1, 2) if is_upright else (1, 0, 1)
            onward = [
                ((x + dx, y + dy, is_upright), length),
                ((x - dx, y - dy, is_upright), length),
            ]
            if (x, y) not in taken:
                onward.append(((x, y, not is_upright), _BEND))
            for after, price in onward:
                cell = after[:2]
                if cell in closed or cell not in box_at or taken.get(cell) is after[2]:
                    continue
                cost = price - gain + costs.get(after, 0) + _CROSSING * (cell in taken)
                cost += 0 if box_at[cell] in own_boxes else _IN_ANOTHER_BOX * length
                if cost < least.get(after, inf):
                    least[after] = cost
                    across = max(left - cell[0], cell[0] - right, 0)
                    down = max(top - cell[1], cell[1] - bottom, 0)
                    # Of equally good ways the one that has come furthest is tried first.
                    heappush(queue, (cost + across + 2 * down, -cost, after, step))
        return ()

    def _free_ends(self, place: Area) -> dict[_Step, Spot]:
        return {
            step: behind
            for step, behind in _ends(place).items()
            if (cell := step[:2]) in self._box_at
            and not (cell in self._closed or cell in self._taken)
            and self._beside.get(cell, {place}) == {place}
        }

    @staticmethod
    def _traced(
        last: _Step,
        came_from: dict[_Step, _Step | None],
        starts: dict[_Step, Spot],
        ends: dict[_Step, Spot],
    ) -> Thread:
        steps = [last]
        while before := came_from[steps[-1]]:
            steps.append(before)
        return (ends[last], *dict.fromkeys(step[:2] for step in steps), starts[steps[-1]])
