"""The menus of lessons and of puzzles."""

from __future__ import annotations

from datetime import date
from functools import partial

from tictactoe_tui.coach.lessons import Course, LessonRun, courses_of, steps_done
from tictactoe_tui.coach.puzzles.collection import OWN_GAMES, puzzle_of_the_day, puzzles_about
from tictactoe_tui.coach.puzzles.ratings import Scorecard
from tictactoe_tui.words.registry import WORDINGS

from ..context import Context
from ..drawing.registry import sample_game
from ..home.chooser import ChooserScreen, MenuEntry
from ..navigation import OpenLesson, OpenPuzzle, OpenSavedGames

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


#: Classic's puzzles are among today's, and open from the command line.
_LISTED = ("super", "quantum")


class PuzzleListScreen(ChooserScreen):
    def __init__(self, context: Context) -> None:
        super().__init__(context, "Puzzles")
        self._progress = context.profile.progress

    def entries(self) -> list[MenuEntry]:
        return [self._todays(), *map(self._rated, _LISTED), self._own_errors()]

    def _todays(self) -> MenuEntry:
        """Each game has one, and the entry opens the first that is not solved."""
        todays = [puzzle_of_the_day(variant, date.today()) for variant in WORDINGS]
        left = [p for p in todays if p.name not in Scorecard(p.variant, self._progress).solved]
        puzzle = (left or todays)[0]
        then = f"Next is {WORDINGS[puzzle.variant].name}." if left else "You have solved them all."
        return MenuEntry(
            "Today's",
            f"One puzzle of each game, the same for everyone. {then}",
            partial(OpenPuzzle, puzzle.variant, daily=True),
            lambda: puzzle.game,
            note=f"{len(todays) - len(left)}/{len(todays)}" if left else "✓",
        )

    def _rated(self, variant: str) -> MenuEntry:
        name, card = WORDINGS[variant].name, Scorecard(variant, self._progress)
        fit = f"for your rating of {card.rating:.0f}" if card.rating else "from easy to hard"
        return MenuEntry(
            name,
            f"{name} puzzles, {fit}. There, Tab picks a theme.",
            partial(OpenPuzzle, variant),
            lambda: card.next_of(puzzles_about("", variant, self._progress)).game,
            note=f"{len(card.solved)} solved" if card.solved else "",
        )

    def _own_errors(self) -> MenuEntry:
        """The entry opens the first game that has some left to solve."""
        label = OWN_GAMES.capitalize()
        every = [p for name in WORDINGS for p in puzzles_about(OWN_GAMES, name, self._progress)]
        if not every:
            how = "None yet. Review a saved game, and the wins that you let go come back here."
            return MenuEntry(label, how, OpenSavedGames, partial(sample_game, "super"))
        cards = {name: Scorecard(name, self._progress, own=True) for name in WORDINGS}
        left = [puzzle for puzzle in every if puzzle.name not in cards[puzzle.variant].solved]
        variant = (left or every)[0].variant
        return MenuEntry(
            label,
            "Positions where a review proved that you let a win or a draw go.",
            partial(OpenPuzzle, variant, theme=OWN_GAMES),
            lambda: cards[variant].next_of(tuple(p for p in every if p.variant == variant)).game,
            note=f"{len(every) - len(left)}/{len(every)}",
        )
