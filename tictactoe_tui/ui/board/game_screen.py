"""What a game being played and the analysis board share: the moves, advice, and copying."""

from __future__ import annotations

from dataclasses import replace

from textual import on
from textual.binding import Binding
from textual.content import Content

from tictactoe_tui.coach.advice import Advice, advice_on
from tictactoe_tui.games.history import Game
from tictactoe_tui.match.actions import TakeAdvice
from tictactoe_tui.records.record import Record
from tictactoe_tui.tables.table import Table

from ..context import Context
from ..dialogs import RecordDialog
from ..navigation import WriteFile
from ..sizes import hides_panels
from .adviser import Adviser
from .board import Board
from .move_list import MoveList
from .screen import BoardScreen

HINT_KEY = Binding("i", "hint", "Hint", tooltip="a hint: the idea, then the move")
ENGINE_KEY = Binding("a", "engine", "Engine", tooltip="the engine, on or off")
COPY_KEY = Binding("c", "copy", show=False, tooltip="copy the record; twice, to see it or write it")


class GameScreen(BoardScreen):
    """Shows a game with advice. `own_game` is its table, if it is the player's own."""

    moves: MoveList

    def __init__(
        self, context: Context, game: Game, title: str, own_game: Table | None, engine_keys: Content
    ) -> None:
        super().__init__(context, game, title)
        self.own_game, self.adviser = own_game, Adviser(context, engine_keys)
        #: How many keys have been pressed here, and how many it was at the last copy.
        self._keys_pressed, self._copied_at = 0, -2
        self._hint_said = ""

    @property
    def record(self) -> Record:
        """What is copied."""
        raise NotImplementedError

    def advice_on(self, game: Game) -> Advice:
        own = self.own_game.record if self.own_game else None
        return advice_on(game, own, self.context.club_games())

    def take_advice(self, game: Game, is_a_try: bool = False) -> bool:
        """Whether there may be advice on `game`. This says why not, or what it has cost.

        Trying a move is help only in the player's own game, and never on account of another.
        """
        own = self.own_game.record if self.own_game else None
        advice = advice_on(game, own) if is_a_try else self.advice_on(game)
        if advice is Advice.COSTS_THE_RATING and self.own_game:
            self.own_game.send(TakeAdvice())
        self.warn(advice.value)
        return not advice.is_refused

    def action_hint(self) -> None:
        self.board.lower_the_guard()
        if self.adviser.why_not:
            self.warn(self.adviser.why_not)
        elif self.take_advice(self.board.game):
            self.adviser.toggle_hint()

    def action_engine(self) -> None:
        is_free = self.advice_on(self.board.game) is Advice.FREE
        if self.adviser.is_engine_on:
            self.adviser.toggle_engine()
        elif self.take_advice(self.board.game):
            self.adviser.toggle_engine()
            self.mark_the_cursors_line()
            self.show_the_panels()
            # Otherwise the notice is already saying what the engine has cost.
            if (
                is_free
                and not self.has_class("-covered")
                and (key := self.board.drawing.forecast_key)
            ):
                self.say(key)

    @on(Board.Aimed)
    def mark_the_cursors_line(self) -> None:
        if self.adviser.is_engine_on:
            self.adviser.aim_at(self.board.moves_under_cursor())

    def on_adviser_changed(self) -> None:
        self.board.show_hint(self.adviser.whole_hint)
        self.board.show_forecast(self.adviser.shows_the_engine)
        text = next(iter(self.adviser.hint_sentences), "")
        if text not in ("", self._hint_said) and hides_panels(self):
            self.say(text if self.adviser.whole_hint else f"{text} i shows the move.")
        self._hint_said = text

    def on_key(self) -> None:
        self._keys_pressed += 1

    def action_copy(self) -> None:
        # A copy is nobody's remote game, and can be played on like any other.
        record, may_write = replace(self.record, members=None), self.context.offers(WriteFile)
        # No terminal says whether it copied, so a second press shows the record.
        if self._keys_pressed == self._copied_at + 1:
            self.app.push_screen(RecordDialog(record, may_write))
        else:
            self._copied_at = self._keys_pressed
            again = "c again writes a file." if may_write else "c again shows it."
            self.copy_text(str(record), "the record", again)
