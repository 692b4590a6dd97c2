"""This table says which widgets show each variant."""

from typing import Any, NamedTuple

from .board import Board
from .classic import ClassicBoard
from .panels import ScenePanel
from .quantum import Outcomes, QuantumBoard, QuantumLegend
from .super import SuperBoard, SuperLegend


class View(NamedTuple):
    board: type[Board[Any]]
    #: The key to its signs, unless it needs none.
    legends: tuple[type[ScenePanel], ...] = ()
    #: Its own panels, which show themselves when the position calls for them.
    panels: tuple[type[ScenePanel], ...] = ()


VIEWS = {
    "super": View(SuperBoard, (SuperLegend,)),
    "quantum": View(QuantumBoard, (QuantumLegend,), (Outcomes,)),
    "classic": View(ClassicBoard),
}
