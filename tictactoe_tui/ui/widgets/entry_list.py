"""The list of a menu or a lobby: an `OptionList` with a pointer, which keeps its place by id."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import ClassVar, NamedTuple

from textual import events, on
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from ..prose import inked
from ..themes import style_of
from .card import Titled


class Entry(NamedTuple):
    id: str
    text: str
    ink: str = "text"
    #: What Enter does, and what the status says of it. A heading has neither.
    choose: Callable[[], object] | None = None
    help: str = ""
    #: What `d` does in the lobby, if anything.
    withdraw: Callable[[], object] | None = None
    #: Whether a rule goes above it.
    apart: bool = False


def _look(entry: Entry) -> tuple[object, ...]:
    return entry.text, entry.ink, entry.apart, entry.choose is None


class EntryList(OptionList, Titled):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,k", "cursor_up", show=False),
        Binding("down,j", "cursor_down", "Choose", key_display="↑↓"),
        Binding("enter,space", "select", "Open", key_display="enter"),
    ]

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self._entries: Sequence[Entry] = ()

    @property
    def chosen(self) -> Entry | None:
        return None if self.highlighted is None else self._entries[self.highlighted]

    def show(self, entries: Sequence[Entry], point_at: str = "", otherwise: str = "") -> None:
        """Choose `point_at`, or else the entry that was chosen, or if that is gone `otherwise`."""
        places = {entry.id: n for n, entry in enumerate(entries) if entry.choose}
        wanted, top = (point_at, self.chosen and self.chosen.id, otherwise, *places), self.scroll_y
        chosen = next((places[id] for id in wanted if id in places), None)
        old, self._entries = self._entries, entries
        # Most of a club's news changes no row, and new options are slow to measure.
        if chosen == self.highlighted and [*map(_look, old)] == [*map(_look, entries)]:
            self.watch_highlighted(chosen)
            return
        options: list[Option | None] = []
        for entry in entries:
            options += [None] * (entry.apart and bool(options))
            options.append(Option(self._prompt(entry, False), disabled=not entry.choose))
        self.set_options(options)
        self.scroll_y, self.highlighted = top, chosen

    def on_mount(self) -> None:
        self.watch(self, "highlighted", self._point, init=False)

    @on(events.Focus)
    @on(events.Blur)
    def _focus_changed(self) -> None:
        self._point(None, self.highlighted)
        if self.highlighted is not None:
            self.watch_highlighted(self.highlighted)

    def _point(self, old: int | None, new: int | None) -> None:
        for index in {old, new}:
            if index is not None and index < self.option_count:
                is_chosen = index == self.highlighted and self.screen.focused is self
                self.replace_option_prompt_at_index(
                    index, self._prompt(self._entries[index], is_chosen)
                )

    def on_option_list_option_selected(self) -> None:
        if self.chosen and self.chosen.choose:
            self.chosen.choose()

    def action_page_up(self) -> None:
        super().action_page_up()  # type: ignore[no-untyped-call]
        if self.highlighted is None:  # The page ended at a heading.
            self.action_first()

    def on_mouse_scroll_down(self) -> None:
        self.action_cursor_down()

    def on_mouse_scroll_up(self) -> None:
        self.action_cursor_up()

    def on_resize(self) -> None:
        self.call_after_refresh(self.scroll_to_highlight)

    def _prompt(self, entry: Entry, is_chosen: bool) -> Content:
        if is_chosen:
            return Content(f"▸ {entry.text}")
        row = inked(f"  {entry.text}" if entry.choose else entry.text or " ", entry.ink)
        return row.stylize("bold") if style_of(self.app, entry.ink).bold else row
