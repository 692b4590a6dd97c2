"""Draws the graph of a game, and small bar charts. Scores are X's, from -1 to 1."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from .canvas import Canvas, Extent

if TYPE_CHECKING:
    from tictactoe_tui.coach.review import Graded

#: The columns before the first move.
GRAPH_MARGIN = 2
#: The ink and paper of each sign of an error.
SIGN_COLOURS = {"?!": ("accent", "page"), "?": ("orange", "page"), "??": ("on_chip", "alarm")}
#: Each is one column wide, or two mistakes side by side would read as a blunder.
_MARKERS = {"?!": "•", "?": "?", "??": "▼"}


def draw_graph(moves: Sequence[Graded], total: int, size: Extent, at: int | None = None) -> Canvas:
    """Draws X's lead above the axis and O's below. The axis marks errors, and move number `at`.

    `moves` may be only the first of the game's `total`.
    """
    canvas, axis, room = Canvas(*size), (size[1] - 1) // 2, size[0] - GRAPH_MARGIN
    canvas.put(0, 0, "X", "x")
    canvas.put(0, 2 * axis, "O", "o")
    canvas.put(GRAPH_MARGIN, axis, "─" * room, "faint")

    def column_of(index: int) -> int:
        return GRAPH_MARGIN + (2 * index + 1) * room // (2 * total)

    for column in range(room if total else 0):
        index = (2 * column + 1) * total // (2 * room)
        score = moves[index].score_for_x if index < len(moves) else 0
        step, half, ink = (-1, "▄", "x_dim") if score > 0 else (1, "▀", "o_dim")
        whole, extra = divmod(round(abs(score) * 2 * axis), 2)
        for row, block in enumerate("█" * whole + half * extra, 1):
            canvas.put(GRAPH_MARGIN + column, axis + step * row, block, ink)
    for index, move in sorted(enumerate(moves), key=lambda numbered: numbered[1].loss):
        if move.is_error:
            canvas.put(column_of(index), axis, _MARKERS[move.sign], *SIGN_COLOURS[move.sign])
    if at is not None and at < total:
        for row in range(2 * axis + 1):
            if canvas.characters[row][column_of(at)] in " ─":
                canvas.put(column_of(at), row, "┼" if row == axis else "│", "accent")
    return canvas


def sparkline(figures: Sequence[float], width: int, height: int) -> list[str]:
    """Returns the rows of a bar chart of the latest figures, scaled from the least to the most."""
    shown = figures[-width:] if width > 0 else ()
    least, most, steps = min(shown, default=0), max(shown, default=0), 8 * height - 1
    bars = [
        1 + round(steps * ((f - least) / (most - least) if most > least else 0.5)) for f in shown
    ]
    thickness = max(min(width // max(len(bars), 1), 4), 1)
    return [
        "".join(" ▁▂▃▄▅▆▇█"[max(0, min(bar - 8 * row, 8))] * thickness for bar in bars)
        for row in reversed(range(height))
    ]
