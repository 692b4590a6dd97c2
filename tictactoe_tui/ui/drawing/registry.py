"""This table says how each variant is drawn."""

from tictactoe_tui.games.history import Game

from . import boxes, diagrams, super
from .boxes import draw_classic
from .quantum import draw_quantum
from .scene import Drawing

DRAWINGS = {
    "super": Drawing(
        tuple(super.LAYOUTS),
        super.draw_super,
        super.spot_at,
        diagrams.SUPER,
        "27 72 24 45 57 78 82 21 18 84 47 75 58 87 99 98 "
        "86 62 23 35 51 16 66 68 83 33 32 25 56 65 59 92",
        forecast_key="Each board says who is likely to take it, after the move at the cursor.",
    ),
    "quantum": Drawing(
        tuple(boxes.GRIDS),
        draw_quantum,
        boxes.spot_at,
        diagrams.QUANTUM,
        "1-2 1-2 @2 4-5 5-9 3-6 7-9 4-8",
    ),
    "classic": Drawing(
        tuple(boxes.GRIDS), draw_classic, boxes.spot_at, diagrams.CLASSIC, "5 1 3 7 4"
    ),
}


def sample_game(variant: str) -> Game:
    return Game.start(variant, None, DRAWINGS[variant].sample.split())
