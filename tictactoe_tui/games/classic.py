"""Ordinary tic-tac-toe."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import ClassVar

from .core import FULL_BOARD, IllegalMove, Line, Move, Outcome, Place, Player, State, win_by_line
from .grid import SQUARE_NAMES, SQUARES, lines_of, with_square

_NOTATION = "a Classic move is one digit from 1 to 9"


@dataclass(frozen=True)
class ClassicState(State):
    """A position of the ordinary game."""

    variant: ClassVar[str] = "classic"

    tiebreak: str | None = None
    cells: tuple[Player | None, ...] = (None,) * 9
    outcome: Outcome | None = None

    @property
    def turn(self) -> Player:
        return Player.X if self.cells.count(None) % 2 else Player.O

    def _moves(self) -> tuple[Move, ...]:
        return tuple(Place(cell) for cell in SQUARES if not self.cells[cell - 1])

    def _read(self, text: str) -> Move:
        if not re.fullmatch("[1-9]", text):
            raise IllegalMove(_NOTATION)
        return Place(int(text))

    def _why_illegal(self, move: Move) -> str | None:
        if not isinstance(move, Place) or move.square not in SQUARES:
            return _NOTATION
        if owner := self.cells[move.square - 1]:
            return f"the {SQUARE_NAMES[move.square]} cell is already taken by {owner}"
        return None

    def _after(self, move: Move) -> ClassicState:
        assert isinstance(move, Place)
        mover = self.turn
        cells = with_square(self.cells, move.square, mover)
        if lines := [Line(mover, squares) for squares in lines_of(cells, mover)]:
            return ClassicState(cells=cells, outcome=win_by_line(lines))
        return ClassicState(cells=cells, outcome=None if None in cells else FULL_BOARD)
