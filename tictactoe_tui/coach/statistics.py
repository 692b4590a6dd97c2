"""How a player is doing: results, ratings, accuracy and their streak."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import date
from statistics import fmean

from tictactoe_tui.games import Player
from tictactoe_tui.games.variants import VARIANTS
from tictactoe_tui.levels import Level
from tictactoe_tui.match import Score
from tictactoe_tui.storage.profile import Profile
from tictactoe_tui.storage.progress import Progress
from tictactoe_tui.storage.results import OwnGame

from .habits import Habit, commonest, describe_sights, errors_by_game
from .lessons import steps_done
from .next_step import streak
from .puzzles.collection import puzzle_rating, solved_count
from .ratings import rating_from
from .reasons.reason import Kind
from .registry import COACHING

#: Games against the computer at a rating, and not at a level, are all tallied under this name.
BY_RATING = "Computer (by rating)"
#: Accuracy is the mean of this many of the latest reviews.
_RECENT_REVIEWS = 10


@dataclass
class VariantStatistics:
    """How the player is doing in one variant. Each `Score` is wins, losses and draws."""

    by_opponent: dict[str, Score] = field(default_factory=lambda: defaultdict(Score))
    #: These histories run from the oldest figure to the newest.
    ratings: list[float] = field(default_factory=list)
    accuracies: list[float] = field(default_factory=list)
    puzzle_ratings: list[float] = field(default_factory=list)
    puzzle_rating: float | None = None
    puzzles_solved: int = 0
    drills_solved: int = 0
    #: How many steps of the course are done, and how many it has.
    course: tuple[int, int] = 0, 0
    #: The kinds of the player's errors in each reviewed game.
    errors: list[Counter[Kind]] = field(default_factory=list)
    #: In Quantum, this count stands on the screen in place of the accuracy.
    sights: str = ""

    @property
    def habits(self) -> list[Habit]:
        return commonest(self.errors)

    @property
    def total(self) -> Score:
        return Score(*map(sum, zip(*self.by_opponent.values(), strict=True)))

    @property
    def rating(self) -> int | None:
        return round(self.ratings[-1]) if self.ratings else None

    @property
    def accuracy(self) -> float | None:
        return round(fmean(self.accuracies[-_RECENT_REVIEWS:]), 1) if self.accuracies else None


class Statistics:
    """All of a player's figures. Raises `Unreadable` if the saved games cannot be listed."""

    def __init__(self, profile: Profile, today: date) -> None:
        self.standings = {variant: _practice(variant, profile.progress) for variant in VARIANTS}
        entries = [entry for entry in profile.games.entries() if not entry.problem]
        own = profile.games.owner.games_in(entries)
        for game in own:
            _tally(game, self.standings[game.entry.variant])
        for variant, standing in self.standings.items():
            standing.ratings = rating_from((g for g in own if g.is_rated), variant).history
        self.streak = streak({entry.date for entry in entries} | profile.progress.days, today)


def _tally(game: OwnGame, standing: VariantStatistics) -> None:
    name = BY_RATING if isinstance(game.opponent.level, int) else game.opponent.name
    as_if_x = {1.0: Player.X, 0.0: Player.O}.get(game.points)
    standing.by_opponent[name] = standing.by_opponent[name].plus(as_if_x)


def level_with_accuracy(variant: str, percent: float) -> tuple[Level, int]:
    """The level whose accuracy is nearest to `percent`, and that accuracy."""
    levels = zip(Level, COACHING[variant].level_accuracies, strict=True)
    return min(levels, key=lambda level: abs(level[1] - percent))


def _practice(variant: str, progress: Progress) -> VariantStatistics:
    return VariantStatistics(
        accuracies=[figure for _, figure in progress.history("accuracy", variant)],
        puzzle_ratings=[figure for _, figure in progress.history("puzzle rating", variant)],
        puzzle_rating=puzzle_rating(variant, progress),
        puzzles_solved=solved_count(variant, progress),
        drills_solved=len(progress.done("drills", variant)),
        course=steps_done(variant, progress),
        errors=errors_by_game(variant, progress),
        sights=describe_sights(variant, progress),
    )
