"""Draws a Quantum board. Colour says whose a mark is, and a thread joins the two of a pair.

One thing stands out: the loop, or else the move being made, or else the pairs at the cursor or the
last move. A mark that has not been played is in lower case.
"""

from __future__ import annotations

from dataclasses import replace
from itertools import takewhile

from tictactoe_tui.games import Move
from tictactoe_tui.games.core import Place
from tictactoe_tui.games.grid import SQUARES
from tictactoe_tui.games.quantum import Collapse, Pair, QuantumState, Spooky, owner_of
from tictactoe_tui.words.quantum import mark_name

from .boxes import GRIDS, Box, boxes_on
from .canvas import DASHED, DOUBLE, HEAVY, RIM, ROUND, Area, Canvas, Edges, Extent, draw_large_mark
from .scene import Cursor, Scene, ink_of, spot_of, square_at
from .threads import Thread, mark_size, places_of, threads_of

_UNPLAYED = DASHED._replace(corners=ROUND.corners)


def boxes_of(move: Move | None) -> tuple[int, ...]:
    if isinstance(move, Pair):
        return move.low, move.high
    if isinstance(move, Collapse):
        return (move.box,)
    return (move.square,) if isinstance(move, Place) else ()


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
    def __init__(self, scene: Scene[QuantumState], size: Extent, first_unplayed: int) -> None:
        self.canvas, self._scene, self._first_unplayed = Canvas(*size), scene, first_unplayed
        self._grid = GRIDS[size]
        self._aim = square_at(scene.cursor.spot) if scene.cursor else None
        #: The position whose marks are drawn, and what its loop is about to become: a preview,
        #: or the rest of a collapse that is playing out.
        self._state, chain = scene.state, []
        settled = []
        if scene.frame is not None and scene.before and isinstance(scene.last_move, Collapse):
            settled = scene.before.chain(scene.last_move.box)
        self._lit = scene.lit(delay=len(settled))
        if scene.before and (chain := settled[scene.frame :]):
            self._state = scene.before
        elif scene.state.closing and self._aim:
            chain = scene.state.chain(self._aim)
        elif isinstance(scene.played, Collapse):
            chain = scene.state.chain(scene.played.box)
        state = self._state
        self._becomes = {box: number for number, box in chain}
        self._settling_boxes = set(self._becomes)
        if state.closing and not chain:
            # As a loop closes, the orange spreads from its red boxes.
            reached = state.chain(state.closing.boxes[0])[: scene.frame]
            self._settling_boxes = {*state.closing.boxes, *(box for _, box in reached)}
        self._pending = self._pending_pair()
        self._marks = (*state.spooky, self._pending) if self._pending else state.spooky
        places = places_of(self._marks, self._grid, mark_size(self._grid, state.spooky))
        self._places = dict(zip(self._marks, places, strict=True))
        has_two_ends = not self._pending or len({*self._pending.boxes}) > 1
        self._loop = replace(state, spooky=self._marks).loop if has_two_ends else ()
        self._focus = self._marks_in_focus()
        boxes = boxes_on(self.canvas, scene)
        for box in boxes:
            self._draw_box(box)
        self._draw_threads(tuple(label for box in boxes for label in box.labels))
        for mark, both in self._places.items():
            for number, place in zip(mark.boxes, both, strict=True):
                if self._is_still_in(mark, number):
                    self._draw_mark(mark, number, place)

    def _is_still_in(self, mark: Spooky, box: int) -> bool:
        """False once a collapse that is playing out has reached the mark or the box."""
        is_to_settle = mark.number in self._becomes.values() and box in self._becomes
        return is_to_settle or not self._scene.state.pieces[box - 1]

    def _pending_pair(self) -> Spooky | None:
        scene, state = self._scene, self._state
        if isinstance(scene.played, Pair):
            return Spooky(state.next_number, (scene.played.low, scene.played.high))
        if not (scene.cursor and (picked := scene.cursor.picked) and self._aim):
            return None
        other = picked if state.pieces[self._aim - 1] else self._aim
        return Spooky(state.next_number, (min(picked, other), max(picked, other)))

    def _marks_in_focus(self) -> tuple[Spooky, ...]:
        """Returns the marks that stand out, oldest first."""
        if self._loop:
            return self._loop
        if unplayed := tuple(m for m in self._marks if m.number >= self._first_unplayed):
            return unplayed
        at_the_cursor = tuple(self._state.marks_in(self._aim or 0))
        return at_the_cursor or self._marks[-1:] * isinstance(self._scene.last_move, Pair)

    def _draw_box(self, box: Box) -> None:
        scene, state, number = self._scene, self._state, box.number
        if number in self._settling_boxes:
            assert state.closing is not None
            if number in state.closing.boxes:
                box.tint("red_tile", "on_chip", DOUBLE, "red_line", chip="red_line")
            else:
                box.tint("orange_tile", "black", RIM, "orange_line", chip="orange_line")
        elif piece := scene.state.pieces[number - 1]:
            box.piece(owner_of(piece), self._lit, number in boxes_of(scene.last_move), piece)
        else:
            box.plain()
        is_played, is_hinted = (number in boxes_of(move) for move in (scene.played, scene.hint))
        box.mark_up(is_played, is_hinted, number in scene.sketch.squares)

    def _draw_mark(self, mark: Spooky, box: int, place: Area) -> None:
        ink, paper = self._colours_of(mark, box)
        player, name = owner_of(mark.number), mark_name(mark.number)
        is_played, (x, y, width, height) = mark.number < self._first_unplayed, place
        if paper and height == 1:
            self.canvas.fill(*place, paper)
        elif paper:
            self.canvas.fill(x, y + 1, width, height - 2, paper)
            self.canvas.put(x, y, "▄" * width, paper)
            self.canvas.put(x, y + height - 1, "▀" * width, paper)
        elif height > 1:
            self.canvas.box(*place, ROUND, ink)
        if height < 5:
            self.canvas.centre(x, y + height // 2, width, name if is_played else name.lower(), ink)
        else:
            draw_large_mark(self.canvas, Area(x + 2, y + 1, 5, 3), player, 5, ink)
            self.canvas.put(x + 8, y + 3, f"{mark.number}{'?' * (not is_played)}", ink)

    def _colours_of(self, mark: Spooky, box: int) -> tuple[str, str | None]:
        """Returns a mark's ink and, if it is on a chip, its paper."""
        ink = ink_of(owner_of(mark.number))
        if mark is self._pending:
            return "on_chip", "played" if self._scene.played else "cursor"
        if box in self._settling_boxes:
            # With no collapse to preview, it is the mark that closed the loop that stands out.
            is_lit = self._becomes.get(box, self._marks[-1].number) == mark.number
            return ("on_chip", f"{ink}_chip") if is_lit else (ink, None)
        if mark not in self._focus:
            return f"{ink}_quiet", None
        is_last = mark is self._marks[-1] and isinstance(self._scene.last_move, Pair)
        is_on_a_chip = is_last or mark.number >= self._first_unplayed
        return ("on_chip", f"{ink}_chip") if is_on_a_chip else (ink, None)

    def _draw_threads(self, labels: tuple[Area, ...]) -> None:
        """Threads keep their ways while a collapse plays out, and go as its pieces arrive."""
        pieces, grid = self._scene.state.pieces, self._grid
        arrived = [
            box for box in self._state.open_boxes if pieces[box - 1] and box not in self._becomes
        ]
        covered = {cell for box in arrived for cell in grid.area(box).cells()}
        threads = self._threads(labels)
        for mark in sorted(threads, key=lambda mark: mark in self._focus):
            is_whole = all(self._is_still_in(mark, box) for box in mark.boxes)
            if is_whole and covered.isdisjoint(threads[mark]):
                self.canvas.line(threads[mark], *self._style_of(mark))

    def _threads(self, labels: tuple[Area, ...]) -> dict[Spooky, Thread]:
        """Routes them all if they fit, and on a small board if none cross. Else, those in focus."""
        # A loop that is waiting gets the best ways. A pending one does not, so that nothing jumps.
        loop, grid = self._loop if self._state.closing else (), self._grid
        marks = sorted(self._marks, key=lambda mark: mark not in loop)
        places = tuple(self._places[mark] for mark in marks)
        closed = labels + tuple(grid.area(box) for box in SQUARES if self._state.pieces[box - 1])
        pairs = frozenset(n for n, mark in enumerate(marks) if len({*mark.boxes}) > 1)
        threads = threads_of(places, pairs, closed, grid)
        cells = [cell for thread in threads for cell in thread]
        is_tangled = not grid.has_rims and len({*cells}) < len(cells)
        if is_tangled or not all(threads[n] for n in pairs):
            in_focus = frozenset(n for n in pairs if marks[n] in self._focus)
            threads = threads_of(places, in_focus, closed, grid)
        return dict(zip(marks, threads, strict=True))

    def _style_of(self, mark: Spooky) -> tuple[Edges, str]:
        ink = ink_of(owner_of(mark.number))
        if mark is self._pending and not self._scene.played:
            ink = "accent"
        if mark in self._loop:
            return HEAVY, ink
        if mark.number >= self._first_unplayed:
            return _UNPLAYED, ink
        if mark in self._focus or mark.boxes[0] in self._settling_boxes:
            return ROUND, ink
        # A dim thread would be lost where it passes over a red or an orange box.
        return ROUND, f"{ink}_quiet" if self._settling_boxes else f"{ink}_dim"
