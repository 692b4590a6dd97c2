"""Stepping through a record."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from tictactoe_tui.games import State
from tictactoe_tui.storage.record import Record

from ..boards.base import Scene
from ..canvas import Span, Text, fitted, prose
from ..seats import branched
from ..widgets.key_bar import ENTER, Key, arrows
from .play import PlayScreen
from .record_page import RecordPage

if TYPE_CHECKING:
    from ..app import TicTacToeApp


class ReplayScreen(RecordPage):
    def __init__(self, shell: TicTacToeApp, record: Record, from_start: bool = True) -> None:
        self._whole = record
        game = record.game.cut()
        super().__init__(shell, record.with_game(game.at(0) if from_start else game))

    def keys(self) -> list[Key]:
        last = len(self.game.line)
        return [
            *arrows(lambda dx, dy: self.wheel(dx + dy * last), "←→ Step"),
            *self.step_keys("↑ Start", "↓ End"),
            Key(f"{ENTER} p", self._play_on, "enter Play on"),
            Key("v", self.review, "v Review", spare=2),
            *self.advice_keys(),
            self.copy_key,
            self.back_key,
            self.rules_key._replace(spare=4),
            self.quit_key,
        ]

    def step_keys(self, start_label: str = "", end_label: str = "") -> list[Key]:
        last = len(self.game.line)
        return [
            Key("space r", lambda: self.wheel(1)),
            Key("u", lambda: self.wheel(-1)),
            Key("home", lambda: self.wheel(-last), start_label, spare=3),
            Key("end", lambda: self.wheel(last), end_label, spare=3),
        ]

    def wheel(self, step: int) -> None:
        self.set_game(self.game.at(self.game.ply + step))

    def click_pane(self, pane: str, x: int, y: int) -> None:
        self.wheel(1)

    def scene(self) -> Scene[State]:
        return replace(super().scene(), cursor=None, live=False)

    def heading(self) -> tuple[str, Text]:
        where = f"step {self.game.ply} of {len(self.game.line)}"
        return f"{self.variant.title} · Replay", [Span(where, "muted")]

    def detail(self, scene: Scene[State]) -> Text:
        if comment := self.record.comments.get(self.game.ply):
            return [Span(fitted(comment, self.window.width - 2), "accent")]
        return (
            ()
            if scene.state.outcome
            else prose("Enter plays on from here, as a new game.", "muted")
        )

    def whole_record(self) -> Record:
        return self._whole

    def _play_on(self) -> None:
        if self.game.state.outcome:
            self.warn("The game is over here. Step back to play on.")
        else:
            self.shell.go(PlayScreen(self.shell, branched(self.record)))
