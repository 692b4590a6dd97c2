"""A list to pick from, whose rows may change many times a second."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import ClassVar, NamedTuple

from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.message import Message

from ..terminal.glyphs import padded
from .rows import CursorRows, Piece


class Entry(NamedTuple):
    id: str
    text: str
    ink: str = "text"
    #: What Enter does, and what the status says of it. A heading has neither.
    choose: Callable[[], object] | None = None
    help: str = ""
    #: What `d` does, if anything.
    delete: Callable[[], object] | None = None


def _about(entry: Entry | None) -> tuple[str, str] | None:
    return entry and (entry.id, entry.help)


class PickList(CursorRows):
    """Textual's `OptionList` would lay itself out again at each change.

    This one keeps its place by id, and repaints only the rows in sight that have changed.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("pagedown", "move(10)", show=False),
        Binding("pageup", "move(-10)", show=False),
        Binding("end", "move(9999)", show=False),
        Binding("home", "move(-9999)", show=False),
        Binding("enter,space", "choose", "Open", key_display="enter"),
    ]

    class Highlighted(Message):
        pass

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self._entries: Sequence[Entry] = ()
        self._at = 0

    @property
    def chosen(self) -> Entry | None:
        entry = self._entries[self._at] if self._entries else None
        return entry if entry and entry.choose else None

    def show(self, entries: Sequence[Entry], point_at: str = "", otherwise: str = "") -> None:
        """Choose `point_at`, or else the entry that was chosen, or if that is gone `otherwise`."""
        before, was_chosen = self._in_sight(), self.chosen
        places = {entry.id: n for n, entry in enumerate(entries) if entry.choose}
        wanted = (point_at, was_chosen.id if was_chosen else "", otherwise, *places)
        self._entries, self._at = entries, next((places[id] for id in wanted if id in places), 0)
        self._fit_the_rows()
        if self.has_focus:
            self.keep_in_sight(self._at)
            if _about(self.chosen) != _about(was_chosen):
                self.post_message(self.Highlighted())
        for row, (old, new) in enumerate(zip_longest(before, self._in_sight())):
            if old != new:
                self.refresh_line(self.scroll_offset.y + row)

    def _fit_the_rows(self) -> None:
        """A new virtual size has the screen laid out again, so rows that all fit are given none."""
        count = len(self._entries)
        self.virtual_size = Size(0, count if count > self.size.height else 0)

    def _in_sight(self) -> list[tuple[str, str, bool]]:
        top = self.scroll_offset.y
        rows = enumerate(self._entries[top : top + self.size.height], top)
        return [(entry.text, entry.ink, self.has_focus and n == self._at) for n, entry in rows]

    def _go_to(self, row: int) -> None:
        self._at = row
        self.keep_in_sight(row)
        self.refresh()
        self.post_message(self.Highlighted())

    def pieces(self, row: int) -> list[Piece]:
        if row >= len(self._entries):
            return []
        entry, width = self._entries[row], self.scrollable_content_region.width
        if not entry.choose:
            return [Piece(padded(entry.text, width), entry.ink)]
        if row == self._at and self.has_focus:
            return [Piece(padded(f"▸ {entry.text}", width), "on_chip", "cursor", row)]
        return [Piece(padded(f"  {entry.text}", width), entry.ink, target=row)]

    def choose(self, target: int) -> None:
        self._go_to(target)
        self.action_choose()

    def action_move(self, steps: int) -> None:
        if rows := [n for n, entry in enumerate(self._entries) if entry.choose]:
            # A single step goes round the ends, as in the menu.
            place = rows.index(self._at) + steps
            last = len(rows) - 1
            self._go_to(rows[place % len(rows) if abs(steps) == 1 else max(0, min(place, last))])

    def action_choose(self) -> None:
        if self.chosen and self.chosen.choose:
            self.chosen.choose()

    def on_focus(self) -> None:
        self._go_to(self._at)

    def on_resize(self) -> None:
        self._fit_the_rows()
        self._go_to(self._at)
