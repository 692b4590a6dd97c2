"""How hard a puzzle is, how strong the player is, and so which puzzle comes next."""

from collections.abc import Sequence
from datetime import date
from math import log2

from tictactoe_tui.games.super import SuperState
from tictactoe_tui.storage.progress import Progress

from ..ratings import rating_change
from .collection import Puzzle, puzzle_rating

FIRST_RATING = 800
PUZZLE_DAYS = "puzzle days"
#: A puzzle that looks like the last one counts as this much further from the player's rating.
_SAMENESS = 150
#: The most that one puzzle moves a rating: a lot at first, so that it finds its level.
_EARLY_STAKE, _STAKE, _EARLY_ATTEMPTS = 120, 40, 10
#: The rest of a drawn line is not asked for.
_MARKS_OF_A_DRAW = 5
#: Ideas that go against instinct.
_SURPRISES = {"sacrifice": 100, "gift": 100, "patience": 150, "quiet move": 100, "tiebreak": 100}


def difficulty_of(puzzle: Puzzle) -> int:
    """A formula, on the scale of the players' ratings. It is not fitted to anyone's results."""
    state = puzzle.game.state
    marks = sum(move.is_turn for move in puzzle.line)
    if puzzle.goal == "draw":
        marks = min(marks, _MARKS_OF_A_DRAW)
    rating = 100 + 400 * log2(1 + marks) + 70 * log2(len(state.legal_moves()) / 2)
    if isinstance(state, SuperState):
        rating += 12 * (state.empty_cells - 15)
    return round(rating + sum(_SURPRISES.get(theme, 0) for theme in puzzle.themes))


class Scorecard:
    """A player's exercises of one variant and one source. Only the puzzles are rated."""

    SOURCES = ("puzzles", "drills", "own puzzles")

    def __init__(self, variant: str, progress: Progress, source: str = "puzzles") -> None:
        self._variant, self._progress, self._kind = variant, progress, source
        self._is_rated = source == "puzzles"

    @property
    def solved(self) -> set[str]:
        return self._progress.done(self._kind, self._variant)

    @property
    def rating(self) -> float | None:
        return puzzle_rating(self._variant, self._progress)

    @property
    def _misses(self) -> set[str]:
        """The failed attempts, each as a puzzle's name and a day."""
        return self._progress.done(f"{self._kind} missed", self._variant)

    @property
    def tried(self) -> set[str]:
        return self.solved | {miss.partition(" ")[0] for miss in self._misses}

    @property
    def missed_before_today(self) -> set[str]:
        misses = (miss.partition(" ") for miss in self._misses)
        return {name for name, _, day in misses if day != date.today().isoformat()}

    def was_missed_today(self, puzzle: Puzzle) -> bool:
        """Whether it was missed today, after which it cannot count until another day."""
        return _miss_today(puzzle) in self._misses

    def note_a_hint(self, puzzle: Puzzle) -> None:
        self._progress.add(f"{self._kind} hinted", self._variant, puzzle.name)

    def record(self, puzzle: Puzzle, is_solved: bool) -> float:
        """Note an attempt, and return the change in the rating. Only a first attempt makes one.

        A puzzle that was solved with help counts as solved, and leaves the rating alone.
        """
        self._progress.add_today(PUZZLE_DAYS, self._variant)
        if self.was_missed_today(puzzle):
            return 0
        had_help = puzzle.name in self._progress.done(f"{self._kind} hinted", self._variant)
        is_rated = puzzle.name not in self.tried and not (is_solved and had_help)
        change = self._rate(puzzle, is_solved) if is_rated else 0
        if is_solved:
            self._progress.add(self._kind, self._variant, puzzle.name)
        else:
            self._progress.add(f"{self._kind} missed", self._variant, _miss_today(puzzle))
        return change

    def _rate(self, puzzle: Puzzle, is_solved: bool) -> float:
        if not self._is_rated:
            return 0
        old = FIRST_RATING if (rating := self.rating) is None else rating
        stake = _EARLY_STAKE if self._attempts < _EARLY_ATTEMPTS else _STAKE
        change = rating_change(old, puzzle.rating, is_solved, stake)
        self._progress.note("puzzle rating", self._variant, old + change)
        return change

    @property
    def _attempts(self) -> int:
        return len(self._progress.history("puzzle rating", self._variant))

    def next_of(self, puzzles: Sequence[Puzzle], last: Puzzle | None = None) -> Puzzle:
        """The puzzle nearest to the rating: new ones first, then those that were missed."""
        solved, tried, misses = self.solved, self.tried, self._misses
        rating = self.rating if self._is_rated else None
        # A choice of two can be guessed, so at most every tenth is one.
        may_be_a_toss = len(tried) % 10 == 9

        def distance(puzzle: Puzzle) -> tuple[float, ...]:
            name, is_a_toss = puzzle.name, "collapse" in puzzle.themes and not may_be_a_toss
            gap = 0 if rating is None else abs(puzzle.rating - rating)
            gap += _SAMENESS * bool(last and last.look == puzzle.look)
            was_missed_today = name in tried and _miss_today(puzzle) in misses
            return puzzle == last, name in solved, was_missed_today, name in tried, is_a_toss, gap

        return min(puzzles, key=distance)


def _miss_today(puzzle: Puzzle) -> str:
    return f"{puzzle.name} {date.today().isoformat()}"
