"""A game being played."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from tictactoe_tui.games import State
from tictactoe_tui.storage.files import cause
from tictactoe_tui.storage.record import Record
from tictactoe_tui.storage.saved_games import SaveFile

from ..boards.base import Scene
from ..canvas import Span, Text, prose
from ..seats import again
from ..widgets.game_panels import score_line
from ..widgets.key_bar import ENTER, Key
from ..widgets.panel import Panel
from .record_page import RecordPage

if TYPE_CHECKING:
    from ..app import TicTacToeApp


class PlayScreen(RecordPage):
    def __init__(self, shell: TicTacToeApp, record: Record, file: SaveFile | None = None) -> None:
        super().__init__(shell, record)
        self._file = file or SaveFile()
        self._save_failed = False
        if not file:
            self._save()

    def keys(self) -> list[Key]:
        over = self.game.state.outcome is not None
        return [
            *([Key(ENTER, self._rematch, "enter Rematch")] if over else []),
            *(key._replace(label="") if over else key for key in self.move_keys()),
            Key("escape", self.take_back_half_move),
            Key("u", self._undo, "u Undo", spare=2),
            Key("r", self._redo, "r Redo" * bool(self.game.undone), spare=2),
            self.copy_key,
            Key("n", self._new, "n New"),
            Key("e", self._end, "e End"),
            self.rules_key,
            self.quit_key,
        ]

    def heading(self) -> tuple[str, Text]:
        flag = [Span("  not saved", "orange")] * self._save_failed
        return self.variant.title, [*(score_line(self.record) or self.house_rule()), *flag]

    def panels(self, scene: Scene[State], width: int) -> list[Panel]:
        return [*super().panels(scene, width), self.board.legend(scene)]

    def detail(self, scene: Scene[State]) -> Text:
        if scene.state.outcome:
            return prose("Enter starts a rematch with sides swapped.", "muted")
        return super().detail(scene)

    def game_changed(self) -> None:
        super().game_changed()
        self._save()

    def unsaved(self) -> bool:
        return self._save_failed and self._under_way

    @property
    def _under_way(self) -> bool:
        return bool(self.game.ply) and not self.game.state.outcome

    def _save(self) -> None:
        try:
            self._file.save(self.record)
        except OSError as error:
            if not self._save_failed:
                self.warn(f"Not saved: {cause(error)}. Play on; c copies the record.")
            self._save_failed = True
        else:
            self._save_failed = False

    def _undo(self) -> None:
        if not self.take_back_half_move():
            self._travel(-1, "Nothing to undo.")

    def _redo(self) -> None:
        self._travel(1, "Nothing to redo.")

    def _travel(self, step: int, refusal: str) -> None:
        game = self.game.at(self.game.ply + step)
        if game.ply == self.game.ply:
            self.warn(refusal)
        else:
            self.set_game(game)

    def _rematch(self) -> None:
        self._start(again(self.record, swap=True))

    def _new(self) -> None:
        self._stop_then("Start a new game?", lambda: self._start(again(self.record, swap=False)))

    def _end(self) -> None:
        self._stop_then("End this game?", self.shell.show_menu)

    def _stop_then(self, question: str, then: Callable[[], None]) -> None:
        def stop() -> None:
            if not self.game.state.outcome:
                self.record = self.record.stop()
                self._save()
            then()

        if not self._under_way:
            stop()
        elif self._save_failed:
            self.ask(question, "This game could not be saved, and would be lost.", stop)
        else:
            self.ask(question, "This game stops here, and stays in your saved games.", stop)

    def _start(self, record: Record) -> None:
        self.record, self._file, self.cursor = record, SaveFile(), None
        self.set_game(record.game)
