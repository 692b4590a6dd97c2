"""The bars above and below every screen: the title, the status and the keys."""

from __future__ import annotations

import re
import time
from typing import NamedTuple

from textual import events
from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

from tictactoe_tui.words.status import Status
from tictactoe_tui.words.wording import Remark

from ..prose import NOTHING, badge, inked, prose, remark_line
from ..sizes import hides_panels

#: The keys that every screen has stand last, in this order.
_LAST_KEYS = {"z": 1, "escape": 2, "question_mark": 3, "q": 4}
#: Where not all fit, any other key gives way before these, and then these in order.
_RANKS = ("up down i v", "right n e c d tab", "escape question_mark", "z enter y", "q")
_KEPT_LONGEST = {key: rank for rank, keys in enumerate(_RANKS, 1) for key in keys.split()}
_ARROWS = {"←": "left", "↑": "up", "↓": "down", "→": "right"}
_GAP = "  "


class _Key(NamedTuple):
    #: What Textual calls it, and what the bar does.
    name: str
    shown: str
    label: str

    @property
    def width(self) -> int:
        return len(self.shown) + 1 + len(self.label)


class TitleBar(Widget):
    """A title, and details at the right. What does not fit goes whole, from the left."""

    def __init__(self, title: str) -> None:
        super().__init__()
        self._title = title
        self._details: list[Content] = []

    def show(self, *details: Content) -> None:
        old, self._details = self._details, [*filter(None, details)]
        if not NOTHING.join(old).is_same(NOTHING.join(self._details)):
            self.refresh()

    def render(self) -> Content:
        details, width = self._details, self.size.width
        if alert := getattr(self.app, "alert", ""):
            details = [*details, inked(f" {alert} ", "on_chip", "cursor")]
        # What changes says more than the title, which first gives way to its own first word.
        for dropped in range(len(details) + 1):
            detail = inked(" · ", "muted").join(details[dropped:])
            for title in (self._title, self._title.split()[0]):
                if (gap := width - len(title) - detail.cell_length) >= 2:
                    return inked(title, "strong") + " " * gap + detail
        return NOTHING


class KeyBar(Widget):
    """The keys that work now, less some where not all fit. A click presses one.

    Textual's `Footer` cannot drop keys by rank, as a window of 36 columns needs.
    A screen, or a widget that holds the focus, may have `key_labels`: by action, what to call a
    key just now. One with an empty label is left out, and still works.
    """

    def __init__(self) -> None:
        super().__init__()
        self._drawn: list[list[_Key]] = []

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return viewport.height // 14

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, self._bindings_changed)

    def _bindings_changed(self, _: object) -> None:
        if not self._drawn or self._rows() != self._drawn:
            self.refresh()

    def render(self) -> Content:
        self._drawn = self._rows()
        return Content("\n").join(
            Content(_GAP).join(map(self._text_of, row)) for row in self._drawn
        )

    def _text_of(self, key: _Key) -> Content:
        return inked(key.shown, "accent").stylize(self._weight) + inked(f" {key.label}")

    @property
    def _weight(self) -> str:
        return "bold" if self.app.current_theme.variables["weight"] == "bold" else ""

    def on_mouse_down(self, event: events.MouseDown) -> None:
        x, y = event.get_content_offset_capture(self)
        for key in self._drawn[y] if 0 <= y < len(self._drawn) else ():
            if 0 <= x < key.width:
                self.app.simulate_key(_ARROWS.get(key.shown[x : x + 1], key.name))
            x -= key.width + len(_GAP)

    def _rows(self) -> list[list[_Key]]:
        nodes = (self.screen.focused or self.screen).ancestors_with_self
        labels = dict(pair for node in nodes for pair in getattr(node, "key_labels", {}).items())
        by_action: dict[str, _Key] = {}
        for _, binding, _, _ in self.screen.active_bindings.values():
            if binding.show and (label := labels.get(binding.action, binding.description)):
                key = _Key(binding.key, self.app.get_key_display(binding), label)
                by_action.setdefault(binding.action, key)
        keys = sorted(by_action.values(), key=lambda key: _LAST_KEYS.get(key.name, 0))
        for least_needed in sorted(keys, key=lambda key: _KEPT_LONGEST.get(key.name, 0)):
            if len(_wrapped(keys, self.size.width)) > self.size.height:
                keys.remove(least_needed)
        return _wrapped(keys, self.size.width)


def _wrapped(keys: list[_Key], width: int) -> list[list[_Key]]:
    rows: list[list[_Key]] = []
    for key in keys:
        if not rows or sum(other.width + len(_GAP) for other in rows[-1]) + key.width > width:
            rows.append([])
        rows[-1].append(key)
    return rows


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
