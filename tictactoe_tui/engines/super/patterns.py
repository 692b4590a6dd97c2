"""A small board is held as one number, so that all there is to know about it can be looked up.

A pattern is seen from one side: in base 3, digit n is 1 where cell n is mine and 2 where it is
theirs. The cells of a closed board no longer matter, so it is just WON, LOST or CAT.
"""

from functools import cache, reduce
from operator import or_

from ..base import ALL, LINE_IN, LINE_MASKS, MEMBERS

_BASE_3 = tuple(sum(3**cell for cell in cells) for cells in MEMBERS)

WON, LOST, CAT = CLOSED = (3**9, 3**9 + 1, 3**9 + 2)
PATTERN_COUNT = CAT + 1

# What the network is told about each cell, and then about a closed board.
_MINE, _THEIRS, _I_WIN_HERE, _THEY_WIN_HERE, _I_THREATEN, _THEY_THREATEN = range(6)
_FACTS_PER_CELL = 6
FACT_COUNT = 9 * _FACTS_PER_CELL + len(CLOSED)


def pattern_of(mine: int, theirs: int) -> int:
    if LINE_IN[mine]:
        return WON
    if LINE_IN[theirs]:
        return LOST
    return CAT if mine | theirs == ALL else _BASE_3[mine] + 2 * _BASE_3[theirs]


@cache
def masks_of(pattern: int) -> tuple[int, int]:
    """Returns the masks of my cells and of theirs, in an open pattern."""
    mine = theirs = 0
    for cell in range(9):
        pattern, digit = divmod(pattern, 3)
        mine |= (digit == 1) << cell
        theirs |= (digit == 2) << cell
    return mine, theirs


@cache
def facts_of(pattern: int) -> list[int]:
    """Lists the network's yes-or-no inputs that are true of `pattern`."""
    if pattern >= WON:
        return [9 * _FACTS_PER_CELL + pattern - WON]
    mine, theirs = masks_of(pattern)
    empty = ALL ^ mine ^ theirs
    facts = [*_facts(mine, _MINE), *_facts(theirs, _THEIRS)]
    for own, other, wins, threatens in (
        (mine, theirs, _I_WIN_HERE, _I_THREATEN),
        (theirs, mine, _THEY_WIN_HERE, _THEY_THREATEN),
    ):
        winning = empty & _completing(own)
        begun = _cells_on(_lines_through(own) & ~_lines_through(other))
        facts += _facts(winning, wins) + _facts(empty & begun & ~winning, threatens)
    return facts


@cache
def _facts(cells: int, kind: int) -> tuple[int, ...]:
    return tuple(cell * _FACTS_PER_CELL + kind for cell in MEMBERS[cells])


@cache
def _completing(own: int) -> int:
    return sum(1 << cell for cell in range(9) if LINE_IN[own | 1 << cell])


@cache
def _lines_through(cells: int) -> int:
    """Returns a mask of those of the eight lines that pass through any of `cells`."""
    return sum(1 << n for n, line in enumerate(LINE_MASKS) if line & cells)


@cache
def _cells_on(lines: int) -> int:
    return reduce(or_, (line for n, line in enumerate(LINE_MASKS) if lines >> n & 1), 0)


class _Plays(dict[int, dict[int, tuple[int, int]]]):
    def __missing__(self, pattern: int) -> dict[int, tuple[int, int]]:
        mine, theirs = masks_of(pattern)
        plays = self[pattern] = {
            cell: (pattern_of(mine | 1 << cell, theirs), pattern_of(theirs, mine | 1 << cell))
            for cell in MEMBERS[ALL ^ mine ^ theirs]
        }
        return plays


#: My moves in an open pattern: for each cell, the pattern I then see and the one they see.
#: Filled on demand: a game meets few of the patterns, and start-up must be quick.
PLAYS = _Plays()
