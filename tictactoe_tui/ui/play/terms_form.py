"""The fields for the terms of a game, which every kind of set-up asks for."""

from __future__ import annotations

from collections.abc import Mapping

from tictactoe_tui.games import Player
from tictactoe_tui.match import Controls, Terms, TimeControl
from tictactoe_tui.storage.settings import CHOICES
from tictactoe_tui.words.registry import WORDINGS

from ..widgets.form import Choice, Field, Form

_SAME = "same"


def clock_field(chosen: str, key: str = "clock") -> Field:
    meanings = {choice: _clock_meaning(choice) for choice in (*CHOICES["clock"], chosen)}
    return Field(key, "Clock", Choice(meanings, chosen))


def odds_field(label: str, chosen: str = _SAME) -> Field:
    """The second player's clock. `show_odds` hides it in a game with no clock."""
    clocks = (clock for clock in (*CHOICES["clock"], chosen) if clock not in ("off", _SAME))
    meanings = {_SAME: "Both have the same time. Give the stronger player less, for an even game."}
    meanings |= {c: f"Time odds: the other side has {_in_words(c)}." for c in clocks}
    return Field("odds", label, Choice(meanings, chosen), _SAME)


def show_odds(form: Form) -> None:
    form.fields["odds"].display = form.values.get("clock", "off") != "off"


def series_field(chosen: str, key: str = "best_of") -> Field:
    meanings = {choice: _series_meaning(choice) for choice in (*CHOICES["best_of"], chosen)}
    return Field(key, "Best of", Choice(meanings, chosen), "off")


def tiebreak_fields(variant: str) -> list[Field]:
    """The list is empty for a variant with no house rule."""
    rules = WORDINGS[variant].tiebreaks
    return [Field(variant, "Tiebreak", Choice(rules, usual), usual) for usual in [*rules][:1]]


def terms_fields(terms: Terms, sides: Mapping[str, str], with_odds: bool = False) -> list[Field]:
    """Each variant has a tiebreak field, and `show_tiebreak` hides all but the chosen one's."""
    descriptions = {variant: wording.description for variant, wording in WORDINGS.items()}
    side = terms.side.lower() if terms.side else next(iter(sides))
    clock = terms.clock
    theirs = str(clock.o) if clock and clock.has_odds else _SAME
    return [
        Field("variant", "Game", Choice(descriptions, terms.variant)),
        *(field for variant in WORDINGS for field in tiebreak_fields(variant)),
        Field("side", "You play", Choice(sides, side)),
        clock_field(str(clock.x) if clock else "off"),
        *([odds_field("Their clock", theirs)] if with_odds else []),
        series_field(str(terms.best_of or "off")),
    ]


def show_tiebreak(form: Form) -> None:
    variant = form.fields["variant"]
    for key in WORDINGS.keys() & form.fields.keys():
        form.fields[key].display = variant.display and key == variant.control.value


def chosen_terms(values: Mapping[str, str], variant: str) -> Terms:
    own, theirs = values["clock"], values.get("odds", _SAME)
    return Terms(
        variant,
        values.get(variant),
        None if own == "off" else Controls.parse(own if theirs == _SAME else f"{own}/{theirs}"),
        None if values["best_of"] == "off" else int(values["best_of"]),
        Player(values["side"].upper()) if values.get("side") in ("x", "o") else None,
    )


def _clock_meaning(choice: str) -> str:
    if choice == "off":
        return "Take as long as you like."
    return f"You have {_in_words(choice)}. Whoever runs out loses."


def _in_words(clock: str) -> str:
    minutes, increment = TimeControl.parse(clock)
    time = "1 minute" if minutes == 1 else f"{minutes:g} minutes"
    return f"{time}, plus {increment:g} seconds a move" if increment else time


def _series_meaning(choice: str) -> str:
    if choice == "off":
        return "One game, and as many rematches as you like."
    return f"A series of {choice} games with sides swapped, until one of you cannot be caught."
