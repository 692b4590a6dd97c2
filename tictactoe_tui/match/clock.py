"""A game clock with increment. `now` is in seconds, from any source that never goes back."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from tictactoe_tui.games import Player

_NUMBER = r"([0-9]{1,9}(?:\.[0-9]{0,9})?|\.[0-9]{1,9})"
_CONTROL = re.compile(rf"\s*{_NUMBER}\s*(?:\+\s*{_NUMBER}\s*)?")
_MOST_MINUTES, _MOST_INCREMENT = 1440, 3600


class TimeControl(NamedTuple):
    minutes: float
    increment: float = 0

    @staticmethod
    def parse(text: str) -> TimeControl:
        """Read a text such as "3+2". Raises `ValueError`."""
        if not (parts := _CONTROL.fullmatch(text)):
            raise ValueError("expected minutes+seconds, such as 3+2")
        control = TimeControl(float(parts[1]), float(parts[2] or 0))
        if not 0 < control.minutes <= _MOST_MINUTES:
            raise ValueError(f"expected more than 0 minutes, and {_MOST_MINUTES} at most")
        if control.increment > _MOST_INCREMENT:
            raise ValueError(f"expected {_MOST_INCREMENT} seconds a move at most")
        return control

    @property
    def low_seconds(self) -> float:
        """A player is low on time with a tenth of it left, or from 10 seconds to a minute."""
        return min(max(6 * self.minutes, 10), 60)

    def __str__(self) -> str:
        return "+".join(f"{number:.9f}".rstrip("0").rstrip(".") for number in self)


class Controls(NamedTuple):
    """A time control for each player. They differ in a game with time odds."""

    x: TimeControl
    o: TimeControl

    @staticmethod
    def parse(text: str) -> Controls:
        """Read a text such as "3+2" or, for odds, "5+0/1+0". Raises `ValueError`."""
        first, slash, second = text.partition("/")
        if slash and not (_CONTROL.fullmatch(first) and _CONTROL.fullmatch(second)):
            raise ValueError("expected two clocks for time odds, such as 5+0/1+0")
        return Controls(TimeControl.parse(first), TimeControl.parse(second or first))

    @property
    def has_odds(self) -> bool:
        return self.x != self.o

    def of(self, player: Player) -> TimeControl:
        return self.x if player is Player.X else self.o

    def swapped(self) -> Controls:
        return Controls(self.o, self.x)

    def __str__(self) -> str:
        return f"{self.x}/{self.o}" if self.has_odds else str(self.x)


class Times(NamedTuple):
    """The seconds that each player has left."""

    x: float
    o: float

    def of(self, player: Player) -> float:
        return self.x if player is Player.X else self.o

    def plus(self, player: Player, seconds: float) -> Times:
        if player is Player.X:
            return Times(max(self.x + seconds, 0), self.o)
        return Times(self.x, max(self.o + seconds, 0))


@dataclass(frozen=True)
class Clock:
    """Both players' time, and whose is running."""

    controls: Controls
    #: The times as they stood at `since`.
    left: Times
    #: The times as each position of the line came up, for undo and redo to give back.
    history: tuple[Times, ...]
    #: Whose time is running, if anyone's.
    running: Player | None = None
    since: float = 0

    @staticmethod
    def set_to(controls: Controls, plies: int = 0) -> Clock:
        """A full clock, for a game that already has `plies` moves."""
        full = Times(60 * controls.x.minutes, 60 * controls.o.minutes)
        return Clock(controls, full, (full,) * (plies + 1))

    def read(self, now: float) -> Times:
        return self.left.plus(self.running, min(self.since - now, 0)) if self.running else self.left

    def run(self, player: Player | None, now: float) -> Clock:
        """Return the clock running for `player` from now on, or stopped for None."""
        return replace(self, left=self.read(now), running=player, since=now)

    def pressed(self, ply: int, earns_increment: bool, now: float) -> Clock:
        """The clock, stopped after the move that brought up position `ply`."""
        left = self.read(now)
        if self.running and earns_increment:
            left = left.plus(self.running, self.controls.of(self.running).increment)
        return Clock(self.controls, left, (*self.history[:ply], left))

    def back_at(self, ply: int) -> Clock:
        """The clock, stopped as it stood when position `ply` came up."""
        return Clock(self.controls, self.history[ply], self.history)
