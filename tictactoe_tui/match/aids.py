"""How much help the players may have while a game is on."""

from enum import Enum


class Aids(str, Enum):
    ON = "on"
    #: No hint or analysis until the game ends, and no undo unless the opponent agrees.
    OFF = "off"
    #: A teaching game against the computer. As well as the aids, mistakes are pointed out.
    COACH = "coach"

    def __str__(self) -> str:
        return self.value
