"""The grades of moves, and a score as a player's chances, in which a draw is half a win."""

from __future__ import annotations

from enum import Enum

from tictactoe_tui.engines.base import Verdict
from tictactoe_tui.games import Player


class Grade(Enum):
    """The grades run from best to worst. Throwing away a win for a draw loses 1."""

    BEST = 0.0, "", "the best move"
    GOOD = 0.1, "", "a good move"
    INACCURACY = 0.25, "?!", "an inaccuracy"
    MISTAKE = 1.0, "?", "a mistake"
    BLUNDER = 2.0, "??", "a blunder"

    def __init__(self, most_lost: float, sign: str, phrase: str) -> None:
        self.most_lost, self.sign, self.phrase = most_lost, sign, phrase

    def __str__(self) -> str:
        return self.name.lower()

    @staticmethod
    def of_loss(loss: float) -> Grade:
        return next(grade for grade in Grade if loss <= grade.most_lost)

    @staticmethod
    def of_sign(sign: str) -> Grade:
        """The grade that a record's sign stands for. A `!` is a good move."""
        return next((grade for grade in Grade if grade.sign == sign), Grade.GOOD)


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
