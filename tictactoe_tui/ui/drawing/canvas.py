"""A canvas is a grid of characters. Colours are named by role, and the theme gives them shades.

It holds only our own characters, which are all one column wide.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from math import hypot
from typing import NamedTuple

from tictactoe_tui.games import Player

#: Width and height.
Extent = tuple[int, int]


class Area(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    def cells(self) -> Iterator[tuple[int, int]]:
        return product(range(self.x, self.x + self.width), range(self.y, self.y + self.height))


class Edges(NamedTuple):
    corners: str
    #: Each is one character, or two where the opposite sides differ.
    across: str
    down: str


ROUND = Edges("╭╮╰╯", "─", "│")
HEAVY = Edges("┏┓┗┛", "━", "┃")
DOUBLE = Edges("╔╗╚╝", "═", "║")
DASHED = Edges("┌┐└┘", "╌", "╎")
#: It runs along the very edge, where no thread does.
RIM = Edges("▛▜▙▟", "▔▁", "▏▕")


class Canvas:
    """Each cell has a character, an ink (foreground) and a paper (background). Edges clip."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = max(width, 0), max(height, 0)
        self.characters = [[" "] * width for _ in range(height)]
        self.inks = [["text"] * width for _ in range(height)]
        self.papers = [["page"] * width for _ in range(height)]

    def __str__(self) -> str:
        return "\n".join("".join(row).rstrip() for row in self.characters)

    def row(self, y: int) -> tuple[list[str], list[str], list[str]]:
        return self.characters[y], self.inks[y], self.papers[y]

    def put(self, x: int, y: int, text: str, ink: str = "text", paper: str | None = None) -> int:
        """Write `text`, and return the column after it. With no `paper`, what is there stays."""
        first, last = max(x, 0), min(x + len(text), self.width)
        if 0 <= y < self.height and first < last:
            self.characters[y][first:last] = text[first - x : last - x]
            self.inks[y][first:last] = [ink] * (last - first)
            if paper:
                self.papers[y][first:last] = [paper] * (last - first)
        return x + len(text)

    def centre(
        self, x: int, y: int, width: int, text: str, ink: str, paper: str | None = None
    ) -> None:
        self.put(x + (width - len(text)) // 2, y, text, ink, paper)

    def fill(self, x: int, y: int, width: int, height: int, paper: str | None) -> None:
        for row in range(y, y + height):
            self.put(x, row, " " * width, "text", paper)

    def box(self, x: int, y: int, width: int, height: int, edges: Edges, ink: str) -> None:
        corners, across = edges.corners, edges.across
        self.put(x, y, (across[0] * (width - 2)).join(corners[:2]), ink)
        self.put(x, y + height - 1, (across[-1] * (width - 2)).join(corners[2:]), ink)
        self.sides(x, y + 1, width, height - 2, edges, ink)

    def sides(self, x: int, y: int, width: int, height: int, edges: Edges, ink: str) -> None:
        for row in range(y, y + height):
            self.put(x, row, edges.down[0], ink)
            self.put(x + width - 1, row, edges.down[-1], ink)

    def line(self, cells: Sequence[tuple[int, int]], edges: Edges, ink: str) -> None:
        """Draw a line through neighbouring `cells`. The two at the ends only steer it."""
        for before, (x, y), after in zip(cells, cells[1:], cells[2:], strict=False):
            if before[1] == after[1]:
                character = edges.across
            elif before[0] == after[0]:
                character = edges.down
            else:
                goes_left, goes_up = min(before[0], after[0]) < x, min(before[1], after[1]) < y
                character = edges.corners[goes_left + 2 * goes_up]
            self.put(x, y, character, ink)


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
