"""How a game is to be played, apart from who plays it."""

from __future__ import annotations

from typing import Any, NamedTuple

from tictactoe_tui.games import Player
from tictactoe_tui.games.history import Game

from .clock import Controls
from .match import Match
from .seats import Seat
from .series import parse_best_of


class Terms(NamedTuple):
    variant: str
    #: None stands for the variant's default.
    tiebreak: str | None = None
    #: With time odds, the proposer's clock comes first.
    clock: Controls | None = None
    best_of: int | None = None
    #: Whoever proposes the game takes this side, or either side if it is None.
    side: Player | None = None
    #: The moves to the position that each game begins from, with spaces between.
    moves: str = ""

    @staticmethod
    def of(match: Match, side: Player | None = None) -> Terms:
        state, controls = match.game.state, match.clock.controls if match.clock else None
        clock = _swapped_for(side, controls)
        moves = " ".join(map(str, match.opening))
        return Terms(state.variant, state.tiebreak, clock, match.series.best_of, side, moves)

    def stored(self) -> list[Any]:
        """The terms as plain values, for a file or a link."""
        variant, tiebreak, clock, best_of, side, moves = self
        return [
            variant,
            tiebreak or "",
            str(clock or ""),
            best_of or 0,
            (side or "").lower(),
            moves,
        ]

    @staticmethod
    def from_stored(values: Any) -> Terms:
        """Values that are left out at the end are the defaults. Raises `ValueError`."""
        if not isinstance(values, list):
            raise ValueError("those are not the terms of a game")
        texts = [str(value or "") for value in values] + [""] * len(Terms._fields)
        variant, tiebreak, clock, best_of, side, moves = texts[: len(Terms._fields)]
        return Terms(
            variant,
            tiebreak or None,
            Controls.parse(clock) if clock else None,
            parse_best_of(best_of) if best_of else None,
            {"x": Player.X, "o": Player.O}.get(side),
            moves,
        ).checked()

    @property
    def controls(self) -> Controls | None:
        """X's clock, and O's."""
        return _swapped_for(self.side, self.clock)

    def start(self, x: Seat, o: Seat) -> Match:
        """Raises `ValueError` for terms that `checked` would refuse."""
        return Match.start(self._game(), x, o, self.controls, self.best_of).from_here()

    def checked(self) -> Terms:
        """Name the default tiebreak, so that equal terms compare equal. Raises `ValueError`."""
        return self._replace(tiebreak=self._game().state.tiebreak)

    def _game(self) -> Game:
        game = Game.start(self.variant, self.tiebreak, self.moves.split())
        if game.state.outcome:
            raise ValueError("after those moves the game is over")
        return game


def _swapped_for(side: Player | None, controls: Controls | None) -> Controls | None:
    return controls.swapped() if controls and side is Player.O else controls
