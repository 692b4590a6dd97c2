"""The computer's levels."""

from enum import Enum


class Level(str, Enum):
    """Weakest first."""

    BEGINNER = "beginner"
    CASUAL = "casual"
    CLUB = "club"
    EXPERT = "expert"
    MASTER = "master"

    def __str__(self) -> str:
        return self.value


LEVELS = tuple(level.value for level in Level)
