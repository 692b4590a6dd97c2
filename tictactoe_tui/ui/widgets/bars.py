"""The bars above and below every screen: the title, the status and the keys."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from textual.app import ComposeResult
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Footer

from tictactoe_tui.words.status import Status
from tictactoe_tui.words.wording import Remark

from ..prose import NOTHING, badge, inked, prose, remark_line

if TYPE_CHECKING:
    from textual.widgets._footer import FooterKey

#: The keys that every screen has stand last, in this order.
_LAST_KEYS = {"escape": 1, "question_mark": 2, "q": 3}
#: Where not all fit, any other key gives way before these, and then the lowest.
_KEPT_LONGEST = {"up": 1, "down": 1, "right": 1, "n": 2, "e": 2, "escape": 3, "question_mark": 3}
_KEPT_LONGEST |= {"i": 1, "v": 1, "enter": 4, "y": 4, "q": 5}
_GAP = 2


class TitleBar(Widget):
    def __init__(self, title: str) -> None:
        super().__init__()
        self._title, self._aside = title, NOTHING

    def show(self, aside: Content) -> None:
        if not aside.is_same(self._aside):
            self._aside = aside
            self.refresh()

    def render(self) -> Content:
        title, aside, width = inked(self._title, "strong"), self._aside, self.size.width
        # What changes says more than the title, which gives way first.
        title = title.truncate(max(width - aside.cell_length - 2, 0), ellipsis=True)
        return title + " " * (width - title.cell_length - aside.cell_length) + aside


class StatusLine(Widget):
    """How things stand, and a line of detail. A notice takes the detail's place until a key."""

    def __init__(self) -> None:
        super().__init__()
        self._badge = self._headline = self._detail = self._notice = NOTHING

    def show(
        self, status: Status | None, detail: Remark | Content | None, instead: Content = NOTHING
    ) -> None:
        """`instead` replaces the status's own sentence."""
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


class KeyBar(Footer):
    """Textual's footer, less some keys where not all fit.

    A screen, or a widget that holds the focus, may have `key_labels`: by action, what to call a
    key just now. One with an empty label is left out, and still works.
    """

    def __init__(self) -> None:
        super().__init__(compact=True, show_command_palette=False)
        self._shown: object = None

    def compose(self) -> ComposeResult:
        keys, labels = cast("list[FooterKey]", list(super().compose())), self._labels()
        # Noted here and not in `recompose`, since the window can change between the two.
        self._shown = self._to_show() if keys else None
        for key in keys:
            key.description = labels.get(key.action, key.description)
        keys = [key for key in keys if key.description]
        keys.sort(key=lambda key: _LAST_KEYS.get(key.key, 0))
        for spare in sorted(keys, key=lambda key: _KEPT_LONGEST.get(key.key, 0)):
            width = sum(len(key.key_display) + 1 + len(key.description) + _GAP for key in keys)
            if width - _GAP > self._room():
                keys.remove(spare)
        for key in keys:
            # Left to the footer, this would have each key styled twice.
            yield key.add_class("-compact", update=False)

    def _labels(self) -> dict[str, str]:
        nodes = (self.screen.focused or self.screen).ancestors_with_self
        return dict(pair for node in nodes for pair in getattr(node, "key_labels", {}).items())

    def _room(self) -> int:
        """Its own width once it has one: the window's can change and change back unannounced."""
        return self.size.width or self.app.size.width - self.styles.padding.width

    def _to_show(self) -> object:
        bindings = [active.binding for active in self.screen.active_bindings.values()]
        return self._room(), [key for key in bindings if key.show], self._labels()

    async def recompose(self) -> None:
        """Rebuilding it is slow, so that happens only if it would come out differently."""
        if self.is_attached and self._to_show() != self._shown:
            await super().recompose()

    def on_resize(self) -> None:
        self.refresh_bindings()
