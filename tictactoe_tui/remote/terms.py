"""The terms of a game, to and from a match. And the actions that cross a link, by name."""

from __future__ import annotations

from tictactoe_tui.games.history import Game
from tictactoe_tui.match import Match, Seat, TimeControl, actions
from tictactoe_tui.match.series import parse_best_of
from tictactoe_tui.words.registry import WORDINGS

from .protocol import Terms

#: All that a remote player may do besides play a move.
SHARED_ACTIONS: dict[str, type[actions.Action]] = {
    kind.__name__: kind
    for kind in (
        actions.Resign,
        actions.OfferDraw,
        actions.OfferTakeback,
        actions.OfferRematch,
        actions.Accept,
        actions.Decline,
        actions.Claim,
        actions.Stop,
    )
}


def match_on(terms: Terms, x: Seat, o: Seat) -> Match:
    """Raises `ValueError` for terms that make no sense."""
    return Match.start(
        Game.start(terms.variant, terms.tiebreak or None),
        x,
        o,
        TimeControl.parse(terms.clock) if terms.clock else None,
        parse_best_of(str(terms.best_of)) if terms.best_of else None,
    )


def terms_of(match: Match, side: str = "") -> Terms:
    state, clock = match.game.state, str(match.clock.control) if match.clock else ""
    return Terms(state.variant, state.tiebreak or "", clock, match.series.best_of or 0, side)


def describe(terms: Terms) -> str:
    """Such as "Super 3+2, best of 3". The usual tiebreak goes without saying."""
    if not (wording := WORDINGS.get(terms.variant)):
        return terms.variant
    parts = [f"{wording.name} {terms.clock or 'untimed'}"]
    if terms.tiebreak not in ("", *list(wording.tiebreaks)[:1]):
        parts.append(terms.tiebreak)
    if terms.best_of:
        parts.append(f"best of {terms.best_of}")
    return ", ".join(parts)
