"""The table of variants, as the screens see them."""

from dataclasses import dataclass
from typing import Any

from .boards.base import Board
from .boards.classic import ClassicBoard
from .boards.quantum import QuantumBoard
from .boards.super import SuperBoard


@dataclass(frozen=True)
class Variant:
    short_title: str
    board: Board[Any]
    pitch: str
    #: The moves that lead to the picture in the menu.
    sample: str
    #: What each house rule means.
    tiebreaks: dict[str, str]

    @property
    def title(self) -> str:
        return f"{self.short_title} Tic Tac Toe"


VARIANTS = {
    "super": Variant(
        "Super",
        SuperBoard(),
        "Nine boards in one. The cell you pick sends your opponent to the matching board. "
        "Win three boards in a row.",
        "59 97 75 55 51 18 89 96 65 53 36 68 81 17 79 95 54 48 83 37 74 46 64 43 39 91 14 42 25 57",
        {
            "majority": "If nobody gets three boards in a row, whoever won more boards wins.",
            "draw": "If nobody gets three boards in a row, the game is a draw.",
        },
    ),
    "quantum": Variant(
        "Quantum",
        QuantumBoard(),
        "Every move is in two boxes at once. Close a loop and the marks collapse into real "
        "pieces. Three in a row wins.",
        "1-2 1-2 @2 4-5 5-9 6-9 3-7 4-9",
        {
            "average": "If both get a line at once, the lower average of mark numbers wins.",
            "earliest": "If both get a line at once, the line that was complete first wins.",
        },
    ),
    "classic": Variant(
        "Classic",
        ClassicBoard(),
        "The game you know: one board, three in a row. A warm-up for the other two.",
        "5 1 3 7 4",
        {},
    ),
}
