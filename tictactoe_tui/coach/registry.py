"""What the coach knows of each variant."""

from collections.abc import Mapping
from typing import NamedTuple

from . import themes


class Coaching(NamedTuple):
    """One variant's row."""

    #: What each level counts as, weakest first. The steps follow the measured ladder.
    level_ratings: tuple[int, ...]
    puzzle_themes: Mapping[str, themes.Theme]
    #: Quick wins are told from slow ones up to this many turns, counting both sides'.
    proof_horizon: int


COACHING = {
    "super": Coaching((600, 1000, 1400, 1800, 2200), themes.SUPER, 7),
    "quantum": Coaching((800, 980, 1130, 1330, 1620), themes.QUANTUM, 6),
    "classic": Coaching((800, 950, 1100, 1250, 1400), themes.CLASSIC, 9),
}
