"""The ordinary games that a Quantum position still allows, as a panel of small boards."""

from __future__ import annotations

from typing import NamedTuple

from textual.content import Content

from tictactoe_tui.games.grid import SQUARES, with_square
from tictactoe_tui.games.quantum import QuantumState, owner_of
from tictactoe_tui.words.quantum import mark_name

from ..drawing.scene import Scene, ink_of, square_at
from ..prose import inked, key_hint, prose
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


def _rows_of(board: Shown) -> list[Content]:
    cells = []
    for box, number in zip(SQUARES, board.marks, strict=True):
        name = mark_name(number) if number else "· "
        if box == board.lit and board.clashes:
            cells.append(inked("!!", "on_chip", "alarm"))
        elif board.is_faded or not number:
            cells.append(inked(name, "muted", "box"))
        elif box == board.lit:
            cells.append(inked(name, "on_chip", f"{ink_of(owner_of(number))}_chip"))
        else:
            cells.append(inked(name, ink_of(owner_of(number)), "box"))
    caption = board.caption.ljust(_WIDTH - 1)
    rows = (inked(" ", "text", "box").join(cells[first : first + 3]) for first in (0, 3, 6))
    return [inked(caption, "muted") if board.is_faded else prose(caption), *rows]


class PossibleBoards(ScenePanel):
    """The stylesheet shows it where there is room, unless the player has said otherwise."""

    _page = 0

    def watch_scene(self, old: Scene[QuantumState] | None, scene: Scene[QuantumState]) -> None:
        if not old or old.state != scene.state:
            self._page = 0
        self._draw()

    def on_resize(self) -> None:
        self._draw()

    on_show = on_resize

    @property
    def _grid(self) -> tuple[int, int]:
        """How many boards fit across, and how many on a page."""
        across = max((self.size.width + 1) // _WIDTH, 1)
        return across, across * max(self.size.height // _HEIGHT, 1)

    def _pages(self, count: int) -> int:
        return -(-count // self._grid[1])

    def turn_the_page(self) -> None:
        """Show the boards, then any more of them, and then hide them."""
        count = len(boards_in(self.scene)[1]) if self.scene else 0
        self._page = self._page + 1 if self.display and self._page + 1 < self._pages(count) else 0
        is_wanted = bool(self._page) or not self.display
        self.screen.update_classes({"-boards": is_wanted, "-no-boards": not is_wanted})
        self._draw()

    def _draw(self) -> None:
        if not (self.scene and self.display and self.size.width):
            return
        (title, boards), (across, on_a_page) = boards_in(self.scene), self._grid
        pages = self._pages(len(boards))
        page = min(self._page, pages - 1)
        count = inked(f"{page + 1} of {pages} · " * (pages > 1), "muted")
        key = key_hint("b", "More" if page + 1 < pages else "Hide")
        self.retitle(title, count + key)
        boards, lines = boards[page * on_a_page :][:on_a_page], []
        for first in range(0, len(boards), across):
            captions, *rows = zip(*map(_rows_of, boards[first : first + across]), strict=True)
            joined = Content(" ").join(captions), *map(inked("│", "faint").join, rows)
            lines += [line.truncate(across * _WIDTH - 1, pad=True) for line in joined]
        self.show(lines)
