"""The list of saved games."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

from tictactoe_tui.storage.files import Unreadable, cause
from tictactoe_tui.storage.record import Record
from tictactoe_tui.storage.saved_games import (
    Entry,
    SaveFile,
    last_change,
    list_games,
    open_game,
    tally,
)
from tictactoe_tui.text import counted

from ..canvas import Canvas, Span, Text, fitted, padded, prose
from ..widgets.key_bar import CONFIRM, Key, arrows
from .play import PlayScreen
from .replay import ReplayScreen
from .review import ReviewScreen
from .sheet import Sheet

if TYPE_CHECKING:
    from ..app import TicTacToeApp

_STATUS_INKS = {"unfinished": "good", "damaged": "orange", "X won": "x", "O won": "o"}


class GamesScreen(Sheet):
    heading = "Saved games"

    def __init__(self, shell: TicTacToeApp) -> None:
        super().__init__(shell)
        self._row = self._top = 0
        self._entries: list[Entry] = []
        self._listed_at: int | None = None

    def entered(self) -> None:
        # A retry from a review adds a game. Otherwise the list stands, as it may be long.
        if (changed_at := last_change()) == self._listed_at:
            return
        chosen = self._entries[self._row].path if self._entries else ""
        try:
            self._entries, self._listed_at = list_games(), changed_at
        except Unreadable as error:
            self.warn(f"Cannot list {error}.")
        self._row = next((n for n, entry in enumerate(self._entries) if entry.path == chosen), 0)

    @property
    def _page_rows(self) -> int:
        return self.body_size.height - 2

    def keys(self) -> list[Key]:
        leave = [Key("escape", self.shell.back, "esc Back"), self.quit_key]
        if not self._entries:
            return leave
        resumable = self._entries[self._row].resumable
        return [
            *arrows(lambda dx, dy: self.wheel(dy + dx * self._page_rows), "↑↓ Choose", spare=3),
            Key("pageup", lambda: self.wheel(-self._page_rows)),
            Key("pagedown", lambda: self.wheel(self._page_rows)),
            Key("home", lambda: self.wheel(-len(self._entries))),
            Key("end", lambda: self.wheel(len(self._entries))),
            Key(CONFIRM, self._open, f"enter {'Resume' if resumable else 'Replay'}"),
            Key("r", lambda: self._show(ReplayScreen), "r Replay" * resumable, spare=2),
            Key("v", lambda: self._show(ReviewScreen), "v Review"),
            Key("d delete", self._ask_to_delete, "d Delete"),
            *leave,
        ]

    def wheel(self, step: int) -> None:
        self._row = max(0, min(self._row + step, len(self._entries) - 1))

    def click_pane(self, pane: str, x: int, y: int) -> None:
        row = self._top + y - 1
        if pane == "body" and 0 < y <= self._page_rows and row < len(self._entries):
            if row == self._row:
                self._open()
            self._row = row

    def _load(self) -> tuple[Record, SaveFile] | None:
        entry = self._entries[self._row]
        try:
            return open_game(Path(entry.path))
        except Unreadable as error:
            entry.problem, entry.result = str(error), ""
            return None

    def _open(self) -> None:
        if loaded := self._load():
            if loaded[0].resumable:
                self.shell.go(PlayScreen(self.shell, *loaded))
            else:
                self.shell.open(ReplayScreen(self.shell, loaded[0]))

    def _show(self, screen: type[ReplayScreen]) -> None:
        if loaded := self._load():
            self.shell.open(screen(self.shell, loaded[0]))

    def _ask_to_delete(self) -> None:
        entry = self._entries[self._row]
        what = f"{fitted(entry.x, 24)} against {fitted(entry.o, 24)}"
        if entry.problem:
            what = os.path.basename(entry.path)
        self.ask("Delete this game?", f"{what}, {entry.when}. This cannot be undone.", self._delete)

    def _delete(self) -> None:
        try:
            Path(self._entries[self._row].path).unlink(missing_ok=True)
        except OSError as error:
            self.warn(f"Not deleted: {cause(error)}.")
        else:
            del self._entries[self._row]
            self.wheel(0)

    def aside(self) -> Text:
        return [Span(counted(len(self._entries), "game"), "muted")]

    def help_text(self) -> Text:
        if not self._entries:
            return ()
        entry = self._entries[self._row]
        if entry.problem:
            name = fitted(os.path.basename(entry.path), 40)
            return [Span(f"! {name} is left as it is: {entry.problem}.", "orange")]
        score = tally(self._entries, entry.x, entry.o)
        return [
            Span("All their games: ", "muted"),
            Span(fitted(entry.x, 20)),
            Span(f" {score.x} – {score.o} ", "accent"),
            Span(fitted(entry.o, 20)),
            Span(f" · {score.drawn} drawn", "muted"),
        ]

    def draw_body(self, canvas: Canvas) -> None:
        if not self._entries:
            canvas.write(2, 1, prose("No games yet. Each is saved here as you play it.", "muted"))
            return
        self._top = max(min(self._top, self._row), self._row - self._page_rows + 1)
        dated = canvas.width >= 64
        name_width = (canvas.width - 21 - 17 * dated) // 2

        def columns(when: str, variant: str, x: str, o: str) -> str:
            names = f"{padded(x, name_width - 1)} {padded(o, name_width - 1)}"
            return f"{f'{when:<17}' * dated}{variant.capitalize():<8}{names} "

        canvas.put(2, 0, columns("Last played", "game", "X", "O") + "Result", "muted")
        for y, entry in enumerate(self._entries[self._top : self._top + self._page_rows], 1):
            chosen = self._top + y - 1 == self._row
            if chosen:
                canvas.put(0, y, "▸".ljust(canvas.width), "accent", "select")
            row = columns(entry.when, entry.variant, entry.x, entry.o)
            x = canvas.put(2, y, row, "strong" if chosen else "text")
            canvas.put(x, y, entry.status, _STATUS_INKS.get(entry.status, "muted"))
