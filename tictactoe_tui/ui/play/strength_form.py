"""The set-up's two fields for the computer's strength. Each moves the other."""

from __future__ import annotations

from tictactoe_tui.levels import EVEN, SCALES, Level, Strength, strength_in
from tictactoe_tui.match import Seat
from tictactoe_tui.storage.settings import Settings

from ..widgets.dial import Dial
from ..widgets.form import Choice, Field

_LEVELS = {
    EVEN: "It plays as near your own strength as it can, and gently at first.",
    "beginner": "Has just learned the rules. Takes a win that it sees, and plans nothing.",
    "casual": "Sees what you could do next, most of the time.",
    "club": "Looks a few moves ahead, and punishes a careless one.",
    "expert": "Looks far ahead, and rarely slips.",
    "master": "Full strength. In Quantum and Classic it never makes a mistake.",
}
_RATING = "Its rating: 200 more wins about three games in four. Level shows the nearest."
_STEP = 50


class StrengthFields:
    def __init__(self, variant: str, settings: Settings) -> None:
        self._variant = variant
        self._scale = scale = SCALES[variant]
        #: The player's own rating. A beginner's stands in until the saved games have been read.
        self._own_rating = scale.rating_of(Level.BEGINNER)
        self._dial = Dial(range(scale.lowest, scale.highest + 1, _STEP), scale.levels, _RATING)
        self._dial.number = scale.rating_of(_remembered(variant, settings) or self._own_rating)
        self._level = Choice(_LEVELS, settings.level, **{EVEN: "Even game"})
        self.level = Field("level", "Level", self._level)
        self.rating = Field("rating", "Rating", self._dial)
        self.follow("")

    def follow(self, changed: str) -> None:
        """Brings the other field into line with the one whose key is `changed`."""
        if changed == "rating":
            self._level.value = self._scale.nearest(self._dial.number).value
        usual = self._scale.rating_of(strength_in(self._level.value) or self._own_rating)
        self.rating.default = str(usual)
        if changed == "level":
            self._dial.number = usual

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
    def to_remember(self) -> dict[str, str]:
        return {"level": self._level.value, "rating": f"{self._variant} {self._dial.number}"}


def _remembered(variant: str, settings: Settings) -> Strength | None:
    level = strength_in(settings.level)
    rating = strength_in(settings.rating.removeprefix(f"{variant} "))
    return rating if isinstance(rating, int) and SCALES[variant].nearest(rating) is level else level
