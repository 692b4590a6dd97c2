"""Decides what a player should do next. It reads no list of games, so the menu need not wait."""

from __future__ import annotations

from datetime import date, timedelta
from typing import Literal, NamedTuple

from tictactoe_tui.storage.listing import GameSummary
from tictactoe_tui.storage.progress import Progress
from tictactoe_tui.words.registry import WORDINGS

from .habits import commonest, errors_by_game
from .lessons import COURSE_DAYS, course, names_done, next_step_of
from .puzzles.collection import DAILY, puzzle_of_the_day
from .puzzles.ratings import PUZZLE_DAYS, Scorecard


class NextStep(NamedTuple):
    kind: Literal["course", "practice", "daily", "game"]
    variant: str
    #: A few words for a row of the menu, and a sentence.
    label: str
    text: str


def favourite(latest: GameSummary | None, progress: Progress) -> str:
    """The variant of the `latest` game, or else the one that was learnt most."""
    if latest and latest.variant in DAILY:
        return latest.variant
    return max(DAILY, key=lambda variant: len(names_done(variant, progress)))


def next_step(variant: str, latest: GameSummary | None, progress: Progress) -> NextStep:
    name = WORDINGS[variant].name
    has_played = bool(progress.done("reviews", variant) or (latest and latest.variant == variant))
    index = next_step_of(variant, progress)
    step = None if index is None else course(variant)[index]
    game = NextStep("game", variant, "An even game", f"Play an even game of {name}.")
    if not has_played:
        if step and step.part == "rules":
            return NextStep(
                "course", variant, f"Learn {name}", f"Take the {name} lesson: it is five minutes."
            )
        return game
    habits = commonest(errors_by_game(variant, progress))
    if habits and not progress.has_today(PUZZLE_DAYS, variant):
        errors = " and ".join(habit.kind.label.lower() for habit in habits)
        return NextStep("practice", variant, "Practice", f"Practise your {name} errors: {errors}.")
    if step and not progress.has_today(COURSE_DAYS, variant):
        return NextStep(
            "course", variant, "Next lesson", f"Take the next step of the {name} course."
        )
    todays = puzzle_of_the_day(variant, date.today())
    if variant in DAILY and todays.name not in Scorecard(variant, progress).tried:
        return NextStep("daily", variant, "Today's puzzle", f"Solve today's {name} puzzle.")
    return game


def streak(days: set[str], today: date) -> int:
    """Days in a row with a game or some practice. Today does not break it until it is over."""
    count, day = 0, today if today.isoformat() in days else today - timedelta(1)
    while day.isoformat() in days:
        count, day = count + 1, day - timedelta(1)
    return count
