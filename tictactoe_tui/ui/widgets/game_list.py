"""A list of saved games that draws only its visible rows, so it may be very long."""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar

from rich.segment import Segment
from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from tictactoe_tui.storage.listing import Entry

from ..terminal.glyphs import padded
from ..themes import style_of

_STATUS_INKS = {"unfinished": "good", "damaged": "orange", "X won": "x", "O won": "o"}
_WIDTH_FOR_DATES = 64


class GameList(ScrollView, can_focus=True, inherit_bindings=False):
    """Its first line is the heading, which stays put."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down,j", "move(1)", "Choose", key_display="↑↓"),
        Binding("up,k", "move(-1)", show=False),
        Binding("pagedown,right,l", "page(1)", show=False),
        Binding("pageup,left,h", "page(-1)", show=False),
        Binding("home", "to_end(-1)", show=False),
        Binding("end", "to_end(1)", show=False),
    ]

    class Highlighted(Message):
        pass

    @dataclass
    class Selected(Message):
        entry: Entry

    def __init__(self) -> None:
        super().__init__()
        self.entries: list[Entry] = []
        self._row = 0
        self._if_empty = ""

    @property
    def chosen(self) -> Entry | None:
        return self.entries[self._row] if self.entries else None

    def show(self, entries: list[Entry], if_empty: str) -> None:
        """The chosen game stays chosen, or else the one that took its place."""
        path = self.chosen.path if self.chosen else ""
        self.entries, self._if_empty = entries, if_empty
        self.virtual_size = Size(0, len(entries) + 1)
        self._go_to(next((n for n, entry in enumerate(entries) if entry.path == path), self._row))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return bool(self.entries)

    def action_move(self, rows: int) -> None:
        self._go_to(self._row + rows)

    def action_page(self, pages: int) -> None:
        self.action_move(pages * max(self.size.height - 1, 1))

    def action_to_end(self, direction: int) -> None:
        self.action_move(direction * len(self.entries))

    def on_click(self, event: events.Click) -> None:
        place = event.get_content_offset(self)
        if place and place.y and (row := self.scroll_offset.y + place.y - 1) < len(self.entries):
            if row == self._row:
                self.post_message(self.Selected(self.entries[row]))
            self._go_to(row)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        event.prevent_default()
        self.action_move(1)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        event.prevent_default()
        self.action_move(-1)

    def on_resize(self) -> None:
        self._keep_in_view()

    def _go_to(self, row: int) -> None:
        self._row = max(0, min(row, len(self.entries) - 1))
        self._keep_in_view()
        self.refresh()
        self.post_message(self.Highlighted())

    def _keep_in_view(self) -> None:
        top = max(min(self.scroll_offset.y, self._row), self._row - self.size.height + 2)
        if self.size.height > 1 and top != self.scroll_offset.y:
            self.scroll_to(y=top, animate=False, immediate=True, force=True)

    def render_line(self, y: int) -> Strip:
        row, width = self.scroll_offset.y + y - 1, self.scrollable_content_region.width
        paper = "select" if y and row == self._row and self.entries else "page"
        pieces = []
        if not self.entries:
            pieces = [(f"  {self._if_empty}", "muted")] if y == 1 else []
        elif not y:
            pieces = [(f"  {_columns(width, 'Last played', 'game', 'X', 'O')}Result", "muted")]
        elif row < len(self.entries):
            entry, is_chosen = self.entries[row], row == self._row
            pieces = [
                ("▸ " if is_chosen else "  ", "accent"),
                (
                    _columns(width, entry.when, entry.variant, entry.x, entry.o),
                    "strong" if is_chosen else "text",
                ),
                (entry.status, _STATUS_INKS.get(entry.status, "muted")),
            ]
        strip = Strip([Segment(text, style_of(self.app, ink, paper)) for text, ink in pieces])
        return strip.adjust_cell_length(width, style_of(self.app, "text", paper))


def _columns(width: int, when: str, variant: str, x: str, o: str) -> str:
    date = f"{when:<17}" if width >= _WIDTH_FOR_DATES else ""
    name_width = (width - 21 - len(date)) // 2 - 1
    return f"{date}{variant.capitalize():<8}{padded(x, name_width)} {padded(o, name_width)} "
