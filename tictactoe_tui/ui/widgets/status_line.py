"""The lines above the keys, which say how things stand."""

from __future__ import annotations

import re
import time

from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

from tictactoe_tui.words.status import Status
from tictactoe_tui.words.wording import Remark

from ..prose import NOTHING, badge, inked, prose, remark_line
from ..sizes import hides_panels

_LEAST_OF_A_NAME = 9
#: A narrower line has no room for the badge and a whole sentence.
_ROOM_FOR_A_SENTENCE = 72
SECONDS_TO_READ = 4


class StatusLine(Widget):
    """How things stand, and a detail. A notice takes the detail's place until a key.

    In a narrow window the badge has the first row, with a name and any child, such as the clocks.
    The sentences share the rows below, where news comes first: a notice, or a detail that is more
    than a plain `Remark`.
    """

    def __init__(self) -> None:
        super().__init__()
        self._status: Status | None = None
        self._instead = self._card = self._detail = self._notice = NOTHING
        self._is_news = False
        self._brief, self._kept_until = "", 0.0

    def show(
        self,
        status: Status | None,
        detail: Remark | Content | None,
        instead: Content = NOTHING,
        card: Content = NOTHING,
    ) -> None:
        """Show a status and a detail.

        `instead` replaces the status's own sentence, and so does `card` if no panel is in sight.
        """
        line = remark_line(detail) if isinstance(detail, Remark) else detail or NOTHING
        old, new = (self._instead, self._card, self._detail), (instead, card, line)
        if status == self._status and all(map(Content.is_same, old, new)):
            return
        self._status, (self._instead, self._card, self._detail) = status, new
        self._brief = detail.brief if isinstance(detail, Remark) else ""
        self._is_news = detail.tone != "plain" if isinstance(detail, Remark) else bool(detail)
        self._changed()

    def announce_for_a_while(self, text: str) -> None:
        """News from elsewhere outlasts the keys that were on their way when it came."""
        self.announce(Remark(text, "good"))
        self._kept_until = time.monotonic() + SECONDS_TO_READ

    def announce(self, notice: Remark | None) -> None:
        if notice or (self._notice and time.monotonic() >= self._kept_until):
            self._kept_until = 0
            self._notice = remark_line(notice) if notice else NOTHING
            self._changed()

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return viewport.height // 7

    def on_resize(self) -> None:
        self._changed()

    def _changed(self) -> None:
        self.refresh()
        if self.is_attached:
            is_long = self._status is not None and 0 < self.size.width < self._notice.cell_length
            self.screen.set_class(is_long, "-long-notice")

    def render(self) -> Content:
        width, height = self.size
        if not (status := self._status):
            return Content("\n").join(_lines(self._notice or self._detail, width, height))
        lead = badge(status) + " "
        if width < _ROOM_FOR_A_SENTENCE:
            return Content("\n").join(self._narrow_lines(status, lead, width, height - 1))
        headline = lead + (self._instead or prose(status.text))
        if self._notice.cell_length > width:
            return lead + self._notice
        if self._notice:
            return headline.truncate(width, ellipsis=True) + "\n" + self._notice
        return headline + "\n" + self._detail.truncate(width, ellipsis=True)

    def _narrow_lines(self, status: Status, lead: Content, width: int, rows: int) -> list[Content]:
        room = width - lead.cell_length - sum(child.outer_size.width for child in self.children)
        card = self._card if hides_panels(self.screen) else NOTHING
        sentence = self._instead or card or prose(status.brief or status.text)
        name = inked(status.name, "strong")
        if not name and sentence.cell_length <= room:
            lead, sentence = lead + sentence, NOTHING
        elif room >= min(name.cell_length, _LEAST_OF_A_NAME):
            lead += name.truncate(room, ellipsis=True)
        if self._notice or self._is_news:
            news = _lines(self._notice or self._detail, width, rows)
            return [lead, *_lines(sentence, width, rows - len(news)), *news]
        first = _lines(prose(self._brief) if self._brief and rows == 1 else sentence, width, rows)
        second = _lines(self._detail, width, rows - len(first))
        is_cut = bool(second) and second[-1].plain.endswith("…")
        return [
            lead,
            *first,
            *(_lines(prose(self._brief, "muted"), width, 1) if is_cut else second),
        ]


def _lines(text: Content, width: int, rows: int) -> list[Content]:
    """Wraps as many whole sentences as fit in `rows`, or else as much of the first as does."""
    if not text or width < 1 or rows < 1:
        return []
    ends = [found.end() for found in re.finditer(r"[.?](?= )", text.plain)]
    for end in (len(text), *reversed(ends)):
        if len(lines := text[:end].wrap(width)) <= rows:
            return lines
    rest = Content(" ").join(line.rstrip() for line in lines[rows - 1 :])
    return [*lines[: rows - 1], rest.truncate(width, ellipsis=True)]
