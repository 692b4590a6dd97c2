"""A teaching game, line by line. A warning is a question, which the next line answers."""

from __future__ import annotations

from tictactoe_tui.coach.teacher import Comment
from tictactoe_tui.match import actions as do
from tictactoe_tui.tables.table import Event
from tictactoe_tui.tables.teaching import DECIDE_FIRST, TeachingTable
from tictactoe_tui.words.status import match_status

from .local import LocalSession
from .session import Command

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
