"""Who plays, and for how long. The rest is under More."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace

from textual import work
from textual.message import Message

from tictactoe_tui.coach.ratings import even_rating
from tictactoe_tui.games import Player
from tictactoe_tui.games.history import Game
from tictactoe_tui.levels import EVEN, SCALES, Level, Strength, strength_in
from tictactoe_tui.match import Aids, Seat, Terms
from tictactoe_tui.records.record import Record
from tictactoe_tui.records.source import Unreadable
from tictactoe_tui.storage.settings import Settings
from tictactoe_tui.tables.seating import seats_for
from tictactoe_tui.words.registry import WORDINGS

from ..board.form_screen import FormScreen
from ..context import Context
from ..drawing.registry import sample_game
from ..navigation import OpenTable
from ..prose import prose
from ..widgets.card import Card
from ..widgets.form import Choice, Dial, Field, Form, NameInput
from .terms_form import (
    chosen_terms,
    clock_field,
    odds_field,
    series_field,
    show_odds,
    tiebreak_fields,
)

_LEVELS = {
    EVEN: "It plays as near your own strength as it can, and gently at first.",
    "beginner": "Has just learned the rules. Takes a win that it sees, and plans nothing.",
    "casual": "Sees what you could do next, most of the time.",
    "club": "Looks a few moves ahead, and punishes a careless one.",
    "expert": "Looks far ahead, and rarely slips.",
    "master": "Full strength. In Quantum and Classic it never makes a mistake.",
}
_RATING = "Its rating: 200 more wins about three games in four. Level shows the nearest."
_STEP = 50


class StrengthFields:
    def __init__(self, variant: str, settings: Settings) -> None:
        self._variant = variant
        self._scale = scale = SCALES[variant]
        #: The player's own rating. A beginner's stands in until the saved games have been read.
        self._own_rating = scale.rating_of(Level.BEGINNER)
        self._dial = Dial(range(scale.lowest, scale.highest + 1, _STEP), scale.levels, _RATING)
        self._dial.number = scale.rating_of(_remembered(variant, settings) or self._own_rating)
        self._level = Choice(_LEVELS, settings.level, **{EVEN: "Even game"})
        self.level = Field("level", "Level", self._level)
        self.rating = Field("rating", "Rating", self._dial)
        self.follow("")

    def follow(self, changed: str) -> None:
        """Brings the other field into line with the one whose key is `changed`."""
        if changed == "rating":
            self._level.value = self._scale.nearest(self._dial.number).value
        usual = self._scale.rating_of(strength_in(self._level.value) or self._own_rating)
        self.rating.default = str(usual)
        if changed == "level":
            self._dial.number = usual

    def know_own_rating(self, rating: int) -> None:
        self._own_rating = rating
        if self._level.value == EVEN:
            self.follow("level")

    @property
    def computer(self) -> Seat:
        if self._level.value == EVEN:
            return Seat.even(self._variant)
        level, rating = Level(self._level.value), self._dial.number
        return Seat.computer(level if rating == self._scale.rating_of(level) else rating)

    @property
    def to_remember(self) -> dict[str, str]:
        return {"level": self._level.value, "rating": f"{self._variant} {self._dial.number}"}


def _remembered(variant: str, settings: Settings) -> Strength | None:
    level = strength_in(settings.level)
    rating = strength_in(settings.rating.removeprefix(f"{variant} "))
    return rating if isinstance(rating, int) and SCALES[variant].nearest(rating) is level else level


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
