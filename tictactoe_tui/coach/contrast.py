"""Finds the difference between two moves that a player most needs to hear."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain

from tictactoe_tui.engines.base import Verdict
from tictactoe_tui.games import State

from .reasons.reason import Kind, Option, Reason
from .registry import COACHING


@lru_cache(maxsize=256)
def contrast(state: State, worse: Verdict, better: Verdict) -> Reason:
    """Why one move is worse than another. Longer lines in the verdicts allow more to be said."""
    options = Option(state, worse), Option(state, better)
    if any(option.after.outcome for option in options):
        return next(chain(_endings(*options), [_long_term(*options)]))
    return next(COACHING[state.variant].differences(*options), None) or _long_term(*options)


def _endings(worse: Option[State], better: Option[State]) -> Iterator[Reason]:
    """The differences where one of the moves ends the game."""
    me, you, bad, good = worse.me, worse.you, worse.after.outcome, better.after.outcome
    ending = bad if bad and bad.winner is you else good or bad
    assert ending is not None
    squares = ending.lines[0].squares if ending.lines else ()
    if bad:
        fault = f"{worse} ends the game in a draw."
        if bad.winner is you:
            fault = f"{worse} ends the game, and {you} wins: {bad.explanation}."
    elif good and good.winner is me:
        fault = f"{worse} misses a move that wins the game at once."
    else:
        fault = f"{worse} plays on, and {you} has the better of what is left."
    if good and good.winner is me:
        merit = f"{better} wins the game: {good.explanation}."
        yield Reason(Kind.MISSED_WIN, fault, merit, "You can win the game at once.", squares)
    elif good and not good.winner:
        merit, idea = f"{better} ends the game in a safe draw.", "You can end the game in a draw."
        yield Reason(Kind.ALLOWED_WIN, fault, merit, idea, squares)
    elif bad and not good and bad.winner is not me:
        kind = Kind.ALLOWED_WIN if bad.winner else Kind.MISSED_WIN
        idea = f"One choice ends the game at once, in a {'loss' if bad.winner else 'draw'}."
        yield Reason(kind, fault, f"{better} keeps the game going.", idea, squares)


def _long_term(worse: Option[State], better: Option[State]) -> Reason:
    return Reason(
        Kind.LONG_TERM,
        f"{worse} is worse only in the long run.",
        f"{better} is better for reasons that show only much later.",
        COACHING[worse.state.variant].rule_of_thumb,
    )
