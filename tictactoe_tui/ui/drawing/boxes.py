"""Draws the nine large boxes that Quantum and Classic share, and a Classic board in them.

A box is a tint, with gutters around it. Only one that matters now gets a frame.
"""

from __future__ import annotations

from collections.abc import Container
from typing import NamedTuple

from tictactoe_tui.games import Player
from tictactoe_tui.games.classic import ClassicState
from tictactoe_tui.games.core import Place
from tictactoe_tui.games.grid import SQUARES

from .canvas import HEAVY, Area, Canvas, Edges, Extent, draw_large_mark
from .scene import S, Scene, Spot, ink_of, spot_of, square_at

#: With no top and bottom to join them, lines at a box's sides would look like threads.
_BARS = HEAVY._replace(down="█")


class Grid(NamedTuple):
    """The size of each box, and of the gutters between them."""

    width: int
    height: int
    gutter_x: int
    gutter_y: int

    @property
    def size(self) -> Extent:
        return 3 * self.width + 2 * self.gutter_x, 3 * self.height + 2 * self.gutter_y

    @property
    def has_rims(self) -> bool:
        """Whether a box can spare its top and bottom rows for a frame and labels."""
        return self.height >= 5

    def area(self, box: int) -> Area:
        column, row = spot_of(box)
        x, y = column * (self.width + self.gutter_x), row * (self.height + self.gutter_y)
        return Area(x, y, self.width, self.height)

    def inside(self, box: int) -> Area:
        """Returns the part of a box that its frame and labels leave."""
        x, y, width, height = self.area(box)
        return Area(x + 1, y + self.has_rims, width - 2, height - 2 * self.has_rims)


GRIDS = {
    grid.size: grid
    for grid in (
        Grid(11, 3, 1, 1),
        Grid(12, 4, 1, 1),
        Grid(15, 4, 2, 1),
        Grid(12, 5, 1, 1),
        Grid(15, 5, 2, 1),
        Grid(15, 6, 2, 1),
        Grid(19, 7, 2, 1),
        Grid(21, 8, 2, 1),
        *(Grid(5 * height // 2 + 3, height, 4, 2) for height in range(9, 20, 2)),
    )
}


def spot_at(x: int, y: int, size: Extent) -> Spot | None:
    return 3 * x // size[0], 3 * y // size[1]


def boxes_on(canvas: Canvas, scene: Scene[S]) -> list[Box]:
    """Returns the nine boxes. Where a tint would not show, dots in the gutters divide them."""
    grid = GRIDS[canvas.width, canvas.height]
    for box in () if scene.tints else (5, 9):
        x, y, _, _ = grid.area(box)
        canvas.put(0, y - 1, "· " * canvas.width, "frame")
        for row in range(canvas.height):
            canvas.put(x - 1 - grid.gutter_x // 2, row, "·", "frame")
    return [Box(canvas, scene, number) for number in SQUARES]


class Box:
    """Draws one box on a canvas."""

    def __init__(self, canvas: Canvas, scene: Scene[S], number: int) -> None:
        self._canvas, self.number = canvas, number
        grid = GRIDS[canvas.width, canvas.height]
        self.area, self.inside = grid.area(number), grid.inside(number)
        self._has_rims = grid.has_rims
        self._winner = scene.state.outcome and scene.state.outcome.winner
        self.under_cursor = scene.cursor is not None and square_at(scene.cursor.spot) == number
        self._key = str(scene.digit_for(number)) if scene.keypad else ""
        #: Where words stand, which nothing else may cover.
        self.labels: list[Area] = []
        self._signs = 0

    def tint(
        self, paper: str, ink: str, edges: Edges | None = None, edge_ink: str = "", chip: str = ""
    ) -> None:
        """Fills the box, and writes its number in `ink`, on any `chip`, or on the cursor."""
        x, y, _, _ = self.area
        self._canvas.fill(*self.area, paper)
        if edges:
            frame = self._canvas.box if self._has_rims else self._canvas.sides
            frame(*self.area, edges, edge_ink or ink)
        colours = ("on_chip", "cursor") if self.under_cursor else (ink, chip or paper)
        if self._has_rims:
            key = f"key {self._key} " if self._key else ""
            self._label(x, y, f" {self.number} {key}", *colours)
        else:
            for row, digit in enumerate(f"{self.number}{self._key}", y):
                self._label(x, row, digit, *colours)

    def plain(self) -> None:
        if self.under_cursor:
            self.tint("box", "muted", HEAVY if self._has_rims else _BARS, "accent")
        else:
            self.tint("box", "muted")

    def _label(self, x: int, y: int, text: str, ink: str, paper: str | None) -> None:
        self._canvas.put(x, y, text, ink, paper)
        self.labels.append(Area(x, y, len(text), 1))

    def sign(self, sign: str, ink: str, paper: str | None) -> None:
        """Adds a sign of one character at the right, below any that is there."""
        x, y, width, _ = self.area
        text = f" {sign} " if self._has_rims and not self._signs else sign
        self._label(x + width - len(text), y + self._signs, text, ink, paper)
        self._signs += 1

    def mark_up(self, is_played: bool, is_hinted: bool, is_flagged: bool) -> None:
        """Signs the box as part of a reviewed move or a hint, or as one the coach speaks of."""
        for is_due, sign, paper in (
            (is_hinted, "★", "hint"),
            (is_played, "«", "played"),
            (is_flagged, "!", "cursor"),
        ):
            if is_due:
                self.sign(sign, "on_chip", paper)

    def piece(self, player: Player, lit: Container[int], is_new: bool, number: int = 0) -> None:
        """Draws a large X or O, with any `number` in the corner. `lit` are the boxes of lines."""
        ink = mark_ink = ink_of(player)
        is_in_line = self.number in lit
        has_won = is_in_line and player is self._winner
        if has_won:
            self.tint(f"{ink}_chip", mark_ink := "on_chip")
            self.sign("★", mark_ink, None)
        elif is_in_line:
            self.tint(f"{ink}_tile", ink)
            self.sign("☆", ink, None)
        else:
            self.plain()
        self._large_mark(player, mark_ink)
        numbered, new = (f"move {number}", "last") if self._has_rims else (f"#{number}", "•")
        if text := numbered if number else new * is_new:
            x, y, width, height = self.area
            text = f" {text} " if self._has_rims else text
            colours = ("on_chip", f"{ink}_chip") if is_new or has_won else ("muted", None)
            self._canvas.put(x + width - len(text), y + height - 1, text, *colours)

    def _large_mark(self, player: Player, ink: str) -> None:
        rows = self.inside.height
        size = 2 * rows - (0 if rows == 4 and self._has_rims else 1 if rows < 9 else 3)
        draw_large_mark(self._canvas, self.inside, player, size, ink)


def draw_classic(scene: Scene[ClassicState], size: Extent) -> Canvas:
    canvas, state = Canvas(*size), scene.state
    ghosts = scene.sketch.labels(state.turn)
    for box, owner in zip(boxes_on(canvas, scene), state.cells, strict=True):
        move, (x, y, width, height) = Place(box.number), box.area
        if owner:
            box.piece(owner, scene.lit(), scene.last_move == move)
        else:
            box.plain()
            if move in ghosts:
                label, player = ghosts[move]
                paper = f"{ink_of(player)}_chip"
                canvas.centre(x, y + height // 2, width, f" {label} ", "on_chip", paper)
            elif (box.under_cursor and scene.live) or scene.played == move:
                paper = "played" if scene.played == move else "cursor"
                label = state.turn.lower()
                canvas.centre(x, y + height // 2, width, f" {label} ", "on_chip", paper)
        box.mark_up(scene.played == move, scene.hint == move, box.number in scene.sketch.squares)
    return canvas
