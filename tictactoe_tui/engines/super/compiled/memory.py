"""Lays out the kernel's memory as NumPy records.

numba passes a record as one pointer and knows its shapes when it compiles, so calls are cheap and
the loops over the hidden units become vector instructions.
"""

from functools import cache
from typing import Any, TypeAlias

import numpy as np

from ...base import ALL, LINE_IN
from ..network import TRAIT_COUNT, TRAIT_SCALE, Network
from ..patterns import CAT, FACT_COUNT, LOST, PATTERN_COUNT, WON, facts_of
from ..search import TABLE_HALF

#: An array of one record, which is how Python holds one.
Records: TypeAlias = Any
#: Inside the kernel: a record or one of its arrays, and a machine integer of any width.
Record: TypeAlias = Any
Int: TypeAlias = Any

HAS_LINE = np.array(LINE_IN, bool)
POWERS = 3 ** np.arange(9)
_DIGITS = np.arange(WON)[:, None] // POWERS % 3
_EMPTY, _MINE, _THEIRS = ((digit == _DIGITS) @ (1 << np.arange(9)) for digit in range(3))
#: The pattern that each base-3 number stands for: itself, unless the board is closed.
PATTERNS = np.select(
    [HAS_LINE[_MINE], HAS_LINE[_THEIRS], _EMPTY == 0], [WON, LOST, CAT], np.arange(WON)
).astype(np.int16)
#: The mask of the cells that can be played in each pattern.
OPEN_CELLS = np.append(_EMPTY, [0] * (PATTERN_COUNT - WON)).astype(np.int16)
CELL_COUNTS = np.array([mask.bit_count() for mask in range(ALL + 1)], np.int8)

#: A node is these four numbers, and then its rated moves.
DEPTH, LOW, HIGH, COUNT, MOVES = range(5)
LARGEST_NODE = MOVES + 81
#: Each half of the table has room for the Python search's count of nodes, however large they are.
NODE_ROOM = TABLE_HALF * LARGEST_NODE
#: Nodes are seldom that large, so a search that need not match the Python one may hold this many.
LARGE_TABLE_HALF = 200_000
SHARES_KEPT = 1 << 14
ANSWER_BITS = 19
_SLOT_BITS = 19
_CACHE_LINE = 64

_TABLE = np.dtype(
    [
        # Both halves' keys lie side by side, as both are read. A key of 0 marks an empty slot.
        ("keys", "i8", (1 << _SLOT_BITS, 2)),
        ("starts", "i4", (1 << _SLOT_BITS, 2)),
        ("nodes", "i4", (2, NODE_ROOM)),
        # The nine patterns as each side sees them, and the moves being tried at each ply.
        ("views", "i8", (2, 9)),
        ("stack", "i4", (83, 81)),
        ("deadline", "f8"),
        ("positions_left", "f8"),
        *(
            (name, "i8")
            for name in ("majority", "capacity", "bits", "age", "count", "end", "spent")
        ),
    ],
    align=True,
)
# A question takes three numbers, and the answer is the lowest bit of the last.
_ANSWERS = np.dtype([("slots", "i8", (1 << ANSWER_BITS, 3)), ("count", "i8")], align=True)


def new_table(majority: bool, capacity: int) -> Records:
    # Most of it is never touched, and so takes no memory.
    table: Records = np.zeros(1, _TABLE)
    table["majority"], table["capacity"] = majority, capacity
    table["bits"] = (2 * capacity).bit_length()
    return table


def new_answers() -> Records:
    return np.zeros(1, _ANSWERS)


def weights_of(network: Network) -> Records:
    units, inputs = network.units, TRAIT_COUNT + FACT_COUNT
    layout = np.dtype(
        [
            # As in `Shares`, a pattern's share in a place is worked out when it is first needed.
            ("shares", "i4", (SHARES_KEPT, units)),
            ("levels", "i4", units),
            ("free_and_biases", "i4", (3, units)),
            ("rows", "i4", (18, inputs, units)),
            ("inputs", "i2", (PATTERN_COUNT, inputs)),
            ("share_of", "i2", (PATTERN_COUNT, 18)),
            ("count", "i8"),
        ],
        align=True,
    )
    # Vector loads are quickest when no row straddles two lines of the processor's cache.
    spare = np.zeros(layout.itemsize + _CACHE_LINE, np.uint8)
    weights: Records = spare[-spare.ctypes.data % _CACHE_LINE :][: layout.itemsize].view(layout)
    rows = np.frombuffer(network.rows, "<i2").reshape(-1, units).astype(np.int32)
    weights["rows"] = rows[:-3].reshape(18, inputs, units)
    weights["free_and_biases"] = rows[-3:] * TRAIT_SCALE
    traits = np.frombuffer(network.traits, "<i2").reshape(-1, TRAIT_COUNT)
    weights["inputs"] = np.hstack([traits, fact_table() * TRAIT_SCALE])
    return weights


@cache
def fact_table() -> Any:
    """Has a 1 where a fact is true of a pattern."""
    table = np.zeros((PATTERN_COUNT, FACT_COUNT), np.int8)
    patterns = [*np.unique(PATTERNS).tolist()]
    table.flat[[p * FACT_COUNT + fact for p in patterns for fact in facts_of(p)]] = 1
    return table
