"""Who plays, and for how long. The rest is under More."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace

from textual import work
from textual.message import Message

from tictactoe_tui.coach.ratings import even_rating
from tictactoe_tui.games import Player
from tictactoe_tui.games.history import Game
from tictactoe_tui.levels import SCALES
from tictactoe_tui.match import Aids, Terms
from tictactoe_tui.records.record import Record
from tictactoe_tui.records.source import Unreadable
from tictactoe_tui.tables.seating import seats_for
from tictactoe_tui.words.registry import WORDINGS

from ..board.form_screen import FormScreen
from ..context import Context
from ..drawing.registry import sample_game
from ..navigation import OpenTable
from ..prose import prose
from ..widgets.card import Card
from ..widgets.form import Choice, Field, Form, NameInput
from .strength_form import StrengthFields
from .terms_form import (
    chosen_terms,
    clock_field,
    odds_field,
    series_field,
    show_odds,
    tiebreak_fields,
)

_OPPONENTS = {
    "computer": "You against the computer. For two people at this keyboard, press →.",
    "person": "Two people take turns at this keyboard.",
}
_SIDES = {"x": "X moves first.", "o": "O moves second: the computer starts."}
_AIDS = {
    "on": "Hints, the engine and undo are there when you ask.",
    "off": "No hint or engine until the game ends, and no undo unless a friend agrees.",
}
_COACH = {
    "coach": "A teaching game: you are told of a real mistake, and may take it back. Unrated."
}
_FIELDS_FOR = {
    "person": ("first_name", "second_name", "clock", "best_of", "aids"),
    "computer": ("level", "rating", "side", "own_name", "own_clock", "own_best_of", "own_aids"),
}


class SetupScreen(FormScreen):
    @dataclass
    class RatingRead(Message):
        rating: int

    def __init__(self, context: Context, variant: str) -> None:
        self._variant, wording, settings = variant, WORDINGS[variant], context.settings
        self._strength = StrengthFields(variant, settings)
        self._aids, self._has_read_the_rating = Choice(_AIDS, Aids.ON.value), False
        form = Form(
            "Start",
            Field("opponent", "Opponent", Choice(_OPPONENTS, settings.opponent)),
            self._strength.level,
            Field("first_name", "X's name", NameInput(settings.first_name, "Player 1")),
            Field("second_name", "O's name", NameInput(settings.second_name, "Player 2")),
            clock_field(settings.clock),
            clock_field(settings.own_clock, "own_clock"),
            more=(
                series_field(settings.best_of),
                series_field(settings.own_best_of, "own_best_of"),
                Field("aids", "Aids", self._aids, Aids.ON),
                Field("own_aids", "Aids", Choice(_AIDS | _COACH, Aids.ON.value), Aids.ON),
                *[self._strength.rating] * SCALES[variant].has_a_dial,
                Field("side", "You play", Choice(_SIDES, settings.side), "x"),
                Field("own_name", "Your name", NameInput(settings.own_name, "You")),
                odds_field("O's clock"),
                *tiebreak_fields(variant),
            ),
        )
        about = Card(id="description")
        about.retitle("The game", prose("New to it? The menu has Learn.", "muted"))
        about.show([prose(wording.description)])
        super().__init__(context, f"New game of {wording.title}", form, below=[about])
        self._show_the_opponents_fields()
        #: What the other fields last proposed. Once the player differs, their choice stands.
        self._proposed: Aids | None = Aids.ON

    def _show_the_opponents_fields(self) -> None:
        opponent = self.form.values["opponent"]
        for kind, keys in _FIELDS_FOR.items():
            for key in self.form.fields.keys() & keys:
                self.form.fields[key].display = kind == opponent
        show_odds(self.form)

    @property
    def _terms(self) -> Terms:
        values = {key.removeprefix("own_"): value for key, value in self.form.values.items()}
        return chosen_terms(values, self._variant)

    def on_form_changed(self, changed: Form.Changed) -> None:
        self._strength.follow(changed.key)
        self.form.more.summarise()

    @work(thread=True)
    def _read_the_rating(self) -> None:
        # It reads every saved game, which must not hold up the keys.
        with suppress(Unreadable):
            self.post_message(
                self.RatingRead(even_rating(self.context.profile.games, self._variant))
            )

    def on_setup_screen_rating_read(self, read: RatingRead) -> None:
        self._strength.know_own_rating(read.rating)

    def follow_the_form(self) -> Game:
        self._show_the_opponents_fields()
        values, aids = self.form.values, self._aids
        if "level" in values and not self._has_read_the_rating:
            self._has_read_the_rating = True
            self._read_the_rating()
        if aids.value == self._proposed:
            is_a_contest = self._terms.clock or self._terms.best_of
            self._proposed = Aids.OFF if is_a_contest else Aids.ON
            aids.value = self._proposed.value
        else:
            self._proposed = None
        self.form.more.summarise()
        return sample_game(self._variant)

    def on_form_submitted(self) -> None:
        chosen, terms = self.form.values, self._terms
        # These are not remembered.
        aids = Aids(chosen.pop("aids" if chosen["opponent"] == "person" else "own_aids"))
        for key in (self._variant, "odds"):
            chosen.pop(key, None)
        computer = self._strength.computer if "level" in chosen else None
        if computer:
            chosen |= self._strength.to_remember
        notice = self.context.profile.change_settings(**chosen)
        settings = self.context.settings
        match = terms.start(*seats_for(settings, computer, Player(settings.side.upper())))
        table = self.context.table_for(Record.new(replace(match, aids=aids)))
        self.post_message(OpenTable(table, alone=True, notice=notice))
