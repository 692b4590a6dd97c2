"""The ordinary games that a Quantum position still allows, as a panel of small boards."""

from __future__ import annotations

from typing import NamedTuple

from tictactoe_tui.games.grid import SQUARES, with_square
from tictactoe_tui.games.quantum import QuantumState, owner_of
from tictactoe_tui.words.quantum import mark_name

from ..drawing.canvas import Canvas
from ..drawing.scene import Scene, ink_of, spot_of, square_at
from ..prose import inked, key_hint
from ..widgets.canvas_view import CanvasView
from .panels import ScenePanel

#: A small board's columns and rows, with the gap beside it and the caption above.
_WIDTH, _HEIGHT = 9, 4


class Shown(NamedTuple):
    marks: tuple[int, ...]
    caption: str = ""
    #: The box of the mark that is being placed, or that closed the loop.
    lit: int = 0
    is_faded: bool = False
    #: Whether two marks would share the lit box.
    clashes: bool = False


def boards_in(scene: Scene[QuantumState]) -> tuple[str, list[Shown]]:
    """A title, and the boards. They follow the cursor, and say nothing of who would win."""
    state, cursor = scene.state, scene.cursor
    boards, aim = state.possible_boards(), square_at(cursor.spot) if cursor else 0
    title = f"Possible boards: {len(boards)}"
    if closing := state.closing:
        name, is_aimed = mark_name(closing.number), aim in closing.boxes
        return title, [
            Shown(board, f"{name} in {box}", box, is_aimed and box != aim)
            for box in closing.boxes
            for board in boards
            if board[box - 1] == closing.number
        ]
    if not (cursor and cursor.picked):
        return title, [*map(Shown, boards)]
    halves = sorted({cursor.picked, aim}.intersection(state.open_boxes))
    if len(halves) < 2:
        return title, [*map(Shown, boards)]
    shown = [
        Shown(board, "no room", box, True, True)
        if board[box - 1]
        else Shown(with_square(board, box, state.next_number), "", box)
        for board in boards
        for box in halves
    ]
    left = sum(not board.clashes for board in shown)
    return f"{title} → {left}", sorted(shown, key=lambda board: board.clashes)


def _draw_board(canvas: Canvas, x: int, y: int, board: Shown) -> None:
    canvas.put(x, y, board.caption, "muted" if board.is_faded else "text")
    canvas.fill(x, y + 1, _WIDTH - 1, 3, "box")
    for box, number in zip(SQUARES, board.marks, strict=True):
        name, ink, paper = mark_name(number) if number else "·", ink_of(owner_of(number)), "box"
        if box == board.lit and board.clashes:
            name, ink, paper = "!!", "on_chip", "alarm"
        elif board.is_faded or not number:
            ink = "muted"
        elif box == board.lit:
            ink, paper = "on_chip", f"{ink}_chip"
        column, row = spot_of(box)
        canvas.put(x + 3 * column, y + 1 + row, name, ink, paper)
        canvas.put(x - 1, y + 1 + row, "│", "faint")


class PossibleBoards(CanvasView, ScenePanel):
    """The stylesheet shows it where there is room, unless the player has said otherwise."""

    _page = 0

    def watch_scene(self, old: Scene[QuantumState] | None, scene: Scene[QuantumState]) -> None:
        if not old or old.state != scene.state:
            self._page = 0
        self._follow()

    def on_resize(self) -> None:
        self._follow()

    on_show = on_resize

    def _pages(self) -> tuple[str, list[list[Shown]]]:
        (width, height), (title, boards) = (
            self.size,
            boards_in(self.scene) if self.scene else ("", []),
        )
        count = max((width + 1) // _WIDTH, 1) * max(height // _HEIGHT, 1)
        return title, [boards[first : first + count] for first in range(0, len(boards), count)]

    def turn_the_page(self) -> None:
        """Show the boards, then any more of them, and then hide them."""
        has_more = self.display and self._page + 1 < len(self._pages()[1])
        self._page, is_wanted = self._page + 1 if has_more else 0, has_more or not self.display
        self.screen.update_classes({"-boards": is_wanted, "-no-boards": not is_wanted})
        self._follow()

    def _follow(self) -> None:
        if self.display and self.size.width:
            title, pages = self._pages()
            self._page = max(min(self._page, len(pages) - 1), 0)
            count = inked(f"{self._page + 1} of {len(pages)} · " * (len(pages) > 1), "muted")
            self.retitle(
                title, count + key_hint("b", "More" if pages[self._page + 1 :] else "Hide")
            )
            self.redraw()

    def draw(self, width: int, height: int) -> Canvas:
        across, pages = max((width + 1) // _WIDTH, 1), self._pages()[1]
        canvas = Canvas(across * _WIDTH - 1, height)
        for number, board in enumerate(pages[min(self._page, len(pages) - 1)] if pages else ()):
            row, column = divmod(number, across)
            _draw_board(canvas, column * _WIDTH, row * _HEIGHT, board)
        return canvas
