"""The list of lessons."""

from __future__ import annotations

from functools import partial

from tictactoe_tui.coach.lessons import lesson, steps_done
from tictactoe_tui.words.registry import WORDINGS

from ..context import Context
from ..drawing.registry import sample_game
from ..home.chooser import ChooserScreen, MenuEntry
from ..navigation import OpenLesson


class LessonListScreen(ChooserScreen):
    def __init__(self, context: Context) -> None:
        super().__init__(context, "Learn")

    def entries(self) -> list[MenuEntry]:
        rules = [self._rules(variant) for variant in WORDINGS]
        ideas = [self._strategy(variant) for variant in WORDINGS if lesson(variant, True)]
        ideas[0] = ideas[0]._replace(apart=True)
        return [*rules, *ideas]

    def _rules(self, variant: str) -> MenuEntry:
        done, total = steps_done(variant, self.context.profile.progress), len(lesson(variant))
        return MenuEntry(
            WORDINGS[variant].name,
            WORDINGS[variant].description,
            partial(OpenLesson, variant),
            partial(sample_game, variant),
            note="✓ done" if done == total else f"{done}/{total} steps",
        )

    def _strategy(self, variant: str) -> MenuEntry:
        steps, name = lesson(variant, True), WORDINGS[variant].name
        done = steps_done(variant, self.context.profile.progress, True)
        return MenuEntry(
            f"{name} strategy",
            f"After the rules: the ideas that win at {name}, each with positions to try.",
            partial(OpenLesson, variant, True),
            lambda: steps[0].game,
            note="✓" if done == len(steps) else f"{done}/{len(steps)}",
        )
