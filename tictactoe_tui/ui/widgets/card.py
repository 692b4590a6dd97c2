"""A titled box of text."""

from __future__ import annotations

from collections.abc import Sequence

from textual.content import Content
from textual.widget import Widget

from ..prose import NOTHING


class Titled(Widget):
    """A widget with words on its border, which is repainted only when they change."""

    _titles = ("", NOTHING)

    def retitle(self, title: str, foot: Content = NOTHING) -> None:
        if title != self._titles[0] or not foot.is_same(self._titles[1]):
            self._titles = title, foot
            self.border_title = Content(title) if title else None
            self.border_subtitle = foot or None


class Card(Titled):
    def __init__(self, title: str = "", id: str | None = None) -> None:
        super().__init__(id=id)
        self._lines: list[Content] = []
        self.retitle(title)

    def show(self, lines: Sequence[Content]) -> None:
        old, self._lines = self._lines, list(lines)
        if len(old) != len(lines) or not all(map(Content.is_same, old, lines)):
            # Laying out is what takes time, and only a change in height needs it.
            is_same_height = self.size.width and self._height_of(old) == self._height_of(lines)
            self.refresh(layout=not is_same_height)

    def _height_of(self, lines: Sequence[Content]) -> int:
        width = self.size.width
        return sum(1 if n.cell_length <= width else n.get_height({}, width) for n in lines)

    def render(self) -> Content:
        return Content("\n").join(self._lines)
