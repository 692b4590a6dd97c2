"""The Classic board."""

from __future__ import annotations

from tictactoe_tui.games import Move
from tictactoe_tui.games.classic import ClassicState
from tictactoe_tui.games.core import Place
from tictactoe_tui.games.grid import SQUARES
from tictactoe_tui.words.wording import Remark

from ..drawing.cursor import Cursor, Spot, nearest_square, spot_of, square_at
from .board import Board


class ClassicBoard(Board[ClassicState]):
    def spots(self, state: ClassicState, cursor: Cursor) -> list[Spot]:
        return [spot_of(square) for square in SQUARES]

    def home(self, state: ClassicState, previous: Cursor | None) -> Cursor:
        return previous or nearest_square(None, [n for n in SQUARES if not state.cells[n - 1]])

    def enter(self, state: ClassicState, cursor: Cursor) -> Cursor | Move:
        return Place(square_at(cursor.spot))

    def type_digit(self, state: ClassicState, cursor: Cursor, square: int) -> Cursor | Move:
        return Place(square)

    def about(self, state: ClassicState, cursor: Cursor) -> Remark:
        if self.shown.last_move == self.enter(state, cursor):
            return Remark("Type a digit, or move to an empty cell.")
        return super().about(state, cursor)

    def point_at(self, move: Move) -> Cursor:
        assert isinstance(move, Place)
        return Cursor(spot_of(move.square))
