"""Draws a Classic board."""

from __future__ import annotations

from tictactoe_tui.games.classic import ClassicState
from tictactoe_tui.games.core import Place

from .boxes import Box
from .canvas import HEAVY, Canvas, Extent
from .scene import Scene, ink_of


def draw_classic(scene: Scene[ClassicState], size: Extent) -> Canvas:
    canvas, state = Canvas(*size), scene.state
    for number, owner in enumerate(state.cells, 1):
        box = Box(canvas, scene, number)
        if owner:
            box.piece(owner, state.outcome, scene.last_move == Place(number))
            continue
        if scene.played == Place(number):
            box.frame(HEAVY, "muted", note="played", chip="played")
        else:
            box.plain_frame()
        if (box.under_cursor and scene.live) or scene.played == Place(number):
            ghost = f"[ {state.turn.lower()} ]"
            canvas.centre(box.x, box.y + box.height // 2, box.width, ghost, ink_of(state.turn))
        if scene.hint == Place(number):
            box.star()
    return canvas
