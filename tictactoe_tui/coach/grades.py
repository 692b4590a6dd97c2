"""The grades of moves."""

from __future__ import annotations

from enum import Enum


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
