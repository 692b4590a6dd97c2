"""The one rule on whether a player may have help.

Help is a hint, the engine, a move tried out, or a verdict on a move that is not yet played.
"""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from tictactoe_tui.games.history import Game
from tictactoe_tui.match import Aids
from tictactoe_tui.records.record import Record


class Advice(Enum):
    """Whether there may be help. The value is what the player is told on asking for it."""

    FREE = ""
    COSTS_THE_RATING = "With help, this game will not count for your rating."
    OFF_BY_CHOICE = "Aids are off: hints and analysis come when the game ends."
    OFF_AGAINST_A_REMOTE_OPPONENT = "Hints and analysis are off until the game ends."
    OFF_DURING_A_TIMED_GAME = "You have a timed game of this kind, so the engine is off."
    OFF_UNTIL_A_HINT = "Find the move yourself, or ask for a hint."

    @property
    def is_refused(self) -> bool:
        return self not in (Advice.FREE, Advice.COSTS_THE_RATING)


class ClubGame(NamedTuple):
    game: Game
    is_timed: bool


def advice_on(game: Game, own: Record | None, club_games: Sequence[ClubGame] = ()) -> Advice:
    """Whether there may be advice on `game`, the line that is on the board.

    `own` is the player's own game that the line comes from, as it stands now, if there is one.
    `club_games` are their unfinished games in a club, whose moves they could enter anywhere.
    """
    is_under_way = own and own.match.mover
    if own and is_under_way and own.members:
        return Advice.OFF_AGAINST_A_REMOTE_OPPONENT
    if any(
        is_timed and other.state.variant == game.state.variant for other, is_timed in club_games
    ):
        return Advice.OFF_DURING_A_TIMED_GAME
    if any(other.ply and other.state in game.states for other, _ in club_games):
        return Advice.OFF_AGAINST_A_REMOTE_OPPONENT
    if not (own and is_under_way):
        return Advice.FREE
    if own.match.aids is Aids.OFF:
        return Advice.OFF_BY_CHOICE
    return Advice.COSTS_THE_RATING if own.is_unaided else Advice.FREE
