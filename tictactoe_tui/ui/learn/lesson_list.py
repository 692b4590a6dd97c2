"""The list of lessons."""

from __future__ import annotations

from functools import partial

from textual.app import ComposeResult

from tictactoe_tui.coach.lessons import lesson, steps_done
from tictactoe_tui.words.registry import WORDINGS

from ..board.registry import sample_game
from ..home.chooser import Chooser, MenuEntry
from ..navigation import OpenLesson
from ..prose import inked
from ..screen import BaseScreen
from ..widgets.bars import KeyBar, TitleBar


class LessonListScreen(BaseScreen):
    AUTO_FOCUS = "EntryList"

    def compose(self) -> ComposeResult:
        yield TitleBar("Learn")
        yield Chooser(self.context)
        yield self.status
        yield KeyBar()

    def on_screen_resume(self) -> None:
        rules = [self._rules(variant) for variant in WORDINGS]
        ideas = [self._strategy(variant) for variant in WORDINGS if lesson(variant, True)]
        ideas[0] = ideas[0]._replace(apart=True)
        self.query_one(Chooser).show([*rules, *ideas])

    def on_chooser_highlighted(self, highlighted: Chooser.Highlighted) -> None:
        self.status.show(None, inked(highlighted.description))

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
