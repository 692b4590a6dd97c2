"""The one rule on whether a player may have help.

Help is a hint, the engine, a move tried out, or a verdict on a move that is not yet played.
"""

from collections.abc import Container
from enum import Enum

from tictactoe_tui.games import State
from tictactoe_tui.games.history import Game
from tictactoe_tui.match import Aids
from tictactoe_tui.records.record import Record


class Advice(Enum):
    """Each value is what the player is told when they ask for help."""

    FREE = ""
    COSTS_THE_RATING = "With help, this game will not count for your rating."
    OFF_BY_CHOICE = "Aids are off: hints and analysis come when the game ends."
    OFF_AGAINST_A_REMOTE_OPPONENT = "Hints and analysis are off until the game ends."
    OFF_UNTIL_A_HINT = "Find the move yourself, or ask for a hint."

    @property
    def is_refused(self) -> bool:
        return self not in (Advice.FREE, Advice.COSTS_THE_RATING)


def advice_on_a_task(was_hinted: bool) -> Advice:
    """Whether there may be advice in a puzzle, a drill or a step of a lesson."""
    return Advice.FREE if was_hinted else Advice.OFF_UNTIL_A_HINT


def advice_on(game: Game, own: Record | None, club_positions: Container[State] = ()) -> Advice:
    """Whether there may be advice on `game`, the line that is on the board.

    `own` is the player's own game that the line comes from, as it stands now, if there is one.
    `club_positions` are where their games in a club stand, which they could enter anywhere.
    """
    if any(state in club_positions for state in game.states):
        return Advice.OFF_AGAINST_A_REMOTE_OPPONENT
    if not (own and own.match.mover):
        return Advice.FREE
    if own.members:
        return Advice.OFF_AGAINST_A_REMOTE_OPPONENT
    if own.match.aids is Aids.OFF:
        return Advice.OFF_BY_CHOICE
    return Advice.COSTS_THE_RATING if own.is_unaided else Advice.FREE
