"""This table says which widgets show each variant. They are imported only when needed."""

from collections.abc import Callable
from typing import Any, NamedTuple

from .board import Board
from .panels import ScenePanel


class View(NamedTuple):
    board: type[Board[Any]]
    #: The key to its signs, unless it needs none.
    legends: tuple[type[ScenePanel], ...]
    #: Its own panels, which show themselves when the position calls for them.
    panels: tuple[type[ScenePanel], ...]


def _super() -> View:
    from .super import SuperBoard, SuperLegend

    return View(SuperBoard, (SuperLegend,), ())


def _quantum() -> View:
    from .quantum import Outcomes, QuantumBoard, QuantumLegend

    return View(QuantumBoard, (QuantumLegend,), (Outcomes,))


def _classic() -> View:
    from .classic import ClassicBoard

    return View(ClassicBoard, (), ())


VIEWS: dict[str, Callable[[], View]] = {"super": _super, "quantum": _quantum, "classic": _classic}
