"""The menu of courses and practice."""

from __future__ import annotations

from datetime import date
from functools import partial

from tictactoe_tui.coach.lessons import course, next_step_of, steps_done
from tictactoe_tui.coach.practice import PRACTICE, next_exercise
from tictactoe_tui.coach.puzzles.collection import DAILY, puzzle_of_the_day
from tictactoe_tui.coach.puzzles.ratings import Scorecard
from tictactoe_tui.words.registry import WORDINGS

from ..context import Context
from ..drawing.registry import sample_game
from ..home.chooser import ChooserScreen, MenuEntry
from ..navigation import OpenLesson, OpenPuzzle

TODAYS = "Today's puzzle"


class LearnScreen(ChooserScreen):
    def __init__(self, context: Context, at_todays: bool) -> None:
        super().__init__(context, "Learn", TODAYS if at_todays else "")
        self._progress = context.profile.progress

    def entries(self) -> list[MenuEntry]:
        pairs = ((self._course(variant), self._practice(variant)) for variant in DAILY)
        return [*(entry for pair in pairs for entry in pair), self._todays()]

    def _course(self, variant: str) -> MenuEntry:
        done, total = steps_done(variant, self._progress)
        index = next_step_of(variant, self._progress)
        about = "The rules in five minutes, and then the ideas that win, with practice."
        return MenuEntry(
            f"{WORDINGS[variant].name} course",
            about,
            partial(OpenLesson, variant),
            lambda: course(variant)[index].game if index else sample_game(variant),
            apart=True,
            note="✓" if done == total else f"{done}/{total}",
        )

    def _practice(self, variant: str) -> MenuEntry:
        return MenuEntry(
            f"{WORDINGS[variant].name} practice",
            "What you need most, from your own errors, drills and puzzles.",
            partial(OpenPuzzle, variant, theme=PRACTICE),
            lambda: next_exercise(variant, self._progress).game,
        )

    def _todays(self) -> MenuEntry:
        """The entry opens the first that is not solved."""
        todays = [puzzle_of_the_day(variant, date.today()) for variant in DAILY]
        left = [p for p in todays if p.name not in Scorecard(p.variant, self._progress).solved]
        puzzle = (left or todays)[0]
        then = f"Next is {WORDINGS[puzzle.variant].name}." if left else "You have solved both."
        return MenuEntry(
            TODAYS,
            f"One of Super and one of Quantum, the same for everyone. {then}",
            partial(OpenPuzzle, puzzle.variant, daily=True, theme=PRACTICE),
            lambda: puzzle.game,
            apart=True,
            note=f"{len(todays) - len(left)}/{len(todays)}" if left else "✓",
        )
