"""The bars above and below every screen: the title, the status and the keys."""

from __future__ import annotations

from typing import NamedTuple

from textual import events
from textual.content import Content
from textual.widget import Widget

from tictactoe_tui.words.status import Status
from tictactoe_tui.words.wording import Remark

from ..prose import NOTHING, badge, inked, prose, remark_line

#: The keys that every screen has stand last, in this order.
_LAST_KEYS = {"escape": 1, "question_mark": 2, "q": 3}
#: Where not all fit, any other key gives way before these, and then the lowest.
_KEPT_LONGEST = {"up": 1, "down": 1, "right": 2, "n": 2, "e": 2, "escape": 3, "question_mark": 3}
_KEPT_LONGEST |= {"i": 1, "v": 1, "enter": 4, "y": 4, "q": 5}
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
    def __init__(self, title: str) -> None:
        super().__init__()
        self._title, self._detail = title, NOTHING

    def show(self, detail: Content) -> None:
        if not detail.is_same(self._detail):
            self._detail = detail
            self.refresh()

    def render(self) -> Content:
        title, detail, width = inked(self._title, "strong"), self._detail, self.size.width
        # What changes says more than the title, which gives way first.
        title = title.truncate(max(width - detail.cell_length - 2, 0), ellipsis=True)
        return title + " " * (width - title.cell_length - detail.cell_length) + detail


class StatusLine(Widget):
    """How things stand, and a line of detail. A notice takes the detail's place until a key."""

    def __init__(self) -> None:
        super().__init__()
        self._badge = self._headline = self._detail = self._notice = NOTHING

    def show(
        self, status: Status | None, detail: Remark | Content | None, instead: Content = NOTHING
    ) -> None:
        """Show a status and a detail. `instead` replaces the status's own sentence."""
        self._badge = badge(status) + " " if status else NOTHING
        headline = self._badge + (instead or prose(status.text)) if status else NOTHING
        line = remark_line(detail) if isinstance(detail, Remark) else detail or NOTHING
        if not (headline.is_same(self._headline) and line.is_same(self._detail)):
            self._headline, self._detail = headline, line
            self.refresh()

    def announce(self, notice: Remark | None) -> None:
        if notice or self._notice:
            self._notice = remark_line(notice) if notice else NOTHING
            self.refresh()

    def render(self) -> Content:
        width, height = self.size
        if not self._headline:
            return self._notice or self._detail
        if self._notice and height == 1:
            return self._notice.truncate(width, ellipsis=True)
        if self._notice.cell_length > width:
            return self._badge + self._notice
        if self._notice or height == 1:
            return self._headline.truncate(width, ellipsis=True) + "\n" + self._notice
        return self._headline + "\n" + self._detail.truncate(width, ellipsis=True)


class KeyBar(Widget):
    """The keys that work now, less some where not all fit. A click presses one.

    Textual's `Footer` mounts a widget for each key, which would slow every screen's first frame.
    A screen, or a widget that holds the focus, may have `key_labels`: by action, what to call a
    key just now. One with an empty label is left out, and still works.
    """

    def __init__(self) -> None:
        super().__init__()
        self._drawn: list[_Key] = []

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, self._bindings_changed)

    def _bindings_changed(self, _: object) -> None:
        if not self._drawn or self._keys() != self._drawn:
            self.refresh()

    def render(self) -> Content:
        self._drawn = self._keys()
        return Content(_GAP).join(
            inked(key.shown, "accent").stylize(self._weight) + inked(f" {key.label}")
            for key in self._drawn
        )

    @property
    def _weight(self) -> str:
        return "bold" if self.app.current_theme.variables["weight"] == "bold" else ""

    def on_mouse_down(self, event: events.MouseDown) -> None:
        x = event.get_content_offset_capture(self).x
        for key in self._drawn:
            if 0 <= x < key.width:
                self.app.simulate_key(key.name)
            x -= key.width + len(_GAP)

    def _keys(self) -> list[_Key]:
        nodes = (self.screen.focused or self.screen).ancestors_with_self
        labels = dict(pair for node in nodes for pair in getattr(node, "key_labels", {}).items())
        by_action: dict[str, _Key] = {}
        for _, binding, _, _ in self.screen.active_bindings.values():
            if binding.show and (label := labels.get(binding.action, binding.description)):
                key = _Key(binding.key, self.app.get_key_display(binding), label)
                by_action.setdefault(binding.action, key)
        keys = sorted(by_action.values(), key=lambda key: _LAST_KEYS.get(key.name, 0))
        for least_needed in sorted(keys, key=lambda key: _KEPT_LONGEST.get(key.name, 0)):
            if sum(key.width + len(_GAP) for key in keys) - len(_GAP) > self.size.width:
                keys.remove(least_needed)
        return keys
