"""Who plays, by which house rule, and for how long."""

from __future__ import annotations

from textual.app import ComposeResult
from textual.containers import Horizontal

from tictactoe_tui.games import Player
from tictactoe_tui.levels import Level
from tictactoe_tui.records.record import Record
from tictactoe_tui.tables.seating import seats_for
from tictactoe_tui.words.registry import WORDINGS
from tictactoe_tui.words.wording import Remark

from ..board.registry import sample_game
from ..board.view import BoardView
from ..context import Context
from ..navigation import OpenTable
from ..prose import prose
from ..screen import BaseScreen
from ..widgets.bars import KeyBar, TitleBar
from ..widgets.card import Card
from ..widgets.form import Choice, Field, Form, NameInput
from .terms_form import chosen_terms, clock_field, series_field, tiebreak_fields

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
_FIELDS_FOR = {"person": ("first_name", "second_name"), "computer": ("level", "side", "own_name")}


class SetupScreen(BaseScreen):
    CSS_PATH = "../widgets/form.tcss"
    AUTO_FOCUS = "Choice"

    def __init__(self, context: Context, variant: str) -> None:
        super().__init__(context)
        self._variant, self._wording, settings = variant, WORDINGS[variant], context.settings
        self._form = Form(
            "Start",
            Field("opponent", "Opponent", Choice(_OPPONENTS, settings.opponent)),
            Field("level", "Level", Choice(_LEVELS, settings.level)),
            Field("side", "You play", Choice(_SIDES, settings.side)),
            Field("own_name", "Your name", NameInput(settings.own_name, "You")),
            Field("first_name", "X's name", NameInput(settings.first_name, "Player 1")),
            Field("second_name", "O's name", NameInput(settings.second_name, "Player 2")),
            *tiebreak_fields(variant),
            clock_field(settings.clock),
            series_field(settings.best_of),
        )
        self._show_fields_for(settings.opponent)

    def compose(self) -> ComposeResult:
        yield TitleBar(f"New game of {self._wording.title}")
        with Horizontal(id="sheet"):
            yield self._form
            yield BoardView(self.context.scene_of(sample_game(self._variant)))
        description = Card("The game", id="description")
        description.retitle("The game", prose("New to it? Try Learn, in the menu.", "muted"))
        description.show([prose(self._wording.description)])
        yield description
        yield self.status
        yield KeyBar()

    def _show_fields_for(self, opponent: str) -> None:
        for kind, keys in _FIELDS_FOR.items():
            for key in keys:
                self._form.fields[key].display = kind == opponent

    def on_form_changed(self) -> None:
        self._show_fields_for(self._form.values["opponent"])
        self.on_form_moved()

    def on_form_moved(self) -> None:
        self.status.show(None, Remark(self._form.current.control.meaning))

    def on_form_submitted(self) -> None:
        chosen = self._form.values
        terms = chosen_terms(chosen, self._variant)
        chosen.pop(self._variant, None)  # the tiebreak is not remembered
        notice = self.context.profile.change_settings(**chosen)
        settings = self.context.settings
        level = Level(settings.level) if settings.opponent == "computer" else None
        match = terms.start(*seats_for(settings, level, Player(settings.side.upper())))
        table = self.context.table_for(Record.new(match))
        self.post_message(OpenTable(table, alone=True, notice=notice))
