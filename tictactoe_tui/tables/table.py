"""What every table offers, and what it announces."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple

from tictactoe_tui.games import Player
from tictactoe_tui.match import Match
from tictactoe_tui.match.actions import Action
from tictactoe_tui.storage.record import Record


class Acted(NamedTuple):
    """The match has changed."""

    player: Player
    action: Action


class Notice(NamedTuple):
    """A refusal, or trouble with the disk or the computer, as a sentence."""

    text: str


Event = Acted | Notice
Listener = Callable[[Event], None]


class Table(ABC):
    """Its clock is read with `time.monotonic()`."""

    def __init__(self, record: Record) -> None:
        self.record = record
        #: Why the game as it stands is not on disk, if it is not.
        self.save_error = ""
        self._listeners: list[Listener] = []

    @property
    def match(self) -> Match:
        return self.record.match

    @abstractmethod
    def is_ours(self, player: Player) -> bool:
        """Whether this front end plays that seat."""

    @property
    def our_side(self) -> Player:
        """The seat that `send` acts for: with two at one keyboard, the one to move."""
        turn = self.match.game.state.turn
        return turn.opponent if self.is_ours(turn.opponent) and not self.is_ours(turn) else turn

    @abstractmethod
    def send(self, action: Action) -> None:
        """What comes of it is announced to the listeners."""

    def subscribe(self, listener: Listener) -> None:
        self._listeners.append(listener)

    def unsubscribe(self, listener: Listener) -> None:
        self._listeners.remove(listener)

    @abstractmethod
    def open(self) -> None:
        """Take the seats. It needs a running event loop."""

    @abstractmethod
    def close(self) -> None:
        """Leave the game to be resumed."""

    @abstractmethod
    def retry(self) -> None:
        """Try again whatever has failed, such as saving."""

    def _announce(self, event: Event) -> None:
        for listener in self._listeners:
            listener(event)
