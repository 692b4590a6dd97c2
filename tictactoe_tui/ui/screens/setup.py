"""Who plays, and by which house rule."""

from __future__ import annotations

from dataclasses import asdict
from typing import TYPE_CHECKING

from tictactoe_tui.games.history import Game

from ..canvas import Canvas, prose
from ..seats import seated
from ..variants import VARIANTS
from ..widgets.panel import PANEL_MARGIN, Panel, draw_panel, paragraphs
from .form import Field, Form
from .play import PlayScreen

if TYPE_CHECKING:
    from ..app import TicTacToeApp

_OPPONENTS = {
    "person": "Two people take turns at this keyboard.",
    "computer": "You against the computer, at one of five levels.",
}
_LEVELS = {
    "beginner": "Has just learned the rules. Takes a win that it sees, and plans nothing.",
    "casual": "Sees what you could do next, most of the time.",
    "club": "Looks a few moves ahead, and punishes a careless one.",
    "expert": "Looks far ahead, and rarely slips.",
    "master": "Full strength. In Quantum and Classic it never makes a mistake.",
}
_SIDES = {"x": "X moves first.", "o": "O moves second: the computer starts."}
_FORM_ROWS = 12


class SetupScreen(Form):
    verb = "Start"

    def __init__(self, shell: TicTacToeApp, variant: str) -> None:
        self._name_of_variant, self._variant = variant, VARIANTS[variant]
        tiebreak = next(iter(self._variant.tiebreaks), "")
        super().__init__(shell, asdict(shell.settings) | {"tiebreak": tiebreak})
        self.heading = f"New game of {self._variant.title}"

    def fields(self) -> list[Field]:
        fields = [Field("opponent", "Opponent", _OPPONENTS)]
        if self.values["opponent"] == "computer":
            fields += [
                Field("level", "Level", _LEVELS),
                Field("side", "You play", _SIDES),
                Field("first_name", "Your name", placeholder="You"),
            ]
        else:
            fields += [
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
        page = PlayScreen(
            self.shell, seated(game, self.shell.settings, chosen.get("level"), self.values["side"])
        )
        page.warn(notice)
        self.shell.go(page)

    def draw_body(self, canvas: Canvas) -> None:
        super().draw_body(canvas)
        advice = "New to it? Learn, in the menu, teaches it in five minutes."
        width = canvas.width - PANEL_MARGIN
        lines = paragraphs(width, prose(self._variant.pitch), prose(advice, "muted"))
        if canvas.height >= _FORM_ROWS + len(lines) + 2:
            panel = draw_panel(Panel("The game", lines), canvas.width, len(lines) + 2)
            canvas.paste(0, _FORM_ROWS, panel)
