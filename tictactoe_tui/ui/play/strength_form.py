"""The set-up's two fields for the computer's strength. Each moves the other."""

from __future__ import annotations

from tictactoe_tui.levels import EVEN, SCALES, Level, strength_in
from tictactoe_tui.match import Seat

from ..widgets.dial import Dial
from ..widgets.form import Choice, Field

_LEVELS = {
    EVEN: "Even game: it plays at your rating, and gently until you have one.",
    "beginner": "Has just learned the rules. Takes a win that it sees, and plans nothing.",
    "casual": "Sees what you could do next, most of the time.",
    "club": "Looks a few moves ahead, and punishes a careless one.",
    "expert": "Looks far ahead, and rarely slips.",
    "master": "Full strength. In Quantum and Classic it never makes a mistake.",
}
_RATING = "Any strength you like. 200 points more wins about three games in four."
_STEP = 50


class StrengthFields:
    def __init__(self, variant: str, setting: str) -> None:
        self._variant, self._scale = variant, SCALES[variant]
        scale, strength = self._scale, strength_in(setting)
        #: The player's own rating. A beginner's stands in until the saved games have been read.
        self._own_rating = scale.rating_of(Level.BEGINNER)
        self._dial = Dial(range(scale.lowest, scale.highest + 1, _STEP), scale.levels, _RATING)
        self._dial.number = scale.rating_of(strength or self._own_rating)
        self._level = Choice(_LEVELS, scale.nearest(self._dial.number).value if strength else EVEN)
        self.fields = [Field("level", "Level", self._level)]
        if scale.has_a_dial:
            self.fields.append(Field("rating", "Rating", self._dial))

    def follow(self, changed: str) -> None:
        """Brings the other field into line with the one whose key is `changed`."""
        if changed == "rating":
            self._level.value = self._scale.nearest(self._dial.number).value
        elif changed == "level":
            level = strength_in(self._level.value)
            self._dial.number = self._scale.rating_of(level or self._own_rating)

    def know_own_rating(self, rating: int) -> None:
        self._own_rating = rating
        if self._level.value == EVEN:
            self.follow("level")

    @property
    def computer(self) -> Seat:
        if self._level.value == EVEN:
            return Seat.even(self._variant)
        level, rating = Level(self._level.value), self._dial.number
        return Seat.computer(level if rating == self._scale.rating_of(level) else rating)

    @property
    def setting(self) -> str:
        return EVEN if self.computer.is_even else str(self.computer.level)
