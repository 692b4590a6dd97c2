"""The list of puzzles."""

from __future__ import annotations

from datetime import date
from functools import partial

from textual.app import ComposeResult

from tictactoe_tui.coach.puzzles import first_unsolved, index_of_the_day, puzzles, solved_names
from tictactoe_tui.words.variants import WORDINGS

from ..navigation import OpenPuzzle
from ..prose import inked
from ..widgets.bars import KeyBar, TitleBar
from ..widgets.chooser import Chooser, Entry
from .base import BaseScreen


class PuzzlesScreen(BaseScreen):
    AUTO_FOCUS = "EntryList"

    def compose(self) -> ComposeResult:
        yield TitleBar("Puzzles")
        yield Chooser(self.context)
        yield self.status
        yield KeyBar()

    def on_screen_resume(self) -> None:
        daily = [self._entry(variant, daily=True) for variant in WORDINGS]
        first, *others = (self._entry(variant, daily=False) for variant in WORDINGS)
        self.query_one(Chooser).show([*daily, first._replace(apart=True), *others])

    def on_chooser_highlighted(self, highlighted: Chooser.Highlighted) -> None:
        self.status.show(None, inked(highlighted.pitch))

    def _entry(self, variant: str, daily: bool) -> Entry:
        name, every = WORDINGS[variant].name, puzzles(variant)
        solved = solved_names(variant, self.context.profile.progress)
        if daily:
            puzzle = every[index_of_the_day(variant, date.today())]
            label, note = f"Today's {name}", "✓" if puzzle.name in solved else ""
            pitch = f"The {name} puzzle of the day, the same for everyone."
        else:
            puzzle = every[first_unsolved(variant, solved)]
            label, note = name, f"{len(solved)}/{len(every)}"
            pitch = f"{name} puzzles from easy to hard, from the first that you have not solved."
        opens = partial(OpenPuzzle, variant, daily)
        return Entry(label, pitch, opens, lambda: puzzle.game, note=note)
