"""A game at one keyboard, or against the computer."""

from __future__ import annotations

from tictactoe_tui.match import Offer, OfferKind
from tictactoe_tui.match import actions as do
from tictactoe_tui.tables.table import Acted, Event, Notice

from .game import GameSession


class LocalSession(GameSession):
    _is_stalled = _is_reading = False

    @property
    def goes_on_unasked(self) -> bool:
        return self.match.series_goes_on and not self.table.save_error

    async def next_line(self) -> str | None:
        """Read a line once the computer has replied, so that a pipe meets the right position."""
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
        if self.is_up_to_the_computer() and not self.match.offer:
            self.say_status()
        await self.wait_while(lambda: self.is_up_to_the_computer() and not self._is_stalled)

    def is_up_to_the_computer(self) -> bool:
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

    def say_offer(self, offer: Offer) -> None:
        # The table accepts a draw between two at one keyboard by itself.
        if offer.kind is not OfferKind.DRAW:
            super().say_offer(offer)
