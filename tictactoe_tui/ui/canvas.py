"""A grid of characters to draw on. Colours are named by role; `palette` gives them shades."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len

from tictactoe_tui.text import printable


class Span(NamedTuple):
    text: str
    ink: str = "text"
    #: None keeps the background that is already there.
    paper: str | None = None


Text = Sequence[Span]


class Edges(NamedTuple):
    corners: str
    across: str
    down: str


ROUND = Edges("╭╮╰╯", "─", "│")
HEAVY = Edges("┏┓┗┛", "━", "┃")
DOUBLE = Edges("╔╗╚╝", "═", "║")
DASHED = Edges("┌┐└┘", "╌", "╎")

_PLAYER = re.compile(r"(\b[XO][₁-₉]?(?!\w))")
_SUBSCRIPTS = "₀₁₂₃₄₅₆₇₈₉"


def prose(text: str, ink: str = "text") -> list[Span]:
    """Our own words, with each X and O in its player's colour."""
    parts = _PLAYER.split(text)
    return [Span(part, part[0].lower() if n % 2 else ink) for n, part in enumerate(parts) if part]


def subscript(number: int) -> str:
    return _SUBSCRIPTS[number]


def width_of(text: Iterable[Span]) -> int:
    return sum(cell_len(span.text) for span in text)


def fitted(text: str, width: int) -> str:
    """A user's text, made harmless and cut to `width` columns."""
    text = printable(text[: 4 * width + 4])
    if cell_len(text) <= width:
        return text
    while text and cell_len(text) >= width:
        text = text[:-1]
    return text + "…"


def padded(text: str, width: int) -> str:
    text = fitted(text, width)
    return text + " " * (width - cell_len(text))


def wrapped(text: Text, width: int) -> list[list[Span]]:
    """Lines broken at spaces. A word longer than a line is left for the canvas to clip."""
    words: list[list[Span]] = [[]]
    for span in text:
        for part in re.findall(r"[^ ]* +|[^ ]+", span.text):
            words[-1].append(span._replace(text=part))
            if part.endswith(" "):
                words.append([])
    lines: list[list[Span]] = [[]]
    used = 0
    for word in words:
        letters = "".join(span.text for span in word)
        if used and used + cell_len(letters.rstrip()) > width:
            lines.append([])
            used = 0
        lines[-1] += word
        used += cell_len(letters)
    return lines


class Canvas:
    """Whatever falls outside is clipped. The cell after a wide character holds ""."""

    def __init__(self, width: int, height: int, paper: str = "page") -> None:
        self.width, self.height = max(width, 0), max(height, 0)
        self.characters = [[" "] * width for _ in range(height)]
        self.inks = [["text"] * width for _ in range(height)]
        self.papers = [[paper] * width for _ in range(height)]

    def __str__(self) -> str:
        return "\n".join("".join(row).rstrip() for row in self.characters)

    def put(self, x: int, y: int, text: str, ink: str = "text", paper: str | None = None) -> int:
        """Write `text`, and return the column after it."""
        cells = _cells(text)
        first, last = max(x, 0), min(x + len(cells), self.width)
        if 0 <= y < self.height and first < last:
            row = self.characters[y]
            row[first:last] = cells[first - x : last - x]
            if last - x < len(cells) and not cells[last - x]:
                row[last - 1] = " "  # half of a wide character
            self.inks[y][first:last] = [ink] * (last - first)
            if paper:
                self.papers[y][first:last] = [paper] * (last - first)
        return x + len(cells)

    def write(self, x: int, y: int, text: Text) -> int:
        for span in text:
            x = self.put(x, y, *span)
        return x

    def write_lines(self, x: int, y: int, lines: Iterable[Text]) -> int:
        """Write one line under another, and return the row after them."""
        for line in lines:
            self.write(x, y, line)
            y += 1
        return y

    def centre(self, x: int, y: int, width: int, text: Text) -> None:
        self.write(x + (width - width_of(text)) // 2, y, text)

    def fill(self, x: int, y: int, width: int, height: int, paper: str) -> None:
        for row in range(y, y + height):
            self.put(x, row, " " * width, "text", paper)

    def box(self, x: int, y: int, width: int, height: int, edges: Edges, ink: str) -> None:
        across = edges.across * (width - 2)
        self.put(x, y, edges.corners[0] + across + edges.corners[1], ink)
        self.put(x, y + height - 1, edges.corners[2] + across + edges.corners[3], ink)
        for row in range(y + 1, y + height - 1):
            self.put(x, row, edges.down, ink)
            self.put(x + width - 1, row, edges.down, ink)

    def paste(self, x: int, y: int, other: Canvas) -> None:
        """Copy `other` here; `x` and `y` may be negative to take a part of it."""
        first, last = max(x, 0), min(x + other.width, self.width)
        for row in range(max(y, 0), min(y + other.height, self.height) if first < last else 0):
            self.characters[row][first:last] = other.characters[row - y][first - x : last - x]
            self.inks[row][first:last] = other.inks[row - y][first - x : last - x]
            self.papers[row][first:last] = other.papers[row - y][first - x : last - x]

    def crop(self, x: int, y: int, width: int, height: int) -> Canvas:
        part = Canvas(width, height)
        part.paste(-x, -y, self)
        return part


@lru_cache(maxsize=1024)
def _cells(text: str) -> Sequence[str]:
    cells: list[str] = []
    for character in text:
        width = cell_len(character)
        if width:
            cells += [character, ""][:width]
        elif cells:
            cells[-1 if cells[-1] else -2] += character
    return cells
