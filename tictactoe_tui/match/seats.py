"""Who plays: a person, or the computer at a level."""

from __future__ import annotations

from typing import NamedTuple

from tictactoe_tui.levels import Level


class Seat(NamedTuple):
    name: str
    #: None for a person, whatever they call themselves.
    level: Level | None = None

    @staticmethod
    def computer(level: Level) -> Seat:
        return Seat(f"Computer ({level})", level)
