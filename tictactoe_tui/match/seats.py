"""Who plays: a person, or the computer at some strength."""

from __future__ import annotations

from typing import NamedTuple

from tictactoe_tui.levels import SCALES, Level, Strength


class Seat(NamedTuple):
    name: str
    #: None for a person, whatever they call themselves.
    level: Strength | None = None
    #: Whether the computer takes its opponent's rating afresh for each game.
    is_even: bool = False

    @staticmethod
    def computer(level: Strength) -> Seat:
        return Seat(f"Computer ({level})", level)

    @staticmethod
    def even(variant: str, rating: int | None = None) -> Seat:
        """The computer at the player's `rating`. The table looks that up as each game starts."""
        scale = SCALES[variant]
        rating = scale.rating_of(Level.BEGINNER) if rating is None else rating
        return Seat.computer(scale.strength_at(rating))._replace(is_even=True)
