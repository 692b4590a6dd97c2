"""The table of variants, as the screens see them."""

from typing import Any, NamedTuple

from tictactoe_tui.games.history import Game

from .board import Board
from .classic import ClassicBoard, ClassicLegend
from .panels import ScenePanel
from .quantum import Outcomes, QuantumBoard, QuantumLegend
from .super import SuperBoard, SuperLegend


class View(NamedTuple):
    board: type[Board[Any]]
    legend: type[ScenePanel]
    #: Its own panels, which show themselves when the position calls for them.
    panels: tuple[type[ScenePanel], ...]
    #: The moves that lead to its picture in the menu.
    sample: str


VIEWS = {
    "super": View(
        SuperBoard,
        SuperLegend,
        (),
        "27 72 24 45 57 78 82 21 18 84 47 75 58 87 99 98 86 62 23 35 51 16 66 68 83 33 32 25 56 65 "
        "59 92",
    ),
    "quantum": View(QuantumBoard, QuantumLegend, (Outcomes,), "1-2 1-2 @2 4-5 5-9 3-6 7-9 4-8"),
    "classic": View(ClassicBoard, ClassicLegend, (), "5 1 3 7 4"),
}


def sample_game(variant: str) -> Game:
    return Game.start(variant, None, VIEWS[variant].sample.split())
