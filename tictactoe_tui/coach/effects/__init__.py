"""What a move does, in words. Every claim is read off the library's states, not from an engine."""

from collections.abc import Callable
from typing import Any

from tictactoe_tui.games import Move, State

from . import classic, quantum, super

_DESCRIBERS: dict[str, Callable[[Any, Any, Any], str]] = {
    "super": super.describe,
    "quantum": quantum.describe,
    "classic": classic.describe,
}


def effect_of(state: State, move: Move) -> str:
    """A clause that follows the move's name, such as "wins the centre board"."""
    after = state.play(move)
    if not (outcome := after.outcome):
        return _DESCRIBERS[state.variant](state, move, after)
    verb = "draws" if not outcome.winner else "wins" if outcome.winner is state.turn else "loses"
    return f"{verb} the game: {outcome.explanation}"
