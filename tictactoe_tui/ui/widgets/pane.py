"""The widget that shows a canvas, repainting only what changed."""

from typing import NamedTuple

from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from ..canvas import Canvas
from ..glyphs import Charset, in_charset
from ..palette import Palette


class Placed(NamedTuple):
    x: int
    y: int
    canvas: Canvas

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x - self.x < self.canvas.width and 0 <= y - self.y < self.canvas.height


class Pane(Widget):
    ALLOW_SELECT = False

    def __init__(self, name: str, palette: Palette, charset: Charset) -> None:
        super().__init__(id=name)
        self._palette = palette
        self._charset: Charset = charset
        self._canvas = Canvas(0, 0)
        self._place: Region | None = None
        self.display = False

    def show(self, placed: Placed | None, palette: Palette) -> None:
        old, self._canvas = self._canvas, placed.canvas if placed else Canvas(0, 0)
        place = Region(*placed[:2], self._canvas.width, self._canvas.height) if placed else None
        if place != self._place or palette is not self._palette:
            self._place, self._palette = place, palette
            self.display = place is not None
            if place:
                self.styles.offset = place.x, place.y
                self.styles.width, self.styles.height = place.size
            self.refresh()
        elif changes := _changes(old, self._canvas):
            self.refresh(*changes)

    def render_lines(self, crop: Region) -> list[Strip]:
        # A canvas has no border or padding and its colours are final, so Textual's styling
        # and filters have nothing to add but time.
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        canvas = self._canvas
        if y >= canvas.height:
            return Strip([Segment(" " * self.size.width, self._palette.style("text", "page"))])
        runs: list[tuple[list[str], str, str]] = []
        ink = paper = ""
        for cell in zip(canvas.characters[y], canvas.inks[y], canvas.papers[y], strict=True):
            # A space has no ink, and every change of style costs some forty bytes on the link.
            if cell[2] != paper or (cell[1] != ink and cell[0] != " "):
                _, ink, paper = cell
                blank = runs and runs[-1][2] == paper and not "".join(runs[-1][0]).strip()
                runs.append((runs.pop()[0] if blank else [], ink, paper))
            runs[-1][0].append(cell[0])
        segments = [
            Segment(in_charset("".join(text), self._charset), self._palette.style(ink, paper))
            for text, ink, paper in runs
        ]
        return Strip(segments, canvas.width)


def _changes(old: Canvas, new: Canvas) -> list[Region]:
    """One region for each changed row. Textual always repaints from a widget's left edge."""
    regions = []
    for y in range(new.height):
        before = old.characters[y], old.inks[y], old.papers[y]
        after = new.characters[y], new.inks[y], new.papers[y]
        if before != after:
            end = new.width
            while all(a[end - 1] == b[end - 1] for a, b in zip(before, after, strict=True)):
                end -= 1
            splits_wide_character = end < new.width and not new.characters[y][end]
            regions.append(Region(0, y, end + splits_wide_character, 1))
    return regions
