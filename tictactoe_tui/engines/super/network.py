"""The learned evaluation has one hidden layer, which is computed in Python's long integers.

Each small board's pattern adds its share to every hidden unit, and so does the board that the mover
is sent to. The score is the sum of the positive units in the first half less those in the second.

A loop over the units would be far too slow, so all of them sit side by side in one integer, 21
bits each, and one addition or mask treats them all.
`scripts/data/train_super.py` learns the weights.
"""

import struct
import zlib
from functools import cache
from operator import mul
from pathlib import Path

from .patterns import FACT_COUNT, PATTERN_COUNT, WON, facts_of

WEIGHTS = Path(__file__).parent.parent / "data" / "super.weights"
#: Besides its facts, each pattern has this many learned numbers that describe it.
TRAIT_COUNT = 12
TRAIT_SCALE = 32
WEIGHT_SCALE = 2048
#: The expected result of a position is tanh(score / SCORE_SCALE).
SCORE_SCALE = TRAIT_SCALE * WEIGHT_SCALE

LANE_BITS = 21
#: Added to each unit, so that none borrows from its neighbour and the top bit tells its sign.
LANE_ZERO = 1 << (LANE_BITS - 1)
#: A number modulo this is the sum of its lanes, as modulo 9 it is the sum of its digits.
LANE_SUM = (1 << LANE_BITS) - 1
_SHARES_KEPT = 3000


class Shares(dict[int, int]):
    """Maps each pattern to what it adds to the hidden layer in one place, computed on demand."""

    def __init__(self, traits: bytes, rows: list[int], if_closed: int | None = None) -> None:
        self._traits, self._if_closed = traits, if_closed
        self._trait_rows = rows[:TRAIT_COUNT]
        self._fact_rows = [row * TRAIT_SCALE for row in rows[TRAIT_COUNT:]]

    def __missing__(self, pattern: int) -> int:
        if len(self) >= _SHARES_KEPT:
            self.clear()
        if pattern >= WON and self._if_closed is not None:
            share = self._if_closed
        else:
            traits = struct.unpack_from(f"<{TRAIT_COUNT}h", self._traits, 2 * TRAIT_COUNT * pattern)
            share = sum(map(mul, traits, self._trait_rows))
            share = sum(map(self._fact_rows.__getitem__, facts_of(pattern)), share)
        self[pattern] = share
        return share


class Network:
    """Reads the weights: zlib over little-endian 16-bit numbers.

    They are the count of units; each pattern's traits; then rows of one weight a unit: for each
    board and then each target its traits and facts, the free move, and a bias for each tiebreak.
    """

    def __init__(self, path: Path) -> None:
        data = zlib.decompress(path.read_bytes())
        (units,) = struct.unpack_from("<h", data)
        rows_start = 2 + 2 * TRAIT_COUNT * PATTERN_COUNT
        traits = data[2:rows_start]
        #: These three are the file's parts as they stand, for the compiled search.
        self.units, self.traits, self.rows = units, traits, data[rows_start:]
        *rows, free, draw_bias, majority_bias = map(
            _packed, struct.iter_unpack(f"<{units}h", data[rows_start:])
        )
        size = TRAIT_COUNT + FACT_COUNT
        places = [rows[start : start + size] for start in range(0, len(rows), size)]
        self.boards = [Shares(traits, place) for place in places[:9]]
        #: Being sent to a closed board is a free move.
        self.targets = [Shares(traits, place, free * TRAIT_SCALE) for place in places[9:]]
        self.signs = _packed((LANE_ZERO,) * units)
        #: Indexed by whether the majority tiebreak is in force.
        self.biases = [self.signs + bias * TRAIT_SCALE for bias in (draw_bias, majority_bias)]
        self.half_bits = LANE_BITS * units // 2
        self.first_half = (1 << self.half_bits) - 1


def _packed(weights: tuple[int, ...]) -> int:
    number = 0
    for weight in reversed(weights):
        number = (number << LANE_BITS) + weight
    return number


@cache
def shipped_network() -> Network:
    return Network(WEIGHTS)
