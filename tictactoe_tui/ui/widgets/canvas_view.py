"""The widget that shows a canvas, repainting only the rows that changed."""

from __future__ import annotations

from rich.segment import Segment
from textual.geometry import Offset, Region
from textual.strip import Strip
from textual.widget import Widget

from ..drawing.canvas import Canvas
from ..themes import style_of


class CanvasView(Widget):
    """The canvas stands in the middle of the widget."""

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self._canvas: Canvas | None = None
        self._drawn_for = (0, 0)

    def draw(self, width: int, height: int) -> Canvas:
        """The picture for so much room."""
        raise NotImplementedError

    @property
    def canvas(self) -> Canvas:
        size = self.size
        if self._canvas is None or size != self._drawn_for:
            self._canvas, self._drawn_for = self.draw(*size), size
        return self._canvas

    @property
    def corner(self) -> Offset:
        canvas, (width, height) = self.canvas, self.size
        return Offset(max(width - canvas.width, 0) // 2, max(height - canvas.height, 0) // 2)

    def redraw(self) -> None:
        old, self._canvas = self._canvas, None
        if old is None or not self.is_attached:
            self.refresh()
            return
        new, top = self.canvas, self.corner.y
        if (old.width, old.height) != (new.width, new.height):
            self.refresh()
        elif rows := [y for y in range(new.height) if old.row(y) != new.row(y)]:
            self.refresh(*(Region(0, top + y, self.size.width, 1) for y in rows))

    def render_line(self, y: int) -> Strip:
        canvas, (left, top), app = self.canvas, self.corner, self.app
        page = style_of(app, "text")
        if not 0 <= y - top < canvas.height:
            return Strip.blank(self.size.width, page)
        runs: list[tuple[list[str], str, str]] = [([" " * left], "text", "page")]
        _, ink, paper = runs[0]
        for cell in zip(*canvas.row(y - top), strict=True):
            # A space has no ink, and every change of style costs bytes on the link.
            if cell[2] != paper or (cell[1] != ink and cell[0] != " "):
                _, ink, paper = cell
                runs.append(([], ink, paper))
            runs[-1][0].append(cell[0])
        segments = [Segment("".join(text), style_of(app, *roles)) for text, *roles in runs]
        strip = Strip([segment for segment in segments if segment.text], left + canvas.width)
        return strip.adjust_cell_length(self.size.width, page)
