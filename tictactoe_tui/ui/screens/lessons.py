"""The list of lessons."""

from __future__ import annotations

from functools import partial

from textual.app import ComposeResult

from tictactoe_tui.coach.lessons import lesson, steps_done
from tictactoe_tui.words.variants import WORDINGS

from ..navigation import OpenLesson
from ..prose import inked
from ..variants import sample_game
from ..widgets.bars import KeyBar, TitleBar
from ..widgets.chooser import Chooser, Entry
from .base import BaseScreen


class LessonsScreen(BaseScreen):
    AUTO_FOCUS = "EntryList"

    def compose(self) -> ComposeResult:
        yield TitleBar("Learn")
        yield Chooser(self.context)
        yield self.status
        yield KeyBar()

    def on_screen_resume(self) -> None:
        self.query_one(Chooser).show([self._entry(variant) for variant in WORDINGS])

    def on_chooser_highlighted(self, highlighted: Chooser.Highlighted) -> None:
        self.status.show(None, inked(highlighted.pitch))

    def _entry(self, variant: str) -> Entry:
        done, total = steps_done(variant, self.context.profile.progress), len(lesson(variant))
        return Entry(
            WORDINGS[variant].name,
            WORDINGS[variant].pitch,
            partial(OpenLesson, variant),
            partial(sample_game, variant),
            note="✓ done" if done == total else f"{done}/{total} steps",
        )
