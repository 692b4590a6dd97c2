"""The list of lessons."""

from __future__ import annotations

from functools import partial

from tictactoe_tui.coach.lessons import Course, LessonRun, courses_of, steps_done
from tictactoe_tui.words.registry import WORDINGS

from ..context import Context
from ..drawing.registry import sample_game
from ..home.chooser import ChooserScreen, MenuEntry
from ..navigation import OpenLesson

_DESCRIPTIONS = {
    "opening": "The first thirty moves of {}: one idea for each common kind of error.",
    "strategy": "The ideas that win a game of {}, each with positions to try.",
    "drills": "Early {} positions, ten at a time. They are judged, not proven.",
}


class LessonListScreen(ChooserScreen):
    def __init__(self, context: Context) -> None:
        super().__init__(context, "Learn")

    def entries(self) -> list[MenuEntry]:
        rules = [self._rules(variant) for variant in WORDINGS]
        ideas = [self._ideas(v, course) for v in WORDINGS for course in courses_of(v)[1:]]
        ideas[0] = ideas[0]._replace(apart=True)
        return [*rules, *ideas]

    def _rules(self, variant: str) -> MenuEntry:
        done, total = steps_done(variant, self.context.profile.progress)
        return MenuEntry(
            WORDINGS[variant].name,
            WORDINGS[variant].description,
            partial(OpenLesson, variant),
            partial(sample_game, variant),
            note="✓ done" if done == total else f"{done}/{total} steps",
        )

    def _ideas(self, variant: str, course: Course) -> MenuEntry:
        name, progress = WORDINGS[variant].name, self.context.profile.progress
        done, total = steps_done(variant, progress, course)
        return MenuEntry(
            f"{name} {course}",
            _DESCRIPTIONS[course].format(name),
            partial(OpenLesson, variant, course),
            lambda: LessonRun(variant, progress, course).game,
            note="✓" if done == total else f"{done}/{total}",
        )
