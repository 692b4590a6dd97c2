"""This table says how each variant is drawn. A drawing is imported only when it is needed."""

from collections.abc import Callable
from functools import cache

from . import diagrams
from .scene import Drawing


def _super() -> Drawing:
    from .super import SCALES, draw_super, spot_at

    return Drawing(tuple(SCALES), draw_super, spot_at, diagrams.SUPER)


def _quantum() -> Drawing:
    from .boxes import SIZES, spot_at
    from .quantum import draw_quantum, links_of

    return Drawing(SIZES, draw_quantum, spot_at, diagrams.QUANTUM, links_of)


def _classic() -> Drawing:
    from .boxes import SIZES, spot_at
    from .classic import draw_classic

    return Drawing(SIZES, draw_classic, spot_at, diagrams.CLASSIC)


DRAWINGS: dict[str, Callable[[], Drawing]] = {
    "super": _super,
    "quantum": _quantum,
    "classic": _classic,
}


@cache
def drawing_for(variant: str) -> Drawing:
    return DRAWINGS[variant]()
