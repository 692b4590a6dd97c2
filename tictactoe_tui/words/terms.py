"""The terms of a game, in a few words."""

from tictactoe_tui.match import Terms

from .registry import WORDINGS


def describe(terms: Terms) -> str:
    """Return a phrase such as "Super 3+2, best of 3". The default tiebreak is left out."""
    wording = WORDINGS[terms.variant]
    parts = [f"{wording.name} {terms.clock or 'untimed'}"]
    if tiebreak := wording.unusual(terms.tiebreak):
        parts.append(tiebreak)
    if terms.best_of:
        parts.append(f"best of {terms.best_of}")
    if terms.moves:
        parts.append("from a position")
    return ", ".join(parts)
