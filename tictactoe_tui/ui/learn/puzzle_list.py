"""The lists of puzzles: by variant, by theme, and from the player's own games."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date
from functools import partial

from tictactoe_tui.coach.puzzles.collection import OWN_GAMES, puzzle_of_the_day, puzzles_about
from tictactoe_tui.coach.puzzles.ratings import Scorecard
from tictactoe_tui.coach.registry import COACHING
from tictactoe_tui.words.registry import WORDINGS

from ..context import Context
from ..home.chooser import ChooserScreen, MenuEntry
from ..navigation import Open, OpenPuzzle

#: A variant with fewer themes than this gets no list of them.
_LEAST_THEMES = 4


class PuzzleListScreen(ChooserScreen):
    @dataclass
    class Narrow(Open):
        """Narrow this screen's list to a variant's themes, or to `OWN_GAMES`."""

        to: str

    def __init__(self, context: Context) -> None:
        super().__init__(context, "Puzzles")
        self._narrowed_to, self._progress = "", context.profile.progress

    def on_puzzle_list_screen_narrow(self, narrow: Narrow) -> None:
        narrow.stop()
        self._narrowed_to = narrow.to
        self.on_screen_resume()

    def action_back(self) -> None:
        if self._narrowed_to:
            self.on_puzzle_list_screen_narrow(self.Narrow(""))
        else:
            super().action_back()

    def entries(self) -> list[MenuEntry]:
        if coaching := COACHING.get(self._narrowed_to):
            return [
                self._set(self._narrowed_to, name, name.capitalize(), theme.meaning)
                for name, theme in coaching.puzzle_themes.items()
            ]
        description = "Positions where a review proved that you let a win or a draw go."
        own = [
            self._set(variant, OWN_GAMES, f"Your {wording.name}", description)
            for variant, wording in WORDINGS.items()
            if puzzles_about(OWN_GAMES, variant, self._progress)
        ]
        if self._narrowed_to and own:
            return own
        rated = {variant: self._rated(variant) for variant in WORDINGS}
        lists = [
            MenuEntry(
                f"{WORDINGS[variant].name} themes",
                "Practise one idea.",
                partial(self.Narrow, variant),
                rated[variant].picture,
            )
            for variant, coaching in COACHING.items()
            if len(coaching.puzzle_themes) >= _LEAST_THEMES
        ]
        if own:
            opens = partial(self.Narrow, OWN_GAMES) if own[1:] else own[0].opens
            lists.append(MenuEntry(OWN_GAMES.capitalize(), description, opens, own[0].picture))
        first, *others = rated.values()
        return [*map(self._daily, WORDINGS), first._replace(apart=True), *others, *lists]

    def _daily(self, variant: str) -> MenuEntry:
        name, puzzle = WORDINGS[variant].name, puzzle_of_the_day(variant, date.today())
        return MenuEntry(
            f"Today's {name}",
            f"The {name} puzzle of the day, the same for everyone.",
            partial(OpenPuzzle, variant, daily=True),
            lambda: puzzle.game,
            note="✓" if puzzle.name in Scorecard(variant, self._progress).solved else "",
        )

    def _rated(self, variant: str) -> MenuEntry:
        name, rating = WORDINGS[variant].name, Scorecard(variant, self._progress).rating
        fit = "starting with an easy one" if rating is None else f"for your rating of {rating:.0f}"
        return self._set(variant, "", name, f"{name} puzzles, {fit}.")

    def _set(self, variant: str, theme: str, label: str, description: str) -> MenuEntry:
        every = puzzles_about(theme, variant, self._progress)
        card = Scorecard(variant, self._progress, own=theme == OWN_GAMES)
        if theme:
            solved = len(card.solved & {puzzle.name for puzzle in every})
            note = f"{solved}/{len(every)}"
        else:
            note = f"{len(card.solved)} solved" if card.solved else ""
        opens = partial(OpenPuzzle, variant, theme=theme)
        return MenuEntry(label, description, opens, lambda: card.next_of(every).game, note=note)
