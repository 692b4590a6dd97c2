"""Draws a Classic board."""

from __future__ import annotations

from tictactoe_tui.games import Player
from tictactoe_tui.games.classic import ClassicState
from tictactoe_tui.games.core import Place

from .boxes import Box
from .canvas import HEAVY, Canvas, Extent
from .scene import Scene, ink_of


def draw_classic(scene: Scene[ClassicState], size: Extent) -> Canvas:
    canvas, state = Canvas(*size), scene.state
    ghosts = scene.sketch.labels(state.turn)
    for number, owner in enumerate(state.cells, 1):
        box = Box(canvas, scene, number)
        if owner:
            box.piece(owner, state.outcome, scene.last_move == Place(number))
        else:
            _draw_empty(box, scene, ghosts.get(Place(number)))
        if number in scene.sketch.squares:
            box.flag()
    return canvas


def _draw_empty(box: Box, scene: Scene[ClassicState], ghost: tuple[str, Player] | None) -> None:
    move, mover = Place(box.number), scene.state.turn
    if scene.played == move:
        box.frame(HEAVY, "muted", note="played", chip="played")
    else:
        box.plain_frame()
    if not ghost and ((box.under_cursor and scene.live) or scene.played == move):
        ghost = mover.lower(), mover
    if ghost:
        label, player = ghost
        box.canvas.centre(box.x, box.y + box.height // 2, box.width, f"[ {label} ]", ink_of(player))
    if scene.hint == move:
        box.star()
