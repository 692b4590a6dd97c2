"""Draws a large X or O at any size, in half blocks, which are about square."""

from functools import cache
from math import hypot

from tictactoe_tui.games import Player

from .canvas import Area, Canvas

# These sizes are too small for the geometry below to come out well.
_SMALL = {
    (Player.X, 4): ("▝▚▞▘", "▗▞▚▖"),
    (Player.O, 4): ("▗▀▀▖", "▝▄▄▘"),
    (Player.X, 5): ("▄   ▄", " ▀▄▀ ", "▄▀ ▀▄"),
    (Player.O, 5): (" ▄▄▄ ", "█   █", "▀▄▄▄▀"),
    (Player.X, 7): ("▄▄   ▄▄", " ▀█▄█▀ ", " ▄█▀█▄ ", "▀▀   ▀▀"),
    (Player.O, 7): (" ▄▄▄▄▄ ", "██   ██", "██   ██", " ▀▀▀▀▀ "),
    (Player.X, 8): ("▀█▄  ▄█▀", "  ▀██▀  ", "  ▄██▄  ", "▄█▀  ▀█▄"),
    (Player.O, 8): (" ▄█▀▀█▄ ", "██    ██", "██    ██", " ▀█▄▄█▀ "),
    (Player.X, 9): ("▄▄     ▄▄", " ▀█▄ ▄█▀ ", "   ███   ", " ▄█▀ ▀█▄ ", "▀▀     ▀▀"),
    (Player.O, 9): ("  ▄▄▄▄▄  ", "▄█▀   ▀█▄", "██     ██", "▀█▄   ▄█▀", "  ▀▀▀▀▀  "),
}


@cache
def large_mark(player: Player | None, size: int, rows: int) -> tuple[str, ...]:
    """Returns a mark `size` half blocks square, centred in `rows`. None gives a solid square."""
    if player and len(small := _SMALL.get((player, size), ())) == rows:
        return small
    radius, stroke = size / 2, max(1.5, size / 7)
    # The height is always even, so an odd width is stretched a little.
    stretch = size / (size - size % 2)

    def inked(column: int, half_row: int) -> bool:
        x, y = abs(column + 0.5 - radius), abs(half_row + 0.5 - rows) * stretch
        if y > radius:
            return False
        if player is Player.X:
            return abs(x - y / stretch) <= stroke * 0.6
        return player is None or radius - stroke - 0.1 <= hypot(x, y) <= radius + 0.1

    return tuple(
        "".join(" ▀▄█"[inked(x, 2 * row) + 2 * inked(x, 2 * row + 1)] for x in range(size))
        for row in range(rows)
    )


def draw_large_mark(canvas: Canvas, area: Area, player: Player | None, size: int, ink: str) -> None:
    x, y, width, height = area
    for row, line in enumerate(large_mark(player, size, height)):
        canvas.put(x + (width - size) // 2, y + row, line, ink)
