"""How a game is to be played, apart from who plays it."""

from __future__ import annotations

from typing import NamedTuple

from tictactoe_tui.games import Player
from tictactoe_tui.games.history import Game

from .clock import TimeControl
from .match import Match
from .seats import Seat


class Terms(NamedTuple):
    variant: str
    #: None stands for the variant's default.
    tiebreak: str | None = None
    clock: TimeControl | None = None
    best_of: int | None = None
    #: Whoever proposes the game takes this side, or either side if it is None.
    side: Player | None = None

    @staticmethod
    def of(match: Match, side: Player | None = None) -> Terms:
        state, control = match.game.state, match.clock.control if match.clock else None
        return Terms(state.variant, state.tiebreak, control, match.series.best_of, side)

    def start(self, x: Seat, o: Seat) -> Match:
        """Raises `ValueError` for an unknown variant or tiebreak."""
        return Match.start(Game.start(self.variant, self.tiebreak), x, o, self.clock, self.best_of)

    def checked(self) -> Terms:
        """Name the default tiebreak, so that equal terms compare equal. Raises `ValueError`."""
        return self._replace(tiebreak=Game.start(self.variant, self.tiebreak).state.tiebreak)
