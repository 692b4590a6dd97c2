"""The table of variants, as the screens see them."""

from typing import Any, NamedTuple

from tictactoe_tui.games.history import Game

from .widgets.board import Board
from .widgets.classic import ClassicBoard, ClassicLegend
from .widgets.panels import ScenePanel
from .widgets.quantum import Outcomes, QuantumBoard, QuantumLegend
from .widgets.super import SuperBoard, SuperLegend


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
        "59 97 75 55 51 18 89 96 65 53 36 68 81 17 79 95 54 48 83 37 74 46 64 43 39 91 14 42 25 57",
    ),
    "quantum": View(QuantumBoard, QuantumLegend, (Outcomes,), "1-2 1-2 @2 4-5 5-9 6-9 3-7 4-9"),
    "classic": View(ClassicBoard, ClassicLegend, (), "5 1 3 7 4"),
}


def sample_game(variant: str) -> Game:
    return Game.start(variant, None, VIEWS[variant].sample.split())
