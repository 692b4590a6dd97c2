"""A scrolling list of rows whose pieces can be clicked. It draws only the rows in sight."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from textual import events
from textual.scroll_view import ScrollView
from textual.strip import Strip

from ..themes import style_of
from .card import Titled


class Piece(NamedTuple):
    """Part of a row. Its colours are roles of the palette."""

    text: str
    ink: str = "text"
    paper: str = "page"
    #: What a click on it stands for. With None, a click does nothing.
    target: Any = None


def width_of(pieces: Sequence[Piece]) -> int:
    return sum(cell_len(piece.text) for piece in pieces)


class Rows(ScrollView, Titled, can_focus=False, inherit_bindings=False):
    def pieces(self, row: int) -> Sequence[Piece]:
        """What `row` shows. It may be past the last one."""
        raise NotImplementedError

    def choose(self, target: Any) -> None:
        """Act on a click on a piece with this target."""
        raise NotImplementedError

    def render_line(self, y: int) -> Strip:
        app, pieces = self.app, self.pieces(y + self.scroll_offset.y)
        strip = Strip([Segment(p.text, style_of(app, p.ink, p.paper)) for p in pieces if p.text])
        return strip.adjust_cell_length(self.scrollable_content_region.width, style_of(app, "text"))

    def on_click(self, event: events.Click) -> None:
        if (place := event.get_content_offset(self)) is None:
            return
        x = place.x
        for piece in self.pieces(place.y + self.scroll_offset.y):
            if 0 <= x < cell_len(piece.text) and piece.target is not None:
                self.choose(piece.target)
            x -= cell_len(piece.text)
