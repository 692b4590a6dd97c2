"""Says a score as a player's chances. A draw counts as half a win."""

from tictactoe_tui.engines.base import Verdict
from tictactoe_tui.games import Player


def chances(verdict: Verdict, mover: Player, brief: bool = False) -> str:
    """Name the side that leads, as in "O 82%". When `brief`, it takes six columns at most."""
    leader = mover if verdict.score > 0 else mover.opponent
    if verdict.proven and verdict.score:
        return f"{leader} wins" if brief else f"{leader} can force a win"
    if verdict.proven:
        return "draw" if brief else "best play draws"
    # Only a proof is certain.
    percent = min(round(50 + 50 * abs(verdict.score)), 99)
    return f"{leader} {percent}%" if percent > 50 else "even"
