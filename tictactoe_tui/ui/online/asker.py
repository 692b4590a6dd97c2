"""Sends a form's request to the server."""

from __future__ import annotations

from tictactoe_tui.remote.link import Link
from tictactoe_tui.remote.protocol import Answer, FromServer, Propose, Rename
from tictactoe_tui.text import sentence

from ..screen import BaseScreen


class Asker:
    """The screen closes if the server agrees, and otherwise shows why it did not."""

    def __init__(self, screen: BaseScreen, link: Link) -> None:
        self._screen, self._link = screen, link

    def ask(self, request: Rename | Propose) -> None:
        self.stop_waiting()  # A form that is sent twice must close only once.
        self._link.subscribe(self._hear)
        self._link.ask(request)

    def stop_waiting(self) -> None:
        self._link.unsubscribe(self._hear)

    def _hear(self, message: FromServer | None) -> None:
        if isinstance(message, Answer):
            self.stop_waiting()
            if message.refusal:
                self._screen.warn(sentence(message.refusal))
            else:
                self._screen.action_back()
