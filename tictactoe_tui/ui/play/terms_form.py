"""The fields for the terms of a game, which every kind of set-up asks for."""

from __future__ import annotations

from collections.abc import Mapping

from tictactoe_tui.games import Player
from tictactoe_tui.match import Terms, TimeControl
from tictactoe_tui.storage.settings import CHOICES
from tictactoe_tui.words.registry import WORDINGS

from ..widgets.form import Choice, Field, Form


def clock_field(chosen: str) -> Field:
    meanings = {choice: _clock_meaning(choice) for choice in (*CHOICES["clock"], chosen)}
    return Field("clock", "Clock", Choice(meanings, chosen))


def series_field(chosen: str) -> Field:
    meanings = {choice: _series_meaning(choice) for choice in (*CHOICES["best_of"], chosen)}
    return Field("best_of", "Best of", Choice(meanings, chosen))


def tiebreak_fields(variant: str) -> list[Field]:
    """The list is empty for a variant with no house rule."""
    rules = WORDINGS[variant].tiebreaks
    return [Field(variant, "Tiebreak", Choice(rules, next(iter(rules))))] if rules else []


def terms_fields(terms: Terms, sides: Mapping[str, str]) -> list[Field]:
    """Each variant has a tiebreak field, and `show_tiebreak` hides all but the chosen one's."""
    descriptions = {variant: wording.description for variant, wording in WORDINGS.items()}
    side = terms.side.lower() if terms.side else next(iter(sides))
    return [
        Field("variant", "Game", Choice(descriptions, terms.variant)),
        *(field for variant in WORDINGS for field in tiebreak_fields(variant)),
        Field("side", "You play", Choice(sides, side)),
        clock_field(str(terms.clock or "off")),
        series_field(str(terms.best_of or "off")),
    ]


def show_tiebreak(form: Form) -> None:
    variant = form.fields["variant"]
    for key in WORDINGS.keys() & form.fields.keys():
        form.fields[key].display = variant.display and key == variant.control.value


def chosen_terms(values: Mapping[str, str], variant: str) -> Terms:
    return Terms(
        variant,
        values.get(variant),
        None if values["clock"] == "off" else TimeControl.parse(values["clock"]),
        None if values["best_of"] == "off" else int(values["best_of"]),
        Player(values["side"].upper()) if values.get("side") in ("x", "o") else None,
    )


def _clock_meaning(choice: str) -> str:
    if choice == "off":
        return "Take as long as you like."
    minutes, increment = TimeControl.parse(choice)
    each = "1 minute each" if minutes == 1 else f"{minutes:g} minutes each"
    more = f", and {increment:g} seconds more for each move" if increment else ""
    return f"{each}{more}. Whoever runs out of time loses."


def _series_meaning(choice: str) -> str:
    if choice == "off":
        return "One game, and as many rematches as you like."
    return f"A series of {choice} games with sides swapped, until one of you cannot be caught."
