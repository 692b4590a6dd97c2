"""What every table offers, and what it announces."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple

from tictactoe_tui.games import Player
from tictactoe_tui.match import Match
from tictactoe_tui.match.actions import Action
from tictactoe_tui.records.record import Record


class Acted(NamedTuple):
    """The match has changed."""

    player: Player
    action: Action


class Notice(NamedTuple):
    """A refusal, or trouble with the disk or the computer, as a sentence."""

    text: str


class Presence(NamedTuple):
    """Who is at a remote table."""

    present: frozenset[Player]
    #: The seats that nobody has taken yet.
    vacant: frozenset[Player]
    watchers: tuple[str, ...]
    #: From when the game may be claimed from an absent opponent.
    claim_at: float | None
    #: Why the owner cannot be reached, if it cannot.
    trouble: str
    #: The line that brings a friend, for the host.
    invite: str


#: With None, only the record or the presence has changed.
Event = Acted | Notice | None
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

    @property
    def presence(self) -> Presence | None:
        """None unless the table is remote."""
        return None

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

    async def answered(self) -> bool:
        """Wait until another process has answered the last action. False if none was asked."""
        return False

    def subscribe(self, listener: Listener) -> None:
        self._listeners.append(listener)

    def unsubscribe(self, listener: Listener) -> None:
        self._listeners.remove(listener)

    @abstractmethod
    def open(self) -> None:
        """Take the seats. It needs a running event loop."""

    @abstractmethod
    def close(self, on_purpose: bool = True) -> None:
        """Leave the game to be resumed."""

    @abstractmethod
    def retry(self) -> None:
        """Try again whatever has failed, such as saving."""

    def _announce(self, event: Event) -> None:
        for listener in [*self._listeners]:
            listener(event)
