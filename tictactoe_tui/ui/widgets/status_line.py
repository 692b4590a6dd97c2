"""The lines above the keys, which say how things stand."""

from __future__ import annotations

from textual.content import Content
from textual.widget import Widget

from tictactoe_tui.words.status import Status
from tictactoe_tui.words.wording import Remark

from ..prose import NOTHING, badge, inked, prose, remark_line


class StatusLine(Widget):
    """How things stand, and a detail. A notice takes the detail's place until a key.

    In a narrow window the badge has the first row, with a name and any child, such as the clocks.
    The sentences share the rows below, where news comes first: a notice, or a detail that is more
    than a plain `Remark`.
    """

    def __init__(self) -> None:
        super().__init__()
        self._status: Status | None = None
        self._instead = self._detail = self._notice = NOTHING
        self._is_news = self._must_be_whole = False
        self._brief = ""

    def show(
        self, status: Status | None, detail: Remark | Content | None, instead: Content = NOTHING
    ) -> None:
        """Show a status and a detail. `instead` replaces the status's own sentence."""
        line = remark_line(detail) if isinstance(detail, Remark) else detail or NOTHING
        if status == self._status and instead.is_same(self._instead) and line.is_same(self._detail):
            return
        self._status, self._instead, self._detail = status, instead, line
        self._must_be_whole = isinstance(detail, Content)
        self._brief = detail.brief if isinstance(detail, Remark) else ""
        self._is_news = detail.tone != "plain" if isinstance(detail, Remark) else bool(detail)
        self._changed()

    def announce(self, notice: Remark | None) -> None:
        if notice or self._notice:
            self._notice = remark_line(notice) if notice else NOTHING
            self._changed()

    def on_resize(self) -> None:
        self._changed()

    def _changed(self) -> None:
        self.refresh()
        if self.is_attached:
            news = self._notice or (self._detail if self._must_be_whole else NOTHING)
            is_long = self._status is not None and 0 < self.size.width < news.cell_length
            self.screen.set_class(is_long and self.screen.has_class("-cramped"), "-long-news")

    def render(self) -> Content:
        width, height = self.size
        if not (status := self._status):
            return Content("\n").join(_lines(self._notice or self._detail, width, height))
        lead = badge(status) + " "
        if self.screen.has_class("-narrow"):
            return Content("\n").join(self._narrow_lines(status, lead, width, height - 1))
        headline = lead + (self._instead or prose(status.text))
        if self._notice.cell_length > width:
            return lead + self._notice
        if self._notice:
            return headline.truncate(width, ellipsis=True) + "\n" + self._notice
        return headline + "\n" + self._detail.truncate(width, ellipsis=True)

    def _narrow_lines(self, status: Status, lead: Content, width: int, rows: int) -> list[Content]:
        room = width - lead.cell_length - sum(child.outer_size.width for child in self.children)
        name = inked(status.name, "strong").truncate(room, ellipsis=True) if room > 5 else NOTHING
        sentence = self._instead or prose(status.brief or status.text)
        if self._notice or self._is_news:
            second = _lines(self._notice or self._detail, width, rows)
            return [lead + name, *_lines(sentence, width, rows - len(second)), *second]
        first = _lines(prose(self._brief) if self._brief and rows == 1 else sentence, width, rows)
        return [lead + name, *first, *_lines(self._detail, width, rows - len(first))]


def _lines(text: Content, width: int, rows: int) -> list[Content]:
    """Wraps `text` into at most `rows`, and ends it with an ellipsis if that cuts it short."""
    lines = text.wrap(width) if text and width > 0 and rows > 0 else []
    if len(lines) > max(rows, 0):
        rest = Content(" ").join(line.rstrip() for line in lines[rows - 1 :])
        lines[rows - 1 :] = [rest.truncate(width, ellipsis=True)]
    return lines
