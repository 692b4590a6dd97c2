"""A short list, and beside it a picture of what the chosen entry leads to."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from tictactoe_tui.games import Player
from tictactoe_tui.games.history import Game

from ..boards.art import draw_large_mark
from ..boards.base import Scene
from ..canvas import Canvas, Span, Text, prose
from ..variants import VARIANTS
from ..widgets.key_bar import CONFIRM, Key, arrows
from .sheet import Sheet

if TYPE_CHECKING:
    from ..app import TicTacToeApp

_LIST_WIDTH = 26
_LOGO_ROWS = 6


class Entry(NamedTuple):
    label: str
    pitch: str
    choose: Callable[[], None]
    picture: Callable[[], Game]
    #: A blank line goes above it.
    apart: bool = False
    #: A few characters at the end of its row.
    note: str = ""


def picture_of(variant: str, moves: str) -> Callable[[], Game]:
    return partial(Game.start, variant, None, moves.split())


class Chooser(Sheet):
    def __init__(self, shell: TicTacToeApp) -> None:
        super().__init__(shell)
        self._entries: Sequence[Entry] = ()
        self._row = 0

    def entries(self) -> Sequence[Entry]:
        raise NotImplementedError

    def leave_keys(self) -> list[Key]:
        return [Key("escape", self.shell.back, "esc Back"), self.quit_key]

    def entered(self) -> None:
        label = self._entries[self._row].label if self._entries else ""
        self._entries = self.entries()
        self._row = next((n for n, entry in enumerate(self._entries) if entry.label == label), 0)

    def keys(self) -> list[Key]:
        return [
            *arrows(lambda dx, dy: self.wheel(dy), "↑↓ Choose"),
            Key(CONFIRM, self._entries[self._row].choose, "enter Open"),
            Key("question_mark f1", self._show_rules, "? Rules", spare=2),
            *self.leave_keys(),
        ]

    def wheel(self, step: int) -> None:
        self._row = (self._row + step) % len(self._entries)

    def click_pane(self, pane: str, x: int, y: int) -> None:
        rows = self._rows(self.body_size.height)
        if pane == "body" and x < _LIST_WIDTH and y in rows:
            self._row = rows.index(y)
            self._entries[self._row].choose()

    def help_text(self) -> Text:
        return [Span(self._entries[self._row].pitch)]

    def _rows(self, height: int) -> list[int]:
        rows: list[int] = []
        y = _LOGO_ROWS if height >= 18 else 0
        for entry in self._entries:
            y += entry.apart and bool(rows)
            rows.append(y)
            y += 1
        return rows

    def draw_body(self, canvas: Canvas) -> None:
        rows = self._rows(canvas.height)
        if rows[0]:
            draw_large_mark(canvas, (2, 0, 9, 5), Player.X, 9, "x")
            draw_large_mark(canvas, (13, 0, 9, 5), Player.O, 9, "o")
        for n, (y, entry) in enumerate(zip(rows, self._entries, strict=True)):
            chosen = n == self._row
            if chosen:
                canvas.put(0, y, f" ▸ {entry.label}".ljust(_LIST_WIDTH - 1), "on_cursor", "cursor")
            else:
                canvas.write(3, y, prose(entry.label))
            canvas.put(
                _LIST_WIDTH - 2 - len(entry.note), y, entry.note, "on_cursor" if chosen else "muted"
            )
        game = self._entries[self._row].picture()
        board = VARIANTS[game.state.variant].board
        room = canvas.width - _LIST_WIDTH
        if sizes := [s for s in board.sizes if s.width <= room and s.height <= canvas.height]:
            canvas.paste(canvas.width - sizes[-1].width, 0, board.draw(Scene.of(game), sizes[-1]))

    def _show_rules(self) -> None:
        from .rules import RulesScreen

        self.shell.open(RulesScreen(self.shell, self._entries[self._row].picture().state))
