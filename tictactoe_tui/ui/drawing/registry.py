"""The table of variants, as they are drawn."""

from . import boxes, diagrams, super
from .classic import draw_classic
from .quantum import draw_quantum, links_of
from .scene import Drawing

DRAWINGS = {
    "super": Drawing(tuple(super.SCALES), super.draw_super, super.spot_at, diagrams.SUPER),
    "quantum": Drawing(boxes.SIZES, draw_quantum, boxes.spot_at, diagrams.QUANTUM, links_of),
    "classic": Drawing(boxes.SIZES, draw_classic, boxes.spot_at, diagrams.CLASSIC),
}
