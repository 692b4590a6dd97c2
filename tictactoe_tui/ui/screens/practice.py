"""The lists of lessons and of puzzles."""

from datetime import date
from functools import partial

from tictactoe_tui.coach.lessons import lesson
from tictactoe_tui.coach.puzzles import first_unsolved, index_of_the_day, puzzles

from ..variants import VARIANTS
from .chooser import Chooser, Entry, picture_of
from .lesson import LessonScreen
from .puzzle import PuzzleScreen


class LessonsScreen(Chooser):
    heading = "Learn"

    def entries(self) -> list[Entry]:
        return [self._entry(name) for name in VARIANTS]

    def _entry(self, name: str) -> Entry:
        steps, variant = lesson(name), VARIANTS[name]
        done = len(self.shell.progress.done("lessons", name) & {step.title for step in steps})
        return Entry(
            variant.short_title,
            variant.pitch,
            lambda: self.shell.open(LessonScreen(self.shell, name)),
            picture_of(name, variant.sample),
            note="✓ done" if done == len(steps) else f"{done}/{len(steps)} steps",
        )


class PuzzlesScreen(Chooser):
    heading = "Puzzles"

    def entries(self) -> list[Entry]:
        daily = [self._entry(name, daily=True) for name in VARIANTS]
        first, *others = (self._entry(name, daily=False) for name in VARIANTS)
        return [*daily, first._replace(apart=True), *others]

    def _entry(self, name: str, daily: bool) -> Entry:
        title, every = VARIANTS[name].short_title, puzzles(name)
        solved = self.shell.progress.done("puzzles", name) & {puzzle.name for puzzle in every}
        puzzle = every[
            index_of_the_day(name, date.today()) if daily else first_unsolved(name, solved)
        ]
        label, note = title, f"{len(solved)}/{len(every)}"
        pitch = (
            f"{title} puzzles from easy to hard, starting at the first that you have not solved."
        )
        if daily:
            label, note = f"Today's {title}", "✓" * (puzzle.name in solved)
            pitch = f"The {title} puzzle of the day, the same for everyone."
        return Entry(label, pitch, partial(self._open, name, daily), lambda: puzzle.game, note=note)

    def _open(self, name: str, daily: bool) -> None:
        self.shell.open(PuzzleScreen(self.shell, name, daily))
