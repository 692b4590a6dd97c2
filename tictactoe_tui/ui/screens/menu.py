"""The menu: a short list, and beside it a picture of what each entry leads to."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from tictactoe_tui.games import Player
from tictactoe_tui.games.history import Game
from tictactoe_tui.storage.files import Unreadable
from tictactoe_tui.storage.reader import parse_record
from tictactoe_tui.storage.saved_games import latest_unfinished
from tictactoe_tui.text import counted, sentence

from ..boards.art import draw_large_mark
from ..boards.base import Scene
from ..canvas import Canvas, Span, Text, fitted, prose
from ..variants import VARIANTS
from ..widgets.key_bar import CONFIRM, Key, arrows
from .sheet import Sheet

if TYPE_CHECKING:
    from ..app import TicTacToeApp

_LIST_WIDTH = 26


class Entry(NamedTuple):
    label: str
    pitch: str
    choose: Callable[[], None]
    picture: Callable[[], Game]
    #: A blank line goes above it.
    apart: bool = False


def _sample(variant: str) -> Callable[[], Game]:
    return lambda: Game.start(variant, None, VARIANTS[variant].sample.split())


class MenuScreen(Sheet):
    heading = "Tic Tac Toe, but deeper"

    def __init__(self, shell: TicTacToeApp) -> None:
        super().__init__(shell)
        self._row = 0
        self._look_for_a_game()

    def reopened(self) -> None:
        label = self._entries[self._row].label
        self._look_for_a_game()
        self._row = next((n for n, entry in enumerate(self._entries) if entry.label == label), 0)

    def _look_for_a_game(self) -> None:
        problems: list[str] = []
        self._unfinished = latest_unfinished(False, problems)
        if problems:
            self.warn(f"{problems[0]}.")
        self._entries = []
        if self._unfinished:
            record = self._unfinished[0]
            names = " against ".join(fitted(record.name(player), 24) for player in Player)
            title = VARIANTS[record.game.state.variant].short_title
            pitch = f"Carry on with {title}: {names}, {counted(record.game.ply, 'move')} in."
            self._entries.append(Entry("Resume", pitch, self._resume, lambda: record.game))
        self._entries += [
            Entry(variant.title, variant.pitch, partial(self._set_up, name), _sample(name), n == 0)
            for n, (name, variant) in enumerate(VARIANTS.items())
        ]
        self._entries += [
            Entry(
                "Saved games",
                "Resume or replay any game that you have played. "
                "To open someone else's, paste its record or moves here.",
                self._show_games,
                _sample("super"),
                apart=True,
            ),
            Entry(
                "Settings",
                "Names, theme, digit layout and animation.",
                self._show_settings,
                _sample("super"),
            ),
        ]

    def keys(self) -> list[Key]:
        return [
            *arrows(lambda dx, dy: self.wheel(dy), "↑↓ Choose"),
            Key(CONFIRM, self._entries[self._row].choose, "enter Open"),
            Key("question_mark f1", self._show_rules, "? Rules"),
            self.quit_key,
        ]

    def wheel(self, step: int) -> None:
        self._row = (self._row + step) % len(self._entries)

    def click_pane(self, pane: str, x: int, y: int) -> None:
        rows = self._rows(self.body_size.height)
        if pane == "body" and x < _LIST_WIDTH and y in rows:
            self._row = rows.index(y)
            self._entries[self._row].choose()

    def paste(self, text: str) -> None:
        from .replay import ReplayScreen

        try:
            record = parse_record(text)
        except Unreadable as error:
            self.warn(sentence(f"cannot open what was pasted: {error}"))
        else:
            self.shell.open(ReplayScreen(self.shell, record, from_start=False))

    def help_text(self) -> Text:
        return [Span(self._entries[self._row].pitch)]

    def _rows(self, height: int) -> list[int]:
        rows: list[int] = []
        y = 6 if height >= 18 else 0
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
            if n == self._row:
                canvas.put(0, y, f" ▸ {entry.label}".ljust(_LIST_WIDTH - 1), "on_cursor", "cursor")
            else:
                canvas.write(3, y, prose(entry.label))
        game = self._entries[self._row].picture()
        board = VARIANTS[game.state.variant].board
        room = canvas.width - _LIST_WIDTH
        if sizes := [s for s in board.sizes if s.width <= room and s.height <= canvas.height]:
            canvas.paste(canvas.width - sizes[-1].width, 0, board.draw(Scene.of(game), sizes[-1]))

    # Each screen is imported when it is opened, so that the menu starts quickly.

    def _resume(self) -> None:
        from .play import PlayScreen

        assert self._unfinished is not None
        self.shell.go(PlayScreen(self.shell, *self._unfinished))

    def _set_up(self, variant: str) -> None:
        from .setup import SetupScreen

        self.shell.open(SetupScreen(self.shell, variant))

    def _show_games(self) -> None:
        from .games import GamesScreen

        self.shell.open(GamesScreen(self.shell))

    def _show_settings(self) -> None:
        from .settings import SettingsScreen

        self.shell.open(SettingsScreen(self.shell))

    def _show_rules(self) -> None:
        from .rules import RulesScreen

        self.shell.open(RulesScreen(self.shell, self._entries[self._row].picture().state))
