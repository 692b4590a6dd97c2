"""Draws a Classic board."""

from __future__ import annotations

from tictactoe_tui.games.classic import ClassicState
from tictactoe_tui.games.core import Place

from .boxes import boxes_on
from .canvas import Canvas, Extent
from .scene import Scene, ink_of


def draw_classic(scene: Scene[ClassicState], size: Extent) -> Canvas:
    canvas, state = Canvas(*size), scene.state
    ghosts = scene.sketch.labels(state.turn)
    for box, owner in zip(boxes_on(canvas, scene), state.cells, strict=True):
        move, (x, y, width, height) = Place(box.number), box.area
        if owner:
            box.piece(owner, scene.lit(), scene.last_move == move)
        else:
            box.plain()
            if move in ghosts:
                label, player = ghosts[move]
                paper = f"{ink_of(player)}_chip"
                canvas.centre(x, y + height // 2, width, f" {label} ", "on_chip", paper)
            elif (box.under_cursor and scene.live) or scene.played == move:
                paper = "played" if scene.played == move else "cursor"
                label = state.turn.lower()
                canvas.centre(x, y + height // 2, width, f" {label} ", "on_chip", paper)
        box.mark_up(scene.played == move, scene.hint == move, box.number in scene.sketch.squares)
    return canvas
