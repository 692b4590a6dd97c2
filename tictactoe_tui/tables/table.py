"""What every table offers and announces, and the alarm that listens to one for low time."""

from __future__ import annotations

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from typing import ClassVar, NamedTuple

from tictactoe_tui.games import Player
from tictactoe_tui.match import Match, Offer, Refused
from tictactoe_tui.match.actions import Action, Resign, Stop
from tictactoe_tui.records.record import Record


class Acted(NamedTuple):
    """The match has changed."""

    player: Player
    action: Action


class Notice(NamedTuple):
    """A refusal, or trouble with the disk or the computer, as a sentence."""

    text: str


#: None says that something else has changed, such as a name or who is there.
Event = Acted | Notice | None
Listener = Callable[[Event], None]


class Table(ABC):
    """Where a match is played. Its clock is read with `time.monotonic()`."""

    #: Whether another process runs the game.
    is_remote: ClassVar[bool] = False
    has_a_coach: ClassVar[bool] = False

    def __init__(self, record: Record) -> None:
        self.record = record
        #: Why the game as it stands is not on disk, if it is not.
        self.save_error = ""
        self._listeners: list[Listener] = []

    @property
    def match(self) -> Match:
        return self.record.match

    @property
    @abstractmethod
    def game_id(self) -> str:
        """What the game is saved as, or nothing if it is not saved yet."""

    @abstractmethod
    def is_ours(self, player: Player) -> bool:
        """Whether this front end plays that seat."""

    @property
    def our_side(self) -> Player:
        """The seat that `send` acts for: with two at one keyboard, the one to move."""
        turn = self.match.game.state.turn
        return turn.opponent if self.is_ours(turn.opponent) and not self.is_ours(turn) else turn

    @property
    def offer_to_us(self) -> Offer | None:
        """The offer that this front end has to answer, if there is one."""
        offer = self.match.offer
        return offer if offer and self.is_ours(offer.by.opponent) else None

    @property
    def why_it_needs_a_result(self) -> str:
        """Why the game cannot just stop, or nothing if it can."""
        return self.match.why_it_needs_a_result()

    @property
    def why_not_leave(self) -> str:
        """What leaving would do to someone else, if anything."""
        return ""

    def allows(self, action: Action) -> bool:
        """Whether sending `action` now would do anything."""
        try:
            self.match.apply(*self._as_applied(action), time.monotonic())
        except Refused:
            return False
        return True

    @abstractmethod
    def _as_applied(self, action: Action) -> tuple[Player, Action]:
        """Who does what, when a front end sends `action`. An undo may become a request for one."""

    @abstractmethod
    def send(self, action: Action) -> None:
        """Do `action`. What comes of it is announced to the listeners."""

    def give_up(self) -> None:
        """Stop the game, or resign it if it needs a result."""
        if self.match.mover:
            self.send(Resign() if self.why_it_needs_a_result else Stop())

    async def answered(self) -> bool:
        """Wait until another process has answered the last action. False if none was asked."""
        return False

    def subscribe(self, listener: Listener) -> None:
        self._listeners.append(listener)

    def unsubscribe(self, listener: Listener) -> None:
        with suppress(ValueError):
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


class LowTimeAlarm:
    def __init__(self, table: Table, warn: Callable[[Player], None]) -> None:
        self._table, self._warn = table, warn
        self._warned: set[Player] = set()
        self._timer: asyncio.TimerHandle | None = None

    def start(self) -> None:
        self._table.subscribe(self._check)
        self._check()

    def stop(self) -> None:
        self._table.unsubscribe(self._check)
        if self._timer:
            self._timer.cancel()

    def _check(self, _: Event = None) -> None:
        if self._timer:
            self._timer.cancel()
        match = self._table.match
        if not match.mover:
            self._warned.clear()
        if not (match.clock and (player := match.clock.running)):
            return
        if player in self._warned or not self._table.is_ours(player):
            return
        left = match.clock.read(time.monotonic()).of(player)
        if (wait := left - match.clock.controls.of(player).low_seconds) > 0:
            self._timer = asyncio.get_running_loop().call_later(wait, self._check)
        else:
            self._warned.add(player)
            self._warn(player)
