"""What the coach knows of each variant."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from . import themes
from .reasons import classic, quantum, super_move
from .reasons import super as super_
from .reasons.reason import Kind, Outlook, Reason


class Coaching(NamedTuple):
    """One variant's row."""

    #: The accuracy that each level scores, from `scripts/benchmarks/coach.py`.
    level_accuracies: tuple[int, ...]
    puzzle_themes: Mapping[str, themes.Theme]
    #: Quick wins are told from slow ones up to this many turns, counting both sides'.
    proof_horizon: int
    #: (the worse option, the better one) → how they differ, the weightiest first. The game goes on.
    differences: Callable[[Any, Any], Iterator[Reason]]
    #: (state, move) → how much it tempts a beginner.
    appeal: Callable[[Any, Any], float]
    #: (the best option, where all are proven equal) → how the game will be decided.
    outlook: Callable[[Any], Outlook | None]
    #: What to think about where no move stands out.
    rule_of_thumb: str
    #: The theme of the puzzles that practise each kind of error that has no drills.
    themes_for_errors: Mapping[Kind, str]


COACHING = {
    "super": Coaching(
        (51, 64, 78, 89, 97),
        themes.SUPER,
        7,
        super_.differences,
        super_move.appeal,
        super_.outlook,
        "Send your opponent to a board where they have no marks, or few.",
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
        quantum.differences,
        quantum.appeal,
        quantum.outlook,
        "Keep your marks on one line, and get in the way of your opponent's.",
        {
            Kind.MISSED_WIN: "both collapses",
            Kind.ALLOWED_WIN: "save the draw",
            Kind.MISSED_BLOCK: "save the draw",
            Kind.BAD_LOOP: "quiet move",
            Kind.WEAK_SQUARES: "quiet move",
            Kind.MISSED_LOOP: "loop",
            Kind.WRONG_COLLAPSE: "collapse",
        },
    ),
    "classic": Coaching(
        (44, 59, 59, 66, 100),
        themes.CLASSIC,
        9,
        classic.differences,
        classic.appeal,
        classic.outlook,
        "Look for a cell that makes two threats at once, for either side.",
        {
            Kind.MISSED_WIN: "fork",
            Kind.WEAK_SQUARES: "save the draw",
            Kind.ALLOWED_WIN: "save the draw",
        },
    ),
}
