"""A game being played."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from tictactoe_tui.games import State
from tictactoe_tui.storage.files import cause
from tictactoe_tui.storage.record import Record
from tictactoe_tui.storage.saved_games import SaveFile

from ..boards.base import Scene
from ..canvas import Span, Text, prose
from ..seats import again, level_of
from ..widgets.game_panels import score_line
from ..widgets.key_bar import ENTER, Key
from ..widgets.panel import Panel
from .board_page import COMPUTER_IS_THINKING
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
            Key("v", self._review, "v Review" * over, spare=1),
            *(key._replace(label="") if over else key for key in self.move_keys()),
            Key("escape", self.take_back_half_move),
            Key("u", self.half_move_first(self._undo), "u Undo", spare=2),
            Key("r", self._redo, "r Redo" * bool(self.game.undone), spare=2),
            *self.advice_keys(hint_label="i Hint" * (not over)),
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
        panels = super().panels(scene, width)
        if scene.state.outcome or (self.adviser and self.adviser.is_showing):
            return panels
        return [*panels, self.board.legend(scene)]

    def detail(self, scene: Scene[State]) -> Text:
        if scene.state.outcome:
            return prose("Enter starts a rematch with sides swapped; v reviews this game.", "muted")
        if self._level_to_move:
            return [Span(f"● {self.record.name(scene.state.turn)} is thinking…", "accent")]
        return super().detail(scene)

    def why_not_now(self) -> str | None:
        return COMPUTER_IS_THINKING if self._level_to_move else super().why_not_now()

    def consider(self) -> None:
        if level := self._level_to_move:
            from tictactoe_tui.engines.table import choose

            self.think(partial(choose, self.game.state, level), self.commit, self.computer_pause)
        else:
            super().consider()

    @property
    def _level_to_move(self) -> str | None:
        state = self.game.state
        return None if state.outcome else level_of(self.record, state.turn)

    def _review(self) -> None:
        if self.game.state.outcome:
            self.review()
        else:
            self.warn("A review comes when the game is over. Until then, a shows the analysis.")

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
        self._travel(-1, "Nothing to undo.")

    def _redo(self) -> None:
        self._travel(1, "Nothing to redo.")

    def _travel(self, step: int, refusal: str) -> None:
        """To the nearest position that is the keyboard's to play, or to the end of the line."""
        game, last = self.game, len(self.game.line)
        for ply in range(game.ply + step, last + 1 if step > 0 else -1, step):
            if ply == last or not level_of(self.record, game.states[ply].turn):
                self.set_game(game.at(ply))
                return
        self.warn(refusal)

    def _rematch(self) -> None:
        self._start(again(self.record, swap=True))

    def _new(self) -> None:
        self._stop_then("Start a new game?", lambda: self._start(again(self.record, swap=False)))

    def _end(self) -> None:
        self._stop_then("End this game?", self.shell.back)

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
