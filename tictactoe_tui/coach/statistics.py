"""How a player is doing: results, ratings, accuracy, their streak, and what to do next."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date, timedelta
from operator import lt
from statistics import fmean
from typing import Literal, NamedTuple

from tictactoe_tui.games import Player
from tictactoe_tui.games.variants import VARIANTS
from tictactoe_tui.levels import Level
from tictactoe_tui.match import Score
from tictactoe_tui.storage.profile import Profile
from tictactoe_tui.storage.progress import Progress
from tictactoe_tui.storage.results import OwnGame
from tictactoe_tui.words.registry import WORDINGS

from .drills import drilled_kinds
from .habits import Habit, commonest, describe_sights, errors_by_game
from .lessons import DRILL_DAYS, WRITTEN, Course, steps_done
from .puzzles.collection import puzzle_rating, solved_count
from .puzzles.ratings import PUZZLE_DAYS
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


class Suggestion(NamedTuple):
    text: str
    kind: Course | Literal["puzzle", "game"]
    variant: str
    #: The errors to drill, or else the theme of the puzzles that practise them.
    errors: tuple[Kind, ...] = ()
    theme: str = ""


class Statistics:
    """All of a player's figures. Raises `Unreadable` if the saved games cannot be listed."""

    def __init__(self, profile: Profile, today: date) -> None:
        self._progress = profile.progress
        self.standings = {variant: _practice(variant, profile.progress) for variant in VARIANTS}
        entries = [entry for entry in profile.games.entries() if not entry.problem]
        own = profile.games.owner.games_in(entries)
        for game in own:
            _tally(game, self.standings[game.entry.variant])
        for variant, standing in self.standings.items():
            standing.ratings = rating_from((g for g in own if g.is_rated), variant).history
        self.streak = streak({entry.date for entry in entries} | profile.progress.days, today)
        #: The variant that was played last.
        self.favourite = entries[0].variant if entries else next(iter(VARIANTS))

    def suggestion(self, variant: str) -> Suggestion:
        standing, name, progress = self.standings[variant], WORDINGS[variant].name, self._progress
        games = sum(standing.total)
        unfinished = [course for course in WRITTEN if lt(*steps_done(variant, progress, course))]
        if not games and "rules" in unfinished:
            return Suggestion(f"Take the {name} lesson: it is five minutes.", "rules", variant)
        if practice := self._practice_for_errors(variant):
            return practice
        if games >= 3 and (course := next((c for c in unfinished if c != "rules"), None)):
            return Suggestion(f"Learn the next idea of {name} {course}.", course, variant)
        if games and not progress.has_today(PUZZLE_DAYS, variant):
            return Suggestion(f"Solve today's {name} puzzle.", "puzzle", variant)
        text = f"Play an even game of {name}, with no hint or undo."
        return Suggestion(text, "game", variant)

    def _practice_for_errors(self, variant: str) -> Suggestion | None:
        """Drills or puzzles for the commonest errors, unless some have been done today."""
        kinds = [habit.kind for habit in self.standings[variant].habits]
        drilled = tuple(kind for kind in kinds if kind in drilled_kinds(variant))
        if drilled and not self._progress.has_today(DRILL_DAYS, variant):
            names = " and ".join(kind.label.lower() for kind in drilled)
            return Suggestion(f"Drill your errors: {names}.", "drills", variant, errors=drilled)
        themes = COACHING[variant].themes_for_errors
        kind = next((kind for kind in kinds if kind in themes), None)
        if not kind or self._progress.has_today(PUZZLE_DAYS, variant):
            return None
        text = f"Drill your error with puzzles: {kind.label.lower()}."
        return Suggestion(text, "puzzle", variant, theme=themes[kind])


def _tally(game: OwnGame, standing: VariantStatistics) -> None:
    name = BY_RATING if isinstance(game.opponent.level, int) else game.opponent.name
    as_if_x = {1.0: Player.X, 0.0: Player.O}.get(game.points)
    standing.by_opponent[name] = standing.by_opponent[name].plus(as_if_x)


def level_with_accuracy(variant: str, percent: float) -> tuple[Level, int]:
    """The level whose accuracy is nearest to `percent`, and that accuracy."""
    levels = zip(Level, COACHING[variant].level_accuracies, strict=True)
    return min(levels, key=lambda level: abs(level[1] - percent))


def streak(days: Iterable[str], today: date) -> int:
    """Days in a row with a game or some practice. Today does not break it until it is over."""
    active, count = {*days}, 0
    day = today if today.isoformat() in active else today - timedelta(1)
    while day.isoformat() in active:
        count, day = count + 1, day - timedelta(1)
    return count


def _practice(variant: str, progress: Progress) -> VariantStatistics:
    return VariantStatistics(
        accuracies=[figure for _, figure in progress.history("accuracy", variant)],
        puzzle_ratings=[figure for _, figure in progress.history("puzzle rating", variant)],
        puzzle_rating=puzzle_rating(variant, progress),
        puzzles_solved=solved_count(variant, progress),
        errors=errors_by_game(variant, progress),
        sights=describe_sights(variant, progress),
    )
