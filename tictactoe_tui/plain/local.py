"""A game at one keyboard, or against the computer."""

from __future__ import annotations

from functools import partial

from tictactoe_tui.coach.hints import explain, idea
from tictactoe_tui.engines.process import EngineProcess, WorkerFailed
from tictactoe_tui.engines.registry import analyse
from tictactoe_tui.games import State
from tictactoe_tui.match import actions as do
from tictactoe_tui.tables.table import Acted, Event, Notice, Table
from tictactoe_tui.text import sentence

from .console import Console
from .game import GameSession
from .session import Command

_SECONDS_FOR_A_HINT = 0.8


class LocalSession(GameSession):
    def __init__(self, console: Console, table: Table, engine: EngineProcess) -> None:
        super().__init__(console, table)
        self._engine = engine
        #: The position whose idea was told, and the move that goes with that idea.
        self._hinted: tuple[State, str] | None = None
        self._is_stalled = self._is_reading = False

    def own_commands(self) -> dict[str, Command]:
        hint = Command("gives the idea, and then the move", self._hint)
        return {"hint": hint, **super().own_commands()}

    @property
    def goes_on_unasked(self) -> bool:
        return self.match.series_goes_on and not self.table.save_error

    async def next_line(self) -> str | None:
        """Only once the computer has replied, so that piped lines meet the right position."""
        await self._let_the_computer_reply()
        if self.match.result and self.goes_on_unasked:
            self._start_the_next_game()
            await self._let_the_computer_reply()
        self._is_reading = True
        line = await super().next_line()
        self._is_reading = False
        self.table.retry()
        if self.match.result and self.goes_on_unasked and line not in (None, "quit"):
            return ""  # time ran out while it was typed, so it is not meant for the next game
        return line

    def _start_the_next_game(self) -> None:
        self.say_status()
        self.table.send(do.NextGame())

    async def _let_the_computer_reply(self) -> None:
        self._is_stalled = False
        if self._is_up_to_the_computer() and not self.match.offer:
            self.say_status()
        await self.wait_while(lambda: self._is_up_to_the_computer() and not self._is_stalled)

    def _is_up_to_the_computer(self) -> bool:
        offer, mover = self.match.offer, self.match.mover
        asked = offer.by.opponent if offer else mover
        return asked is not None and not self.table.is_ours(asked)

    def hear(self, event: Event) -> None:
        # A notice that no action follows says that the computer has failed.
        self._is_stalled = isinstance(event, Notice)
        super().hear(event)
        if self._is_reading and isinstance(event, Acted):
            if self.match.result and self.goes_on_unasked:
                self.say("Enter starts the next game.")
            self.say_status()

    async def _hint(self) -> None:
        state = self.game.state
        if not self.match.mover:
            self.say("The game is over.")
            return
        if self._hinted and self._hinted[0] == state:
            self._advise(self._hinted[1])
            return
        try:
            verdicts = await self._engine.run(partial(analyse, state, _SECONDS_FOR_A_HINT))
        except WorkerFailed as failure:
            self.say(sentence(str(failure)))
            return
        self._hinted = state, explain(state, verdicts)
        self._advise(f"{idea(state, verdicts)} Type hint again for the move.")

    def _advise(self, advice: str) -> None:
        if self.table.record.is_unaided:
            self.table.send(do.TakeAdvice())
        self.say(advice)
