"""The bars above and below every screen: the title and the keys."""

from __future__ import annotations

from typing import NamedTuple

from textual import events
from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

from ..prose import NOTHING, inked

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

    Textual's `Footer` mounts a widget for each key, which would slow every screen's first frame.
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
