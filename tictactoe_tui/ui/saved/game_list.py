"""A list of saved games that draws only its visible rows, so it may be very long."""

from __future__ import annotations

from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.message import Message

from tictactoe_tui.storage.listing import GameSummary

from ..terminal.glyphs import fitted, padded
from ..widgets.rows import Piece, Rows, width_of

_STATUS_INKS = {
    "unfinished": "good",
    "damaged": "orange",
    "study": "accent",
    "X won": "x",
    "O won": "o",
}
#: The lines that each game takes.
_LINES = 2
_WIDTH_FOR_TIMES = 40


class GameList(Rows, can_focus=True):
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

    class Selected(Message):
        """The chosen game was clicked."""

    def __init__(self) -> None:
        super().__init__()
        self.entries: list[GameSummary] = []
        self._row = 0
        self._if_empty = ""

    @property
    def chosen(self) -> GameSummary | None:
        return self.entries[self._row] if self.entries else None

    def show(self, entries: list[GameSummary], if_empty: str, keep_place: bool = True) -> None:
        """The chosen game stays chosen, or else the one that took its place, or the first."""
        path, row = self.chosen.path if self.chosen else "", self._row if keep_place else 0
        self.entries, self._if_empty = entries, if_empty
        self.virtual_size = Size(0, _LINES * len(entries))
        self._go_to(next((n for n, entry in enumerate(entries) if entry.path == path), row))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return bool(self.entries)

    def action_move(self, rows: int) -> None:
        self._go_to(self._row + rows)

    def action_page(self, pages: int) -> None:
        self.action_move(pages * max(self.size.height // _LINES, 1))

    def action_to_end(self, direction: int) -> None:
        self.action_move(direction * len(self.entries))

    def choose(self, target: int) -> None:
        if target == self._row:
            self.post_message(self.Selected())
        self._go_to(target)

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
        rows = self.size.height // _LINES
        top = _LINES * max(min(self.scroll_offset.y // _LINES, self._row), self._row - rows + 1)
        if rows and top != self.scroll_offset.y:
            self.scroll_to(y=top, animate=False, immediate=True, force=True)

    def pieces(self, row: int) -> list[Piece]:
        (index, line), width = divmod(row, _LINES), self.scrollable_content_region.width
        if index >= len(self.entries):
            return [Piece(f" {self._if_empty}", "muted")] if row == 1 else []
        entry, is_chosen = self.entries[index], index == self._row
        pointer, paper = ("▸ ", "select") if is_chosen else ("  ", "page")
        words = _details(entry, width) if line else [(pointer, "accent"), *_names(entry, width - 3)]
        pieces = [Piece(text, ink, paper, index) for text, ink in words]
        return [*pieces, Piece(" " * (width - width_of(pieces)), "text", paper, index)]


def _names(entry: GameSummary, width: int) -> list[tuple[str, str]]:
    if entry.problem:
        return [("Cannot be read", "text")]
    if entry.is_study and (entry.x, entry.o) == ("Player 1", "Player 2"):
        return [("Analysis board", "text")]
    x = fitted(entry.x, max((width - 6) // 2, width - 6 - len(entry.o)))
    o = padded(entry.o, width - 6 - len(x))
    return [("X ", "x"), (f"{x}  ", "text"), ("O ", "o"), (o, "text")]


def _details(entry: GameSummary, width: int) -> list[tuple[str, str]]:
    room = width - len(entry.status) - 4
    about = f"{entry.variant.capitalize():<8}{entry.when}"
    if width < _WIDTH_FOR_TIMES:
        about = about.rpartition(" ")[0]  # the day, without the time
    return [
        (f"  {padded(about, room)} ", "muted"),
        (entry.status, _STATUS_INKS.get(entry.status, "muted")),
    ]
