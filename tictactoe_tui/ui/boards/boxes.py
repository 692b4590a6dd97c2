"""What Quantum and Classic share: nine large boxes."""

from __future__ import annotations

from tictactoe_tui.games import Outcome, Player

from .art import draw_large_mark
from .canvas import HEAVY, ROUND, Canvas, Edges, Extent
from .cursor import Spot, spot_of, square_at
from .scene import S, Scene, ink_of

SIZES = ((42, 18), *((3 * 2 * round(1.25 * h + 0.3), 3 * h) for h in range(6, 21)))


def spot_at(x: int, y: int, size: Extent) -> Spot | None:
    return 3 * x // size[0], 3 * y // size[1]


class Box:
    """One box, being drawn."""

    def __init__(self, canvas: Canvas, scene: Scene[S], number: int) -> None:
        self.canvas, self.number = canvas, number
        self.width, self.height = canvas.width // 3, canvas.height // 3
        column, row = spot_of(number)
        self.x, self.y = column * self.width, row * self.height
        self.under_cursor = scene.cursor is not None and square_at(scene.cursor.spot) == number
        self._key = f" (key {scene.digit_for(number)})" if scene.keypad else ""

    def frame(self, edges: Edges, ink: str, paper: str = "page", note: str = "") -> None:
        inset = int(ink != "page")  # a tint stays inside its frame; a winner's colour covers it
        width, height = self.width - 2 * inset, self.height - 2 * inset
        self.canvas.fill(self.x + inset, self.y + inset, width, height, paper)
        self.canvas.box(self.x, self.y, self.width, self.height, edges, ink)
        label = f" {self.number}{f' {note}' if note else self._key} "
        colours = ("on_cursor", "cursor") if self.under_cursor else (ink.replace("faint", "muted"),)
        self.canvas.put(self.x + 1, self.y, label, *colours)

    def plain_frame(self, paper: str = "page", note: str = "") -> None:
        if self.under_cursor:
            self.frame(HEAVY, "accent", paper, note)
        else:
            self.frame(ROUND, "faint", paper, note)

    def caption(self, text: str, ink: str) -> None:
        """Written into the bottom border."""
        x = self.x + self.width - 3 - len(text)
        self.canvas.put(x, self.y + self.height - 1, f" {text} ", ink)

    def star(self) -> None:
        self.canvas.put(self.x + self.width - 4, self.y, " ★ ", "accent")

    def piece(self, player: Player, outcome: Outcome | None, is_new: bool) -> None:
        """A large X or O. A winning line is filled in; a line that lost the tiebreak is framed."""
        ink = ink_of(player)
        inside = self.x + 1, self.y + 1, self.width - 2, self.height - 2
        lines = [line for line in outcome.lines if self.number in line.squares] if outcome else []
        won = bool(outcome and lines and player is outcome.winner)
        if won:
            self.frame(HEAVY, "page", f"{ink}_chip", "★ wins")
        elif lines:
            self.frame(HEAVY, ink, f"{ink}_tile", "line")
        else:
            self.plain_frame()
        size = 2 * inside[3] - (0 if inside[3] < 5 else 2 if inside[3] < 9 else 4)
        draw_large_mark(self.canvas, inside, player, size, "page" if won else ink)
        if is_new:
            for x, bracket in ((self.x + 1, "("), (self.x + self.width - 2, ")")):
                self.canvas.put(x, self.y + self.height // 2, bracket, "page" if won else "muted")
        if lines and lines[0].numbers:
            number = lines[0].numbers[lines[0].squares.index(self.number)]
            self.caption(f"mark {number}", "page" if won else ink)
