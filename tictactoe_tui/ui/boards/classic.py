"""The Classic board."""

from __future__ import annotations

from tictactoe_tui.games import Move
from tictactoe_tui.games.classic import ClassicState
from tictactoe_tui.games.core import Place
from tictactoe_tui.games.grid import SQUARES

from ..canvas import Canvas, Span, Text, prose
from ..widgets.panel import Panel
from .base import Scene, Size, ending_preview, ink_of, legend
from .boxes import Box, BoxBoard, nearest_box
from .cursor import Cursor, spot_of, square_at


class ClassicBoard(BoxBoard[ClassicState]):
    def home(self, state: ClassicState, previous: Cursor | None) -> Cursor:
        return previous or nearest_box(None, tuple(n for n in SQUARES if not state.cells[n - 1]))

    def enter(self, state: ClassicState, cursor: Cursor) -> Cursor | Move:
        return Place(square_at(cursor.spot))

    def type_digit(self, state: ClassicState, cursor: Cursor, square: int) -> Cursor | Move:
        return Place(square)

    def point_at(self, move: Move) -> Cursor:
        assert isinstance(move, Place)
        return Cursor(spot_of(move.square))

    def draw(self, scene: Scene[ClassicState], size: Size) -> Canvas:
        canvas, state = Canvas(*size), scene.state
        for number, owner in enumerate(state.cells, 1):
            box = Box(canvas, scene, number)
            if owner:
                box.piece(owner, state.outcome, scene.last_move == Place(number))
                continue
            box.plain_frame()
            if box.under_cursor and (scene.live or scene.played):
                ghost = Span(f"[ {state.turn.lower()} ]", ink_of(state.turn))
                canvas.centre(box.x, box.y + box.height // 2, box.width, [ghost])
            if scene.hint == Place(number):
                box.star()
        return canvas

    def prompt(self, scene: Scene[ClassicState]) -> tuple[str, str]:
        return "move", "in any empty cell."

    def preview(self, scene: Scene[ClassicState], cursor: Cursor) -> Text:
        move = self.aimed_move(scene.state, cursor)
        if move and scene.verdicts and (outcome := scene.state.play(move).outcome):
            return ending_preview("this cell", outcome, scene.state.turn)
        return prose("Three in a row wins: across, down or diagonally.", "muted")

    def legend(self, scene: Scene[ClassicState]) -> Panel:
        return legend(([Span("┏━┓", "accent")], "cursor"), ([Span("( )", "muted")], "last move"))
