"""How strongly the computer plays: at any rating, or at one of five named levels."""

from __future__ import annotations

from enum import Enum
from typing import NamedTuple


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
#: A named level, or a rating.
Strength = Level | int
#: In the set-up and after `--vs`, this asks for the computer to play at the player's own rating.
EVEN = "even"


class Scale(NamedTuple):
    """One variant's ratings, as `scripts/benchmarks/ladder.py` measures them."""

    lowest: int
    #: The rating of each level, weakest first.
    levels: tuple[int, ...]
    #: If not, a rating takes the nearest level.
    has_a_dial: bool = True

    @property
    def highest(self) -> int:
        return self.levels[-1]

    def rating_of(self, strength: Strength) -> int:
        """Returns the rating that the computer plays at, which is never off the scale."""
        if isinstance(strength, Level):
            return self.levels[LEVELS.index(strength)]
        if not self.has_a_dial:
            return self.rating_of(self.nearest(strength))
        return min(max(strength, self.lowest), self.highest)

    def nearest(self, rating: float) -> Level:
        return min(Level, key=lambda level: abs(self.rating_of(level) - rating))

    def strength_at(self, rating: int) -> Strength:
        return self.rating_of(rating) if self.has_a_dial else self.nearest(rating)

    @property
    def ratings(self) -> range:
        """What may be asked for. Where a rating only picks a level, any of Super's will do."""
        scale = self if self.has_a_dial else SCALES["super"]
        return range(scale.lowest, scale.highest + 1)

    @property
    def choices(self) -> str:
        return f"{', '.join(LEVELS)}, or a rating from {self.ratings[0]} to {self.ratings[-1]}"

    def parse(self, text: str) -> Strength:
        """Reads a level or a rating. Raises `ValueError`."""
        strength = strength_in(text.strip().lower())
        if isinstance(strength, Level):
            return strength
        if strength is None or strength not in self.ratings:
            raise ValueError(f"expected {self.choices}")
        return self.strength_at(strength)


SCALES = {
    "super": Scale(300, (600, 1050, 1600, 2050, 2400)),
    "quantum": Scale(750, (800, 950, 1050, 1250, 1500)),
    "classic": Scale(800, (800, 950, 1100, 1250, 1400), has_a_dial=False),
}


def strength_in(text: str) -> Strength | None:
    """Reads a level or a rating that is spelt exactly as `str` spells it."""
    if text in LEVELS:
        return Level(text)
    is_a_rating = text.isascii() and text.isdigit() and len(text) <= 4 and text[0] != "0"
    return int(text) if is_a_rating else None
