"""How a match's game ended, on the board or off it."""

from enum import Enum
from typing import NamedTuple

from tictactoe_tui.games import Player


class Termination(str, Enum):
    BOARD = "board"
    RESIGNATION = "resignation"
    AGREEMENT = "agreement"
    TIME = "time"


class Result(NamedTuple):
    #: None for a draw.
    winner: Player | None
    termination: Termination
    #: Whether a win on time was claimed from a player who had left.
    is_abandoned: bool = False
