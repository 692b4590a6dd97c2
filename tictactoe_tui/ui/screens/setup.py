"""Who plays, by which house rule, and for how long."""

from __future__ import annotations

from textual.app import ComposeResult
from textual.containers import Horizontal

from tictactoe_tui.games import Player
from tictactoe_tui.games.history import Game
from tictactoe_tui.levels import Level
from tictactoe_tui.match import Match, TimeControl
from tictactoe_tui.storage.record import Record
from tictactoe_tui.storage.settings import CHOICES
from tictactoe_tui.tables.seating import seats_for
from tictactoe_tui.text import counted
from tictactoe_tui.words.variants import WORDINGS
from tictactoe_tui.words.wording import Remark

from ..context import Context
from ..navigation import OpenTable
from ..prose import prose
from ..variants import sample_game
from ..widgets.bars import KeyBar, TitleBar
from ..widgets.board_view import BoardView
from ..widgets.form import Choice, Field, Form, NameInput
from ..widgets.panels import Card
from .base import BaseScreen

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


def _clock_meaning(choice: str) -> str:
    if choice == "off":
        return "Take as long as you like."
    minutes, increment = map(int, TimeControl.parse(choice))
    more = f", and {increment} seconds more for each move" if increment else ""
    return f"{counted(minutes, 'minute')} each{more}. Whoever runs out of time loses."


def _series_meaning(choice: str) -> str:
    if choice == "off":
        return "One game, and as many rematches as you like."
    return f"A series of {choice} games with sides swapped, until one of you cannot be caught."


class SetupScreen(BaseScreen):
    CSS_PATH = "forms.tcss"
    AUTO_FOCUS = "Choice"

    def __init__(self, context: Context, variant: str) -> None:
        super().__init__(context)
        self._variant, self._wording, settings = variant, WORDINGS[variant], context.settings
        tiebreaks = self._wording.tiebreaks
        clocks = {choice: _clock_meaning(choice) for choice in CHOICES["clock"]}
        series = {choice: _series_meaning(choice) for choice in CHOICES["best_of"]}
        house_rule = []
        if tiebreaks:
            house_rule = [Field("tiebreak", "Tiebreak", Choice(tiebreaks, next(iter(tiebreaks))))]
        self._form = Form(
            "Start",
            Field("opponent", "Opponent", Choice(_OPPONENTS, settings.opponent)),
            Field("level", "Level", Choice(_LEVELS, settings.level)),
            Field("side", "You play", Choice(_SIDES, settings.side)),
            Field("own_name", "Your name", NameInput(settings.own_name, "You")),
            Field("first_name", "X's name", NameInput(settings.first_name, "Player 1")),
            Field("second_name", "O's name", NameInput(settings.second_name, "Player 2")),
            *house_rule,
            Field("clock", "Clock", Choice(clocks, settings.clock)),
            Field("best_of", "Best of", Choice(series, settings.best_of)),
        )
        self._show_fields_for(settings.opponent)

    def compose(self) -> ComposeResult:
        yield TitleBar(f"New game of {self._wording.title}")
        with Horizontal(id="sheet"):
            yield self._form
            yield BoardView(self.context.scene_of(sample_game(self._variant)))
        pitch = Card("The game", id="pitch")
        pitch.retitle("The game", prose("New to it? Try Learn, in the menu.", "muted"))
        pitch.show([prose(self._wording.pitch)])
        yield pitch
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
        game = Game.start(self._variant, chosen.pop("tiebreak", None))
        notice = self.context.profile.change_settings(**chosen)
        settings = self.context.settings
        level = Level(settings.level) if settings.opponent == "computer" else None
        match = Match.start(
            game,
            *seats_for(settings, level, Player(settings.side.upper())),
            None if settings.clock == "off" else TimeControl.parse(settings.clock),
            None if settings.best_of == "off" else int(settings.best_of),
        )
        table = self.context.table_for(Record.new(match))
        self.post_message(OpenTable(table, alone=True, notice=notice))
