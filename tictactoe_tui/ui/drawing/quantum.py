"""Draws a Quantum board. Colour says whose a mark is, and a curve, or thread, joins each pair."""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise, takewhile

from tictactoe_tui.games import Move
from tictactoe_tui.games.core import Place
from tictactoe_tui.games.grid import SQUARES
from tictactoe_tui.games.quantum import Collapse, Pair, QuantumState, Spooky, owner_of
from tictactoe_tui.words.quantum import chains_of, mark_name

from .boxes import Box
from .canvas import DASHED, DOUBLE, HEAVY, Canvas, Extent
from .cursor import Cursor, Spot, spot_of, square_at
from .scene import Scene, ink_of
from .threads import Chip, Dot, braille_bit, cell_of, lay_out

_BRAILLE = 0x2800
_LINKS_IN_A_ROW = 3
#: A thread replaces only these, and never a word or a mark.
_REPLACEABLE = frozenset(" ─│━┃═║╌╎╭╮╰╯┏┓┗┛╔╗╚╝┌┐└┘")
#: Threads differ in weight as well as in colour. A heavier one is drawn over a lighter.
_DOTTED, _SOLID, _THICK = range(3)


def boxes_of(move: Move | None) -> tuple[int, ...]:
    if isinstance(move, Pair):
        return move.low, move.high
    if isinstance(move, Collapse):
        return (move.box,)
    return (move.square,) if isinstance(move, Place) else ()


def links_of(state: QuantumState) -> list[str]:
    return chains_of(state, _LINKS_IN_A_ROW)


def draw_quantum(scene: Scene[QuantumState], size: Extent) -> Canvas:
    return _QuantumPainter(_with_ghosts(scene), size, scene.state.next_number).canvas


def _with_ghosts(scene: Scene[QuantumState]) -> Scene[QuantumState]:
    """Adds the ghosts' pairs to the position, up to a collapse. One that is next is previewed."""
    if not scene.sketch.ghosts:
        return scene
    state, first = scene.state, scene.sketch.ghosts[0]
    for pair in takewhile(lambda move: isinstance(move, Pair), scene.sketch.ghosts):
        state = state.play(pair)
    cursor = None if isinstance(first, Pair) else Cursor(spot_of(boxes_of(first)[0]))
    return replace(scene, state=state, cursor=cursor, last_move=None, played=None, frame=None)


class _QuantumPainter:
    def __init__(self, scene: Scene[QuantumState], size: Extent, first_ghost: int) -> None:
        self.canvas, self._scene, self._first_ghost = Canvas(*size), scene, first_ghost
        self._aim = square_at(scene.cursor.spot) if scene.cursor else None
        #: The position whose marks are drawn, and what its loop is about to become: a preview,
        #: or the rest of a collapse that is playing out.
        self._state, chain = scene.state, []
        if scene.frame is not None and scene.before and isinstance(scene.last_move, Collapse):
            self._state = scene.before
            chain = scene.before.chain(scene.last_move.box)[scene.frame :]
        elif scene.state.closing and self._aim:
            chain = scene.state.chain(self._aim)
        elif isinstance(scene.played, Collapse):
            chain = scene.state.chain(scene.played.box)
        state = self._state
        self._becomes = {box: number for number, box in chain}
        self._is_collapsing = state is not scene.state
        self._settling_boxes = set(self._becomes)
        if state.closing and not chain:
            self._settling_boxes = state.linked_to(state.closing.boxes[0])
        self._pending = self._pending_pair()
        self._marks = tuple(
            mark
            for mark in state.spooky
            if mark in scene.state.spooky or mark.number in self._becomes.values()
        )
        self._layout = lay_out(state.spooky, state.pieces, size, self._pending)
        self._written: set[Spot] = set()
        for number in SQUARES:
            self._draw_box(Box(self.canvas, scene, number))
        self._draw_marks()
        if scene.threads:
            self._draw_threads()

    def _pending_pair(self) -> Spooky | None:
        scene, state = self._scene, self._state
        if isinstance(scene.played, Pair):
            return Spooky(state.next_number, (scene.played.low, scene.played.high))
        if not (scene.cursor and (picked := scene.cursor.picked) and self._aim):
            return None
        other = picked if state.pieces[self._aim - 1] else self._aim
        return Spooky(state.next_number, (picked, other))

    def _draw_box(self, box: Box) -> None:
        scene, pending, number = self._scene, self._pending, box.number
        if number in self._settling_boxes:
            self._draw_in_loop(box)
        elif piece := scene.state.pieces[number - 1]:
            outcome = None if self._is_collapsing else scene.state.outcome
            box.piece(
                owner_of(piece), outcome, number in boxes_of(scene.last_move), mark_name(piece)
            )
        elif number in boxes_of(scene.played):
            box.frame(HEAVY, "muted", note="played", chip="played")
        elif pending and number == pending.boxes[0]:
            box.frame(HEAVY, ink_of(self._state.turn), note="pending")
        elif pending and box.under_cursor and number in self._state.linked_to(pending.boxes[0]):
            box.frame(HEAVY, "orange_line", "orange_tile", "! loop")
        else:
            box.plain_frame()
        if number in boxes_of(scene.hint):
            box.star()
        if number in scene.sketch.squares:
            box.flag()

    def _draw_in_loop(self, box: Box) -> None:
        closing, becomes = self._state.closing, self._becomes.get(box.number)
        assert closing is not None
        if box.number not in closing.boxes:
            box.frame(DASHED, "orange_line", "orange_tile")
        elif box.number in boxes_of(self._scene.played):
            box.frame(DOUBLE, "red", "red_tile", "played", "played")
        else:
            name = mark_name(closing.number)
            note = f"gets {name}" if becomes == closing.number and not self._is_collapsing else ""
            box.frame(DOUBLE, "red", "red_tile", note)

    def _draw_marks(self) -> None:
        last = self._state.next_number - 1 if isinstance(self._scene.last_move, Pair) else None
        for mark in self._marks:
            for box in mark.boxes:
                ends, is_filled = "()" if mark.number == last else "  ", True
                if box in self._becomes:
                    is_filled = self._becomes[box] == mark.number
                    ends = "[]" if is_filled else "  "
                elif self._scene.state.pieces[box - 1]:
                    continue
                elif self._aim == mark.other_box(box) and not self._state.closing:
                    ends = "»«"
                self._draw_chip(self._layout.chips[mark.number, box], mark.number, ends, is_filled)
        for box in self._pending.boxes if self._pending else ():
            number = self._state.next_number
            self._draw_chip(self._layout.chips[number, box], number, " ?", is_filled=False)

    def _draw_chip(self, chip: Chip, number: int, ends: str, is_filled: bool) -> None:
        ink, middle = ink_of(owner_of(number)), chip.y + chip.height // 2
        name = mark_name(number)
        if number >= self._first_ghost and self._scene.sketch.ghosts:
            name, ends = name.lower(), ends if ends == "[]" else "‹›"
            is_filled = is_filled and ends == "[]"
        text = f"{ends[0]}{name}{ends[1]}".center(chip.width)
        if not is_filled:
            self.canvas.put(chip.x, middle, text, ink)
            return
        self._written |= chip.cells
        self.canvas.put(chip.x, middle, text, "on_chip", f"{ink}_chip")
        if chip.height > 1:
            self.canvas.put(chip.x, middle - 1, "▄" * chip.width, f"{ink}_chip")
            self.canvas.put(chip.x, middle + 1, "▀" * chip.width, f"{ink}_chip")

    def _draw_threads(self) -> None:
        pending = self._pending if self._pending and len({*self._pending.boxes}) > 1 else None
        marks = (*self._marks, pending) if pending else self._marks
        loop = replace(self._state, spooky=marks).loop
        cells: dict[Spot, tuple[int, str]] = {}
        styles = {mark.number: self._thread_style(mark, mark in loop) for mark in marks}
        for number, (weight, ink) in sorted(styles.items(), key=lambda item: item[1][0]):
            for dot in _weighted(self._layout.threads[number], weight):
                bits, _ = cells.get(cell := cell_of(dot), (0, ""))
                cells[cell] = bits | braille_bit(dot), ink
        for cell in [cell for cell in cells.keys() - self._written if self._is_free(*cell)]:
            bits, ink = cells[cell]
            self.canvas.put(*cell, chr(_BRAILLE + bits), ink)

    def _is_free(self, x: int, y: int) -> bool:
        canvas = self.canvas
        if not (0 <= x < canvas.width and 0 <= y < canvas.height):
            return False
        row, paper = canvas.characters[y], canvas.papers[y][x]
        is_between_words = _REPLACEABLE.isdisjoint(row[max(x - 1, 0) : x + 2 : 2])
        is_plain = paper == "page" or paper.endswith("_tile")
        return is_plain and row[x] in _REPLACEABLE and not is_between_words

    def _thread_style(self, mark: Spooky, is_in_loop: bool) -> tuple[int, str]:
        """Returns the weight and the ink of a mark's thread."""
        ink = ink_of(owner_of(mark.number))
        if self._is_collapsing and mark.number == next(iter(self._becomes.values()), None):
            return _THICK, "accent"
        if is_in_loop:
            return _THICK, ink
        if self._settling_boxes:
            is_lit = mark.boxes[0] in self._settling_boxes or mark.boxes[1] in self._settling_boxes
        elif self._pending:
            is_lit = mark is self._pending
        elif self._scene.sketch.ghosts:
            is_lit = mark.number >= self._first_ghost
        else:
            is_lit = self._aim is None or self._aim in mark.boxes
        return (_SOLID, ink) if is_lit else (_DOTTED, f"{ink}_dim")


def _weighted(dots: list[Dot], weight: int) -> list[Dot]:
    if weight == _DOTTED:
        return [dot for n, dot in enumerate(dots) if n % 4 != 3]
    if weight == _SOLID:
        return dots
    # The second dot stays in the same cell, so that a change of weight repaints no others.
    return dots + [(x ^ 1, y) if y != to[1] else (x, y ^ 1) for (x, y), to in pairwise(dots)]
