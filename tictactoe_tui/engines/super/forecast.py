"""Forecasts who will take each small board, with a small learned model.

It has one hidden layer, and reads the same facts about each board as the evaluation does.
`scripts/data/train_forecast.py` learns the weights.
"""

import struct
import zlib
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from math import exp
from operator import mul
from pathlib import Path
from typing import NamedTuple

from tictactoe_tui.games import Player
from tictactoe_tui.games.super import SuperState

from ..base import ALL, LINE_IN
from .patterns import FACT_COUNT, WON, facts_of, masks_of
from .position import FREE, views_of

WEIGHTS = Path(__file__).parent.parent / "data" / "forecast.weights"
WEIGHT_SCALE = 128
#: The inputs are the facts of each board, those of each board as the target, a free move, and
#: each tiebreak.
FREE_MOVE_INPUT = 18 * FACT_COUNT
INPUT_COUNT = FREE_MOVE_INPUT + 3
#: For each board there is one output for the mover, and one for the opponent.
OUTPUT_COUNT = 18


class Chances(NamedTuple):
    """The chance that each player takes a board. What is left is the chance that nobody does."""

    x: float
    o: float

    def of(self, player: Player) -> float:
        return self.x if player is Player.X else self.o


class _Model:
    """Reads the weights: zlib over little-endian 16-bit numbers.

    They are the count of hidden units, a row for each input, a row for each output, and the
    outputs' biases. A row has one weight a unit.
    """

    def __init__(self, path: Path) -> None:
        self._data = zlib.decompress(path.read_bytes())
        (self._units,) = struct.unpack_from("<h", self._data)
        self._outputs = [self._row(INPUT_COUNT + n) for n in range(OUTPUT_COUNT)]
        self._biases = struct.unpack(f"<{OUTPUT_COUNT}h", self._data[-2 * OUTPUT_COUNT :])
        self._share = lru_cache(maxsize=128)(self._share_of)

    def _row(self, number: int) -> Sequence[int]:
        return struct.unpack_from(f"<{self._units}h", self._data, 2 + 2 * self._units * number)

    def _share_of(self, place: int, pattern: int) -> Sequence[int]:
        rows = [self._row(place * FACT_COUNT + fact) for fact in facts_of(pattern)]
        return _added(rows) or [0] * self._units

    def odds(self, view: Sequence[int], target: int, majority: bool) -> list[float]:
        """Returns each output's odds against nobody taking its board."""
        is_free = target == FREE
        sent = self._row(FREE_MOVE_INPUT) if is_free else self._share(9 + target, view[target])
        shares = (*map(self._share, range(9), view), sent, self._row(INPUT_COUNT - 2 + majority))
        units = [max(level, 0) for level in _added(shares)]
        return [
            exp((sum(map(mul, units, row)) / WEIGHT_SCALE + bias) / WEIGHT_SCALE)
            for row, bias in zip(self._outputs, self._biases, strict=True)
        ]


def _added(rows: Iterable[Sequence[int]]) -> list[int]:
    return [*map(sum, zip(*rows, strict=True))]


@cache
def _shipped_model() -> _Model:
    return _Model(WEIGHTS)


def room_for_a_line(pattern: int) -> tuple[bool, bool]:
    """Says whether the mover can still win an open board, and whether the opponent can."""
    mine, theirs = masks_of(pattern)
    return bool(LINE_IN[ALL ^ theirs]), bool(LINE_IN[ALL ^ mine])


@lru_cache(maxsize=64)
def forecast(state: SuperState) -> tuple[Chances, ...]:
    """Returns the chances in each of the nine boards. Where the rules decide, they are exact."""
    view, _, target = views_of(state)
    odds = _shipped_model().odds(view, target, state.tiebreak == "majority")
    boards = []
    for board, (pattern, winner) in enumerate(zip(view, state.winners, strict=True)):
        if pattern >= WON or state.outcome:
            boards.append(Chances(float(winner is Player.X), float(winner is Player.O)))
            continue
        mine, theirs = map(mul, odds[2 * board : 2 * board + 2], room_for_a_line(pattern))
        x, o = (mine, theirs) if state.turn is Player.X else (theirs, mine)
        boards.append(Chances(x / (1 + x + o), o / (1 + x + o)))
    return tuple(boards)
