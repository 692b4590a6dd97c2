"""A tree of moves, each variation indented below the move that it replaces. It takes clicks."""

from __future__ import annotations

from dataclasses import dataclass
from textwrap import wrap
from typing import NamedTuple

from rich.cells import cell_len, chop_cells
from rich.segment import Segment
from textual import events
from textual.geometry import Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from tictactoe_tui.games import Move
from tictactoe_tui.games.history import Game, Node
from tictactoe_tui.text import printable

from ..drawing.charts import SIGN_COLOURS
from ..drawing.scene import ink_of
from ..themes import style_of

#: The moves from the start, which name a node.
_Path = tuple[Move, ...]
_SIGN_COLOURS = {"!": ("good", "page"), **SIGN_COLOURS}
#: Indenting stops where it would leave less than this, a number and a move with its sign.
_LEAST_ROOM = 12


class _Piece(NamedTuple):
    text: str
    #: Or the sign that decides it.
    ink: str
    path: _Path | None = None
    is_move: bool = False


class VariationTree(ScrollView, can_focus=False):
    @dataclass
    class Picked(Message):
        moves: _Path

    def __init__(self) -> None:
        super().__init__()
        self.border_title = "Moves"
        self._game: Game | None = None
        self._page: _Page | None = None

    def show(self, game: Game) -> None:
        self._game = game
        self._lay_out()

    def on_resize(self) -> None:
        self._lay_out()

    def _lay_out(self) -> None:
        # One column is left for the scroll bar, so that its coming moves nothing.
        game, page, width = self._game, self._page, self.size.width - 1
        if not game or width < _LEAST_ROOM:
            return
        if not (page and page.root is game.nodes[0] and page.width == width):
            page = self._page = _Page(game.nodes[0], width)
            self.virtual_size = Size(0, len(page.rows))
        self.refresh()
        self.scroll_to(y=page.row_of[game.moves] - self.size.height // 2, animate=False, force=True)

    def _pieces(self, y: int) -> list[_Piece]:
        row = y + self.scroll_offset.y
        return self._page.rows[row] if self._page and row < len(self._page.rows) else []

    def render_line(self, y: int) -> Strip:
        segments = []
        for text, ink, path, is_move in self._pieces(y):
            colours = _SIGN_COLOURS.get(ink, (ink, "page"))
            if is_move and self._game and path == self._game.moves:
                text, colours = f"▸{text[1:]}", ("on_chip", "cursor")
            segments.append(Segment(text, style_of(self.app, *colours)))
        return Strip(segments).adjust_cell_length(self.size.width, style_of(self.app, "text"))

    def on_click(self, event: events.Click) -> None:
        if not (place := event.get_content_offset(self)):
            return
        x = place.x
        for piece in self._pieces(place.y):
            if 0 <= x < cell_len(piece.text) and piece.path is not None:
                self.post_message(self.Picked(piece.path))
            x -= cell_len(piece.text)


class _Page:
    """The tree in rows of `width`. A row starts with the number of its first move."""

    def __init__(self, root: Node, width: int) -> None:
        self.root, self.width = root, width
        self.rows = [[_Piece(" Start", "muted", (), is_move=True)]]
        self.row_of: dict[_Path, int] = {(): 0}
        #: Columns left on the last row, or none if the next move must start another.
        self._room = 0
        self._comment(root, (), "")
        self._line(root, (), "")

    def _line(self, parent: Node, path: _Path, indent: str) -> None:
        while parent.children:
            main, *others = parent.children
            main_path = self._move(parent, main, path, indent, indent)
            outer = indent[: self.width - _LEAST_ROOM - 2]
            for other in others:
                self._room = 0
                rail = outer + ("  " if other is others[-1] else " │")
                self._line(other, self._move(parent, other, path, f"{outer} └", rail), rail)
                self._room = 0
            parent, path = main, main_path

    def _move(self, parent: Node, node: Node, before: _Path, lead: str, indent: str) -> _Path:
        assert node.move is not None
        path, text = (*before, node.move), f" {node.move}"
        if len(text + node.sign) > self._room:
            number = f"{sum(move.is_turn for move in path):>2}."
            self.rows.append([_Piece(lead, "faint"), _Piece(number, "muted", path)])
            self._room = self.width - len(lead + number)
        self.rows[-1].append(_Piece(text, ink_of(parent.state.turn), path, is_move=True))
        if node.sign:
            self.rows[-1].append(_Piece(node.sign, node.sign, path))
        self._room -= len(text + node.sign)
        self.row_of[path] = len(self.rows) - 1
        self._comment(node, path, indent)
        return path

    def _comment(self, node: Node, path: _Path, indent: str) -> None:
        if not node.comment:
            return
        self._room, room = 0, self.width - len(indent) - 1
        for line in wrap(f"“{printable(node.comment)}”", room):
            for part in chop_cells(line, room):  # some characters take two columns
                self.rows.append([_Piece(f"{indent} ", "faint"), _Piece(part, "text", path)])
