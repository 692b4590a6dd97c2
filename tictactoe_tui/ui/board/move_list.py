"""The moves of a game, X's and O's to a row, with variations and comments between the rows."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from textwrap import wrap

from rich.cells import chop_cells
from textual.geometry import Size
from textual.message import Message
from textual.reactive import reactive

from tictactoe_tui.games import Move, Player
from tictactoe_tui.games.history import Game, Node
from tictactoe_tui.text import printable
from tictactoe_tui.words.registry import WORDINGS

from ..drawing.charts import SIGN_COLOURS
from ..drawing.scene import ink_of
from ..widgets.rows import Piece, Rows, width_of

#: The moves from the start, which name a node.
Path = tuple[Move, ...]

_SIGN_COLOURS = {"!": ("good", "page"), **SIGN_COLOURS}
#: Where O's moves start.
_COLUMN = 12
#: Indenting stops where it would leave less than this: a number, and a move with its sign.
_LEAST_ROOM = 12


class MoveList(Rows):
    #: The colour behind the present move. Without one, a game's latest move has no pointer.
    pointer: reactive[str] = reactive("", init=False)

    @dataclass(eq=False, repr=False)
    class Picked(Message):
        """A move was clicked."""

        moves: Path

    def __init__(self) -> None:
        super().__init__()
        self._game: Game | None = None
        self._signs: Sequence[str] = ()
        self._end = 0
        self._layout: _Layout | None = None

    def show(self, game: Game, signs: Sequence[str] = (), end: int = 0) -> None:
        """Show a tree whose main line `signs` grade. Moves past ply `end` are variations."""
        if not (self._game and game.nodes[0] is self._game.nodes[0]):
            self._layout = None
        if (signs, end) != (self._signs, self._end):
            self._layout = None
        is_news = not (self._game and self._layout) or game.moves != self._game.moves
        self._game, self._signs, self._end = game, signs, end
        if is_news:
            self.on_resize()

    def on_resize(self) -> None:
        # One column is left for the scroll bar, so that its coming moves nothing.
        game, layout, width = self._game, self._layout, self.size.width - 1
        if not game or width < _LEAST_ROOM:
            return
        if not (layout and layout.width == width):
            layout = self._layout = _Layout(game.nodes[0], width, self._signs, self._end)
            self.virtual_size = Size(0, len(layout.rows))
        self.refresh()
        middle = (self.size.height - 1) // 2
        self.scroll_to(y=layout.row_of[game.moves] - middle, animate=False, force=True)

    def pieces(self, row: int) -> Sequence[Piece]:
        if not (self._layout and row < len(self._layout.rows)):
            return ()
        return [
            self._highlighted(p) if isinstance(p, _MovePiece) else p for p in self._layout.rows[row]
        ]

    def _highlighted(self, piece: Piece) -> Piece:
        """A move stands out if it is on the board, and recedes if it is yet to come."""
        assert self._game is not None
        moves = self._game.moves
        if piece.target == moves and (self.pointer or self._game.undone):
            return Piece(f"▸{piece.text[1:]}", "on_chip", self.pointer or "cursor", moves)
        if piece.target == moves:
            return piece._replace(ink="accent")
        is_to_come = piece.ink == "text" and piece.target != moves[: len(piece.target)]
        return piece._replace(ink="muted") if is_to_come else piece

    def choose(self, target: Path) -> None:
        self.post_message(self.Picked(target))


class _MovePiece(Piece):
    """The move itself, and not its number, sign or comment."""


class _Layout:
    """A tree in rows of `width`. A variation is indented below the move that it replaces."""

    def __init__(self, root: Node, width: int, signs: Sequence[str], end: int) -> None:
        self.width, self._label = width, WORDINGS[root.state.variant].label
        self.rows: list[list[Piece]] = []
        self.row_of: dict[Path, int] = {(): 0}
        #: Whether the next move may join the last row.
        self._is_row_open = False
        self._comment(root, (), "")
        parent, path = root, Path()
        while parent.children and (not end or len(path) < end):
            main, *others = parent.children
            after = self._main_move(main, path, "".join(signs[len(path) : len(path) + 1]))
            self._variations(parent, others, path, "")
            parent, path = main, after
        self._variations(parent, parent.children, path, "")
        self.rows = self.rows or [[Piece("No moves yet", "muted")]]

    def _main_move(self, node: Node, before: Path, sign: str) -> Path:
        """A collapse joins the move that caused it."""
        assert node.move is not None
        path = (*before, node.move)
        number = _number_of(path)
        player, column = (Player.X, 0) if number % 2 else (Player.O, _COLUMN)
        if not self._is_row_open or (node.move.is_turn and player is Player.X):
            self.rows.append([])
        if node.move.is_turn or not self.rows[-1]:
            row, label = self.rows[-1], self._label(player, number)
            figure, letter, rest = label.partition(player)
            row.append(Piece(" " * max(column - width_of(row), bool(row))))
            row += [Piece(figure, "muted", target=path)]
            row += [Piece(letter + rest, ink_of(player), target=path)]
        self._add(node, path, "text", node.sign or sign, "")
        return path

    def _variations(self, parent: Node, nodes: Sequence[Node], before: Path, indent: str) -> None:
        outer = indent[: self.width - _LEAST_ROOM - 2]
        for node in nodes:
            self._is_row_open = False
            rail = outer + ("  " if node is nodes[-1] else " │")
            path = self._variation_move(parent, node, before, f"{outer} └", rail)
            while node.children:
                main, *others = node.children
                after = self._variation_move(node, main, path, rail, rail)
                self._variations(node, others, path, rail)
                node, path = main, after
            self._is_row_open = False

    def _variation_move(self, parent: Node, node: Node, before: Path, lead: str, rail: str) -> Path:
        assert node.move is not None
        path, needed = (*before, node.move), len(f" {node.move}{node.sign}")
        if not self._is_row_open or width_of(self.rows[-1]) + needed > self.width:
            number = Piece(f"{_number_of(path):>2}.", "muted", target=path)
            self.rows.append([Piece(lead, "faint"), number])
        self._add(node, path, ink_of(parent.state.turn), node.sign, rail)
        return path

    def _add(self, node: Node, path: Path, ink: str, sign: str, indent: str) -> None:
        self.rows[-1].append(_MovePiece(f" {node.move}", ink, target=path))
        if sign:
            self.rows[-1].append(Piece(sign, *_SIGN_COLOURS[sign], path))
        self.row_of[path], self._is_row_open = len(self.rows) - 1, True
        self._comment(node, path, indent)

    def _comment(self, node: Node, path: Path, indent: str) -> None:
        if not node.comment:
            return
        self._is_row_open, room = False, self.width - len(indent) - 1
        for line in wrap(f"“{printable(node.comment)}”", room):
            # Some characters take two columns.
            for part in chop_cells(line, room):
                self.rows.append([Piece(f"{indent} ", "faint"), Piece(part, target=path)])


def _number_of(path: Path) -> int:
    return sum(move.is_turn for move in path)
