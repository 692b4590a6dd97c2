"""A game at one keyboard or against the computer, with or without a coach."""

from __future__ import annotations

from tictactoe_tui.coach.teacher import Comment
from tictactoe_tui.match import Offer, OfferKind
from tictactoe_tui.match import actions as do
from tictactoe_tui.tables.table import Acted, Event, Notice
from tictactoe_tui.tables.teaching import DECIDE_FIRST, TeachingTable
from tictactoe_tui.words.status import match_status

from .game import GameSession
from .session import Command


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


_QUESTION = "Take it back? Type yes or no."


class TeachingSession(LocalSession):
    table: TeachingTable

    _told_comment: Comment | None = None

    @property
    def _is_asking(self) -> bool:
        return self.table.is_held and bool(self.match.mover) and not self.match.offer

    def begin(self) -> None:
        super().begin()
        self.say("This is a teaching game: the coach will stop you if you make a real mistake.")

    def own_commands(self) -> dict[str, Command]:
        if not self._is_asking:
            return super().own_commands()
        return super().own_commands() | {
            "yes": self.sending(do.Undo(), "takes your move back"),
            "no": Command("lets it stand", self._let_stand),
            "hint": Command("waits for your answer", lambda: self.say(DECIDE_FIRST)),
        }

    async def play(self, text: str) -> None:
        if self._is_asking:
            self.say(DECIDE_FIRST)
        else:
            await super().play(text)

    def say_status(self) -> None:
        if not self._is_asking:
            super().say_status()
        elif self.console.owes_a_status:
            self.console.say_status(f"{match_status(self.match).lead}. But first: {_QUESTION}")

    def _let_stand(self) -> None:
        self.say("The move stands.")
        self.table.let_stand()

    def is_up_to_the_computer(self) -> bool:
        return not self._is_asking and (self.table.is_looking or super().is_up_to_the_computer())

    def hear(self, event: Event) -> None:
        comment, told, self._told_comment = (
            self.table.comment,
            self._told_comment,
            self.table.comment,
        )
        if comment and comment is not told:
            self.say(" ".join((f"Coach: {comment.heading}.", *comment.sentences)))
        super().hear(event)
