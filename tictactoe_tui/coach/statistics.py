"""How a player is doing: results, ratings, accuracy, their streak, and what to do next."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date, timedelta
from statistics import fmean
from typing import Literal, NamedTuple

from tictactoe_tui.games import Player
from tictactoe_tui.games.variants import VARIANTS
from tictactoe_tui.levels import Level
from tictactoe_tui.match import Score
from tictactoe_tui.records.tags import level_of, own_side, winner_in
from tictactoe_tui.storage.listing import GameSummary
from tictactoe_tui.storage.profile import Profile
from tictactoe_tui.storage.progress import Progress
from tictactoe_tui.words.registry import WORDINGS

from .elo import rating_change
from .lessons import lesson, steps_done
from .puzzles.collection import puzzle_rating, solved_count
from .registry import COACHING

FIRST_RATING = 1000
#: How far one game can move a rating: further while it is still finding its place.
_EARLY_GAMES, _EARLY_STAKE, _STAKE = 10, 64, 32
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
    kind: Literal["rules", "strategy", "puzzle", "game"]
    variant: str
    level: Level | None = None


class Statistics:
    """All of a player's figures. Raises `Unreadable` if the saved games cannot be listed."""

    def __init__(self, profile: Profile, today: date) -> None:
        self._progress, self._today = profile.progress, today
        self.standings = {variant: _practice(variant, profile.progress) for variant in VARIANTS}
        entries = [entry for entry in profile.games.entries() if not entry.problem]
        for entry in sorted(entries, key=lambda entry: (entry.date, entry.modified)):
            self._count(entry, profile.settings.own_name)
        self.streak = streak({entry.date for entry in entries} | profile.progress.days, today)
        #: The variant that was played last.
        self.favourite = entries[0].variant if entries else next(iter(VARIANTS))

    def _count(self, entry: GameSummary, own_name: str) -> None:
        if entry.is_branch or entry.result == "*":
            return
        if not (side := own_side(entry.x, entry.o, entry.members, own_name)):
            return
        standing, opponent = self.standings[entry.variant], entry.o if side is Player.X else entry.x
        winner = winner_in(entry.result)
        as_if_x = winner and (Player.X if winner is side else Player.O)
        standing.by_opponent[opponent] = standing.by_opponent[opponent].plus(as_if_x)
        if entry.is_unaided and not entry.members and (level := level_of(opponent)):
            points = {Player.X: 1.0, None: 0.5, Player.O: 0.0}[as_if_x]
            theirs = COACHING[entry.variant].level_ratings[[*Level].index(level)]
            standing.ratings.append(_rated(standing.ratings, theirs, points))

    def suggestion(self, variant: str) -> Suggestion:
        standing, name = self.standings[variant], WORDINGS[variant].name
        games = sum(standing.total)
        if not games and steps_done(variant, self._progress) < len(lesson(variant)):
            return Suggestion(f"Take the {name} lesson: it is five minutes.", "rules", variant)
        has_ideas_left = steps_done(variant, self._progress, True) < len(lesson(variant, True))
        if games >= 3 and has_ideas_left:
            return Suggestion(f"Learn the next idea of {name} strategy.", "strategy", variant)
        practised = [day for day, _ in self._progress.history("puzzle rating", variant)]
        if games and self._today.isoformat() not in practised:
            return Suggestion(f"Solve today's {name} puzzle.", "puzzle", variant)
        level = Level.BEGINNER
        if rating := standing.rating:
            gaps = (abs(theirs - rating) for theirs in COACHING[variant].level_ratings)
            level = min(zip(gaps, Level, strict=True))[1]
        text = f"Play {name} against the {level} level, with no hint or undo, and then review it."
        return Suggestion(text, "game", variant, level)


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
    )


def _rated(so_far: list[float], theirs: float, points: float) -> float:
    ours = so_far[-1] if so_far else FIRST_RATING
    stake = _EARLY_STAKE if len(so_far) < _EARLY_GAMES else _STAKE
    return ours + rating_change(ours, theirs, points, stake)
