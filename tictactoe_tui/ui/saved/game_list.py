"""A list of saved games that draws only its visible rows, so it may be very long."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Container
from datetime import date, timedelta
from itertools import groupby
from typing import ClassVar

from rich.cells import cell_len
from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.message import Message

from tictactoe_tui.games import Player
from tictactoe_tui.storage.listing import GameSummary
from tictactoe_tui.storage.results import Owner
from tictactoe_tui.words.status import game_label

from ..terminal.glyphs import fitted
from ..widgets.rows import Piece, Rows, width_of

_STATUS_INKS = {"unfinished": "good", "damaged": "orange", "study": "accent"}
#: The lines that each game takes, and those of the heading above each day's games.
_LINES, _HEADING_LINES = 2, 2


class GameList(Rows, can_focus=True):
    """An `OptionList` measures every entry before it draws, and there may be ten thousand."""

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

    def __init__(self, owner: Owner) -> None:
        super().__init__()
        self._owner = owner
        self.entries: list[GameSummary] = []
        #: The paths of the games that each stand for a whole series, of which they are the latest.
        self.series: Container[str] = ()
        self._row = 0
        self._if_empty = ""
        #: The line at which each game starts.
        self._tops: list[int] = []

    @property
    def chosen(self) -> GameSummary | None:
        return self.entries[self._row] if self.entries else None

    def show(self, entries: list[GameSummary], if_empty: str, keep_place: bool = True) -> None:
        """The chosen game stays chosen, or else the one that took its place, or the first."""
        path, row = self.chosen.path if self.chosen else "", self._row if keep_place else 0
        self.entries, self._if_empty = entries, if_empty
        # The first heading has no blank line above it.
        self._tops, line = [], -1
        for _, games in groupby(entries, key=_day_of):
            line += _HEADING_LINES
            for _ in games:
                self._tops.append(line)
                line += _LINES
        self.virtual_size = Size(0, max(line, 0))
        self._go_to(next((n for n, entry in enumerate(entries) if entry.path == path), row))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return bool(self.entries)

    def action_move(self, rows: int) -> None:
        self._go_to(self._row + rows)

    def action_page(self, pages: int) -> None:
        self.action_move(pages * max(self.size.height // _LINES, 1))

    def action_to_end(self, direction: int) -> None:
        self.action_move(direction * len(self.entries))

    def keep_in_sight(self, first: int, count: int = 1) -> None:
        """Scroll to `count` rows from `first`, and to the row above, which may be a heading."""
        height = self.size.height
        top = max(min(self.scroll_offset.y, first - 1), first + count - height, 0)
        if height and top != self.scroll_offset.y:
            self.scroll_to(y=top, animate=False, immediate=True, force=True)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        event.prevent_default()
        self.action_move(1)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        event.prevent_default()
        self.action_move(-1)

    def choose(self, target: int) -> None:
        if target == self._row:
            self.post_message(self.Selected())
        self._go_to(target)

    def on_resize(self) -> None:
        self._keep_in_view()

    def _go_to(self, row: int) -> None:
        self._row = max(0, min(row, len(self.entries) - 1))
        self._keep_in_view()
        self.refresh()
        self.post_message(self.Highlighted())

    def _keep_in_view(self) -> None:
        if self.entries:
            self.keep_in_sight(self._tops[self._row], _LINES)

    def pieces(self, row: int) -> list[Piece]:
        if not self.entries:
            return [Piece(f" {self._if_empty}", "muted")] if row == 1 else []
        index, width = bisect_right(self._tops, row) - 1, self.scrollable_content_region.width
        if index < 0 or (line := row - self._tops[index]) >= _LINES:
            is_a_heading = self._tops[index + 1 : index + 2] == [row + 1]
            return _heading(self.entries[index + 1], width - 1) if is_a_heading else []
        entry, is_chosen = self.entries[index], index == self._row
        pointer, paper = ("▸ ", "select") if is_chosen else ("  ", ("page", "tile")[index % 2])
        is_a_series = entry.path in self.series
        words = [(pointer, "accent"), *_headline(entry, is_a_series, width - 3)]
        if line:
            words = _details(entry, is_a_series, self._owner.side_in(entry))
        pieces = [Piece(text, ink, paper, index) for text, ink in words]
        return [*pieces, Piece(" " * (width - width_of(pieces)), "text", paper, index)]


def _day_of(entry: GameSummary) -> str:
    return entry.when.rpartition(" ")[0] if entry.when[0].isdigit() else entry.when


def _heading(entry: GameSummary, width: int) -> list[Piece]:
    today, day = date.today(), _day_of(entry)
    day = {str(today): "Today", str(today - timedelta(1)): "Yesterday"}.get(day, day)
    return [Piece(f"{day} ", "accent"), Piece("─" * (width - len(day) - 1), "faint")]


def _winner(entry: GameSummary, is_a_series: bool) -> Player | None:
    if is_a_series:
        return entry.series.winner_at(entry.score)
    return {"X won": Player.X, "O won": Player.O}.get(entry.status)


def _headline(entry: GameSummary, is_a_series: bool, width: int) -> list[tuple[str, str]]:
    """Names both players, the winner first."""
    if entry.problem:
        return [("Cannot be read", "text")]
    if entry.is_study and (entry.x, entry.o) == ("Player 1", "Player 2"):
        return [("Analysis board", "text")]
    winner = _winner(entry, is_a_series)
    order = -1 if winner is Player.O else 1
    first, second = (entry.x, entry.o)[::order]
    verb = " drew with " if entry.status == "draw" and not is_a_series else " – "
    verb = " beat " if winner else verb
    score = " {}–{}".format(*entry.score[:2][::order]) if is_a_series else ""
    room = width - len(verb) - len(score)
    first = fitted(first, max(room // 2, room - cell_len(second)))
    second = fitted(second, room - cell_len(first))
    ink = "strong" if winner else "text"
    return [(first, ink), (verb, "muted"), (second, "text"), (score, "accent")]


def _details(entry: GameSummary, is_a_series: bool, own: Player | None) -> list[tuple[str, str]]:
    """`own` is the player's side, if the game is theirs."""
    stage = f"best of {entry.series.best_of}" if is_a_series else game_label(entry.series)
    time = "" if stage else entry.when.removeprefix(_day_of(entry)).strip()
    about = " · ".join(filter(None, (time, entry.variant.capitalize(), stage)))
    status = "unfinished" if is_a_series else entry.status
    ink = _STATUS_INKS.get(status, "muted")
    if winner := _winner(entry, is_a_series):
        by_side = "" if is_a_series else f"{winner} won"
        status, ink = {winner: "you won", winner.opponent: "you lost", None: by_side}[own], "text"
    return [(f"  {about}{status and ' · '}", "muted"), (status, ink)]
