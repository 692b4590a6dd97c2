"""Classic is small enough to solve on the library's own states."""

from functools import cache
from typing import ClassVar

from tictactoe_tui.games.classic import ClassicState

from .base import result_for
from .solved import SolvedEngine


class ClassicEngine(SolvedEngine[ClassicState]):
    sight: ClassVar[dict[str, int]] = {"beginner": 1, "casual": 2, "club": 3, "expert": 4}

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
