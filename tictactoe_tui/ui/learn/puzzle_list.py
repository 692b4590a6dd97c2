"""The puzzle menu: today's, those for the player's rating, and their own errors."""

from __future__ import annotations

from datetime import date
from functools import partial

from tictactoe_tui.coach.puzzles.collection import OWN_GAMES, puzzle_of_the_day, puzzles_about
from tictactoe_tui.coach.puzzles.ratings import Scorecard
from tictactoe_tui.words.registry import WORDINGS

from ..context import Context
from ..drawing.registry import sample_game
from ..home.chooser import ChooserScreen, MenuEntry
from ..navigation import OpenPuzzle, OpenSavedGames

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
