"""Classic is small enough to solve on the library's own states."""

from functools import cache
from typing import ClassVar

from tictactoe_tui.games.classic import ClassicState
from tictactoe_tui.levels import SCALES

from .base import result_for
from .solved import SolvedEngine


class ClassicEngine(SolvedEngine[ClassicState]):
    turns_seen: ClassVar[dict[int, int | None]] = dict(
        zip(SCALES["classic"].levels, (1, 2, 3, 4, None), strict=True)
    )

    def solve(self, state: ClassicState, turns: int | None = None) -> int:
        empty = state.cells.count(None)
        return _value(state, empty if turns is None else min(turns, empty))


@cache
def _value(state: ClassicState, turns: int) -> int:
    if state.outcome:
        return result_for(state.turn, state)
    if not turns:
        return 0
    return max(-_value(state.play(move), turns - 1) for move in state.legal_moves())
