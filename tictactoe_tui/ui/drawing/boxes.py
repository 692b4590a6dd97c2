"""Draws the nine large boxes that Quantum and Classic share."""

from __future__ import annotations

from tictactoe_tui.games import Outcome, Player

from .art import draw_large_mark
from .canvas import HEAVY, ROUND, Canvas, Edges, Extent
from .cursor import Spot, spot_of, square_at
from .scene import S, Scene, ink_of

SIZES = ((42, 18), *((3 * 2 * round(1.25 * h + 0.3), 3 * h) for h in range(6, 21)))
#: A label takes one of these inks where that of its frame is too pale for words.
_LABEL_INKS = {"faint": "muted", "orange_line": "orange"}


def spot_at(x: int, y: int, size: Extent) -> Spot | None:
    return 3 * x // size[0], 3 * y // size[1]


def box_area(number: int, size: Extent) -> tuple[int, int, int, int]:
    """Returns the x, y, width and height of a box, including its border."""
    (column, row), width, height = spot_of(number), size[0] // 3, size[1] // 3
    return column * width, row * height, width, height


class Box:
    """Draws one box on a canvas."""

    def __init__(self, canvas: Canvas, scene: Scene[S], number: int) -> None:
        self.canvas, self.number = canvas, number
        self.x, self.y, self.width, self.height = box_area(number, (canvas.width, canvas.height))
        self.under_cursor = scene.cursor is not None and square_at(scene.cursor.spot) == number
        self._key = f"(key {scene.digit_for(number)})" if scene.keypad else ""

    def frame(
        self, edges: Edges, ink: str, paper: str = "page", note: str = "", chip: str = ""
    ) -> None:
        """Draws the border and its label, on the colour `chip` or, under the cursor, on its own."""
        inset = int(ink != "on_chip")  # a tint stays inside its frame; a winner's colour covers it
        width, height = self.width - 2 * inset, self.height - 2 * inset
        self.canvas.fill(self.x + inset, self.y + inset, width, height, paper)
        self.canvas.box(self.x, self.y, self.width, self.height, edges, ink)
        label = f" {self.number} {note or self._key}".rstrip() + " "
        if chip := "cursor" if self.under_cursor else chip:
            self.canvas.put(self.x + 1, self.y, label[: self.width - 2], "on_chip", chip)
        else:
            self.canvas.put(self.x + 1, self.y, label[: self.width - 2], _LABEL_INKS.get(ink, ink))

    def plain_frame(self) -> None:
        if self.under_cursor:
            self.frame(HEAVY, "accent")
        else:
            self.frame(ROUND, "faint")

    def caption(self, text: str, ink: str, paper: str | None = None) -> None:
        """Writes `text` into the bottom border."""
        x = self.x + self.width - 3 - len(text)
        self.canvas.put(x, self.y + self.height - 1, f" {text} ", ink, paper)

    def star(self) -> None:
        self.canvas.put(self.x + 1, self.y + self.height - 1, " ★ ", "on_chip", "hint")

    def flag(self) -> None:
        """Marks the box as one that the coach is speaking of."""
        self.canvas.put(self.x + self.width - 4, self.y, " ! ", "on_chip", "cursor")

    def piece(self, player: Player, outcome: Outcome | None, is_new: bool, name: str = "") -> None:
        """Draws a large X or O, with its `name` on the edge. A winning line is filled in."""
        ink = ink_of(player)
        inside = self.x + 1, self.y + 1, self.width - 2, self.height - 2
        is_in_line = outcome and any(self.number in line.squares for line in outcome.lines)
        has_won = bool(outcome and is_in_line and player is outcome.winner)
        if has_won:
            self.frame(HEAVY, "on_chip", f"{ink}_chip", "★ wins")
        elif is_in_line:
            self.frame(HEAVY, ink, f"{ink}_tile", "loses tie")
        else:
            self.plain_frame()
        size = 2 * inside[3] - (0 if inside[3] < 5 else 2 if inside[3] < 9 else 4)
        draw_large_mark(self.canvas, inside, player, size, "on_chip" if has_won else ink)
        if is_new:
            self.caption(f"({name or 'last'})", "on_chip", f"{ink}_chip")
        elif name:
            self.caption(name, "on_chip" if has_won else ink)
