"""This table says how each variant is drawn. A drawing is imported only when it is needed."""

from collections.abc import Callable
from functools import cache

from tictactoe_tui.games.history import Game

from . import diagrams
from .scene import Drawing


def _super() -> Drawing:
    from .super import SCALES, draw_super, spot_at

    sample = (
        "27 72 24 45 57 78 82 21 18 84 47 75 58 87 99 98 "
        "86 62 23 35 51 16 66 68 83 33 32 25 56 65 59 92"
    )
    key = "Each board says who is likely to take it, after the move at the cursor."
    return Drawing(tuple(SCALES), draw_super, spot_at, diagrams.SUPER, sample, forecast_key=key)


def _quantum() -> Drawing:
    from .boxes import GRIDS, spot_at
    from .quantum import draw_quantum

    sample = "1-2 1-2 @2 4-5 5-9 3-6 7-9 4-8"
    return Drawing(tuple(GRIDS), draw_quantum, spot_at, diagrams.QUANTUM, sample)


def _classic() -> Drawing:
    from .boxes import GRIDS, spot_at
    from .classic import draw_classic

    return Drawing(tuple(GRIDS), draw_classic, spot_at, diagrams.CLASSIC, "5 1 3 7 4")


DRAWINGS: dict[str, Callable[[], Drawing]] = {
    "super": _super,
    "quantum": _quantum,
    "classic": _classic,
}


@cache
def drawing_for(variant: str) -> Drawing:
    return DRAWINGS[variant]()


def sample_game(variant: str) -> Game:
    return Game.start(variant, None, drawing_for(variant).sample.split())
