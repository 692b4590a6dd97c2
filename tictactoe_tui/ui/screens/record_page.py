"""A board screen about a game between named players: one being played, replayed or reviewed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tictactoe_tui.games import State
from tictactoe_tui.storage.record import Record

from ..boards.base import Scene
from ..canvas import Span, Text
from ..widgets.game_panels import moves_panel, players_panel
from ..widgets.key_bar import Key
from ..widgets.panel import Panel, key_hint
from .board_page import BoardPage

if TYPE_CHECKING:
    from ..adviser import Adviser
    from ..app import TicTacToeApp


class RecordPage(BoardPage):
    def __init__(self, shell: TicTacToeApp, record: Record) -> None:
        super().__init__(shell, record.game)
        self.record = record
        self.adviser: Adviser | None = None

    def game_changed(self) -> None:
        self.record = self.record.with_game(self.game)
        if self.adviser:
            self.adviser.forget()

    def consider(self) -> None:
        if self.adviser:
            self.adviser.consider()

    def advice_keys(self, hint_label: str = "") -> list[Key]:
        return [
            Key("i", lambda: self._call_adviser().toggle_hint(), hint_label, spare=2),
            Key("a", lambda: self._call_adviser().toggle_analysis()),
        ]

    def _call_adviser(self) -> Adviser:
        """It is imported on first use, so that a game without advice starts quickly."""
        from ..adviser import Adviser

        self.adviser = self.adviser or Adviser(self)
        return self.adviser

    def panels(self, scene: Scene[State], width: int) -> list[Panel]:
        return [
            self.board.spotlight(scene) or players_panel(self.record, self.board, width),
            moves_panel(
                self.game,
                self.board,
                [*key_hint("c", "Copy"), Span("  "), *key_hint("a", "Analysis")],
            ),
            *(self.adviser.panels(scene, width) if self.adviser else ()),
        ]

    def house_rule(self) -> Text:
        tiebreak = self.game.state.tiebreak
        return [Span(f"tiebreak: {tiebreak}", "muted")] if tiebreak else []

    @property
    def copy_key(self) -> Key:
        return Key("c", self._copy)

    def review(self) -> None:
        from .review import ReviewScreen

        self.shell.open(ReviewScreen(self.shell, self.whole_record()))

    def whole_record(self) -> Record:
        return self.record

    def _copy(self) -> None:
        self.shell.copy_to_clipboard(str(self.whole_record()))
        self.say(
            "Copied the record, if your terminal allows it. Paste it into the menu to open it."
        )
