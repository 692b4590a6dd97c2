"""The running score of rematches, and a best-of series."""

from __future__ import annotations

from typing import NamedTuple

from tictactoe_tui.games import Player

LONGEST_SERIES = 99


class Score(NamedTuple):
    """Games won by whoever is X now, won by whoever is O, and drawn."""

    x: int = 0
    o: int = 0
    drawn: int = 0

    def plus(self, winner: Player | None) -> Score:
        return Score(
            self.x + (winner is Player.X),
            self.o + (winner is Player.O),
            self.drawn + (winner is None),
        )

    def swapped(self) -> Score:
        return Score(self.o, self.x, self.drawn)


class Series(NamedTuple):
    #: None for rematches without end.
    best_of: int | None = None
    #: The games before this one.
    earlier: Score = Score()

    def winner_at(self, score: Score) -> Player | None:
        """Whoever cannot be caught. A series that is level after its last game plays on."""
        if self.best_of and abs(score.x - score.o) > max(self.best_of - sum(score), 0):
            return Player.X if score.x > score.o else Player.O
        return None


def parse_best_of(text: str) -> int:
    """Read the length of a series. Raises `ValueError`."""
    text = text.strip()
    if text.isascii() and text.isdigit() and len(text) < 9 and 0 < int(text) <= LONGEST_SERIES:
        return int(text)
    raise ValueError(f"expected a number of games from 1 to {LONGEST_SERIES}")
