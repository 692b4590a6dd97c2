"""Drawing a Quantum board. Mark n always sits in slot n of its box, so all nine fit."""

from __future__ import annotations

from tictactoe_tui.games import Move
from tictactoe_tui.games.core import Place
from tictactoe_tui.games.grid import SQUARES
from tictactoe_tui.games.quantum import Collapse, Pair, QuantumState, owner_of
from tictactoe_tui.words.quantum import mark_name

from .boxes import Box
from .canvas import DASHED, DOUBLE, HEAVY, Canvas, Extent
from .cursor import spot_of, square_at
from .scene import Scene, ink_of


def boxes_of(move: Move | None) -> tuple[int, ...]:
    if isinstance(move, Pair):
        return move.low, move.high
    if isinstance(move, Collapse):
        return (move.box,)
    return (move.square,) if isinstance(move, Place) else ()


def draw_quantum(scene: Scene[QuantumState], size: Extent) -> Canvas:
    canvas, state = Canvas(*size), scene.state
    # The loop that is drawn, and what it is about to become: a preview, or a collapse playing out.
    looped, chain = state, []
    if scene.frame is not None and scene.before and isinstance(scene.last_move, Collapse):
        looped = scene.before
        chain = looped.chain(scene.last_move.box)[scene.frame :]
    elif state.closing and scene.cursor:
        chain = state.chain(square_at(scene.cursor.spot))
    becomes = {box: number for number, box in chain}
    doomed = set(becomes) or (state.linked_to(state.closing.boxes[0]) if state.closing else set())
    for number in SQUARES:
        box = Box(canvas, scene, number)
        if number in doomed:
            _draw_in_loop(box, looped, becomes.get(number), choosing=looped is state)
        elif piece := state.pieces[number - 1]:
            is_new = number in boxes_of(scene.last_move)
            box.piece(owner_of(piece), None if chain else state.outcome, is_new)
        else:
            _draw_spooky(box, scene)
        if number in boxes_of(scene.hint):
            box.star()
    return canvas


def _draw_in_loop(box: Box, state: QuantumState, becomes: int | None, choosing: bool) -> None:
    assert state.closing is not None
    if box.number in state.closing.boxes:
        note = "◂ here" if box.under_cursor else "or here" if becomes else "pick"
        box.frame(DOUBLE, "red", "red_tile", note if choosing else "")
    else:
        box.frame(DASHED, "orange", "orange_tile")
    for mark in state.marks_in(box.number):
        ink = None if becomes in (None, mark.number) else "muted"
        _put_mark(box, mark.number, "[]" if mark.number == becomes else "  ", ink)
    if becomes:
        box.caption(f"→ {mark_name(becomes)}", ink_of(owner_of(becomes)))


def _draw_spooky(box: Box, scene: Scene[QuantumState]) -> None:
    state, cursor = scene.state, scene.cursor
    picked = cursor.picked if cursor else None
    aimed = square_at(cursor.spot) if cursor and not state.closing else None
    if box.number == picked or box.number in boxes_of(scene.played):
        box.frame(
            HEAVY, f"pair{state.next_number}", "page", "played" if scene.played else "pending"
        )
    elif picked and box.under_cursor and box.number in state.linked_to(picked):
        box.frame(HEAVY, "orange", "orange_tile", "! loop")
    else:
        box.plain_frame()
    last = state.next_number - 1 if isinstance(scene.last_move, Pair) else None
    for mark in state.marks_in(box.number):
        ends = (
            "»«" if aimed == mark.other_box(box.number) else "()" if mark.number == last else "  "
        )
        _put_mark(box, mark.number, ends)
    if picked and (box.under_cursor or box.number == picked):
        _put_mark(box, state.next_number, " ?")


def _put_mark(box: Box, number: int, ends: str, ink: str | None = None) -> None:
    column, row = spot_of(number)
    width, height = box.width - 2, box.height - 2
    across, down = max(4, width // 4 + 1), max(1, (height + 1) // 4 + (height == 5))
    x = box.x + 1 + (width - 4) // 2 + (column - 1) * across
    y = box.y + 1 + (height - 1) // 2 + (row - 1) * down
    box.canvas.put(x, y, ends[0] + mark_name(number) + ends[1], ink or f"pair{number}")
