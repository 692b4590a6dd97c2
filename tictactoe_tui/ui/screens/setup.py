"""Who plays, and by which house rule."""

from __future__ import annotations

from dataclasses import asdict
from typing import TYPE_CHECKING

from tictactoe_tui.games.history import Game

from ..seats import seated
from ..variants import VARIANTS
from .form import Field, Form
from .play import PlayScreen

if TYPE_CHECKING:
    from ..app import TicTacToeApp


class SetupScreen(Form):
    verb = "Start"

    def __init__(self, shell: TicTacToeApp, variant: str) -> None:
        self._name_of_variant, self._variant = variant, VARIANTS[variant]
        tiebreak = next(iter(self._variant.tiebreaks), "")
        super().__init__(shell, asdict(shell.settings) | {"tiebreak": tiebreak})
        self.heading = f"New game of {self._variant.title}"

    def fields(self) -> list[Field]:
        fields = [
            Field("first_name", "X's name", placeholder="Player 1"),
            Field("second_name", "O's name", placeholder="Player 2"),
        ]
        if self._variant.tiebreaks:
            fields.append(Field("tiebreak", "Tiebreak", self._variant.tiebreaks))
        return fields

    def finish(self) -> None:
        chosen = {field.key: self.values[field.key] for field in self.fields()}
        game = Game.start(self._name_of_variant, chosen.pop("tiebreak", None))
        notice = self.shell.change_settings(**chosen)
        page = PlayScreen(self.shell, seated(game, self.shell.settings, None))
        page.warn(notice)
        self.shell.go(page)
