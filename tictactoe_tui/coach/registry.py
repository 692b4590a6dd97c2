"""What the coach knows of each variant."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from . import themes
from .reasons import classic, quantum
from .reasons import super as super_
from .reasons.reason import Idea, Kind, Option


class Coaching(NamedTuple):
    """One variant's row."""

    #: The accuracy that each level scores, from `scripts/benchmarks/coach.py`.
    level_accuracies: tuple[int, ...]
    puzzle_themes: Mapping[str, themes.Theme]
    #: Quick wins are told from slow ones up to this many turns, counting both sides'.
    proof_horizon: int
    #: (state, move) → what can be seen of the move.
    option: Callable[[Any, Any], Option[Any]]
    #: state → the advice that may apply there, the most concrete first.
    ideas: Callable[[Any], Iterator[Idea[Any]]]
    #: option → how much it tempts a beginner.
    appeal: Callable[[Any], float]
    #: The theme of the puzzles that practise each kind of error that has no drills.
    themes_for_errors: Mapping[Kind, str]


COACHING = {
    "super": Coaching(
        (51, 64, 78, 89, 97),
        themes.SUPER,
        7,
        super_.SuperOption,
        super_.ideas,
        super_.appeal,
        {
            Kind.TRAP: "free move",
            Kind.MISSED_WIN: "three boards",
            Kind.ALLOWED_WIN: "save the draw",
        },
    ),
    "quantum": Coaching(
        (31, 33, 37, 44, 100),
        themes.QUANTUM,
        6,
        quantum.QuantumOption,
        quantum.ideas,
        quantum.appeal,
        {},
    ),
    "classic": Coaching(
        (44, 59, 59, 66, 100),
        themes.CLASSIC,
        9,
        Option,
        classic.ideas,
        classic.appeal,
        {
            Kind.MISSED_WIN: "fork",
            Kind.WEAK_SQUARES: "save the draw",
            Kind.ALLOWED_WIN: "save the draw",
        },
    ),
}
