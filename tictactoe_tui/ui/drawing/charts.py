"""Draws the graph of a game, and small bar charts. Scores are X's, from -1 to 1."""

from __future__ import annotations

from collections.abc import Sequence
from math import ceil, floor

from tictactoe_tui.coach.review import Graded

from .canvas import Canvas, Extent

#: With fewer figures than this, a chart would say less than the latest one alone.
LEAST_FOR_A_CHART = 5
PERCENT = 0, 100
#: The columns before the first move.
GRAPH_MARGIN = 2
#: The ink and paper of each sign of an error.
SIGN_COLOURS = {"?!": ("accent", "page"), "?": ("orange", "page"), "??": ("on_chip", "alarm")}
#: None is a question mark, or two mistakes side by side would read as a blunder.
_MARKERS = {"?!": "·", "?": "●", "??": "▲"}
_EIGHTHS = " ▁▂▃▄▅▆▇█"
_WIDEST_BAR = 5


def draw_graph(moves: Sequence[Graded], total: int, size: Extent, at: int | None = None) -> Canvas:
    """Draws X's lead above the axis and O's below, and a sure win at the edge.

    The last row marks errors, and a line marks move number `at`. `moves` may be only the first of
    the game's `total`.
    """
    canvas, half, room = Canvas(*size), (size[1] - 1) // 2, size[0] - GRAPH_MARGIN
    canvas.put(0, 0, "X", "x")
    canvas.put(0, 2 * half - 1, "O", "o")
    # The axis lies on the foot of its row, so that the bars of both sides touch it.
    canvas.put(GRAPH_MARGIN, half - 1, "▁" * room, "faint")

    def column_of(index: int) -> int:
        return GRAPH_MARGIN + (2 * index + 1) * room // (2 * total)

    for column in range(room if total else 0):
        index = (2 * column + 1) * total // (2 * room)
        score = moves[index].score_for_x if index < len(moves) else 0
        if score > 0:
            whole, part = divmod(round(score * 8 * half), 8)
            for row, block in enumerate("█" * whole + _EIGHTHS[part].strip(), 1):
                canvas.put(GRAPH_MARGIN + column, half - row, block, "x_dim")
        else:
            # There are fewer blocks that hang than blocks that stand.
            whole, part = divmod(round(-score * 8 * half), 8)
            for row, block in enumerate("█" * whole + " ▔▔▀▀▀██"[part].strip(), half):
                canvas.put(GRAPH_MARGIN + column, row, block, "o_dim")
    # The scale stands where few games have a lead yet, and gives way to one that has.
    for row, player in ((0, "x"), (2 * half - 1, "o")) if half > 1 else ():
        if not "".join(canvas.characters[row][1:7]).strip():
            canvas.put(0, row, f"{player.upper()} wins", player)
    for index, move in sorted(enumerate(moves), key=lambda numbered: numbered[1].loss):
        if move.sign:
            canvas.put(column_of(index), 2 * half, _MARKERS[move.sign], *SIGN_COLOURS[move.sign])
    if at is not None and at < total:
        for row in range(2 * half + 1):
            if canvas.characters[row][column_of(at)] in " ▁▔":
                canvas.put(column_of(at), row, "│", "accent")
    return canvas


def rating_range(ratings: Sequence[float]) -> tuple[int, int]:
    """Returns round bounds for a chart of ratings, with room for a bar under the lowest."""
    return 100 * floor(min(ratings, default=0) / 100 - 0.5), 100 * ceil(
        max(ratings, default=0) / 100
    )


def bars(figures: Sequence[float], bounds: tuple[int, int], size: Extent) -> list[str]:
    """Returns the rows of a bar chart of the latest figures, whose foot and top are `bounds`."""
    (least, most), (width, height) = bounds, size
    shown = figures[-width:] if width > 0 else ()
    eighths = [max(round(8 * height * (figure - least) / (most - least)), 1) for figure in shown]
    stride = max(min(width // max(len(shown), 1), _WIDEST_BAR), 1)
    return [
        "".join(
            (_EIGHTHS[max(0, min(bar - 8 * row, 8))] * (stride - (stride > 2))).ljust(stride)
            for bar in eighths
        )
        for row in reversed(range(height))
    ]
