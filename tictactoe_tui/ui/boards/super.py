"""Drawing a Super board."""

from __future__ import annotations

from typing import NamedTuple

from tictactoe_tui.games.grid import SQUARES
from tictactoe_tui.games.super import SuperMove, SuperState

from .art import draw_large_mark
from .canvas import Canvas, Extent
from .cursor import Spot, spot_of, square_at
from .scene import Scene, ink_of


def spot_of_move(move: SuperMove) -> Spot:
    (board_x, board_y), (cell_x, cell_y) = spot_of(move.board), spot_of(move.cell)
    return 3 * board_x + cell_x, 3 * board_y + cell_y


def move_at(spot: Spot) -> SuperMove:
    x, y = spot
    return SuperMove(square_at((x // 3, y // 3)), square_at((x % 3, y % 3)))


class Scale(NamedTuple):
    cell_width: int
    cell_height: int
    #: The coloured rim around a small board's cells.
    rim_x: int
    rim_y: int

    @property
    def tile(self) -> Extent:
        return (3 * self.cell_width + 2 + 2 * self.rim_x, 3 * self.cell_height + 2 + 2 * self.rim_y)

    def board_area(self, board: int) -> tuple[int, int, int, int]:
        (column, row), (width, height) = spot_of(board), self.tile
        return 1 + column * (width + 1), 1 + row * (height + 1), width, height

    def cell_corner(self, board: int, cell: int) -> Spot:
        (x, y, _, _), (column, row) = self.board_area(board), spot_of(cell)
        return (
            x + self.rim_x + column * (self.cell_width + 1),
            y + self.rim_y + row * (self.cell_height + 1),
        )

    def spot_at(self, x: int, y: int) -> Spot | None:
        for move in (SuperMove(board, cell) for board in SQUARES for cell in SQUARES):
            left, top = self.cell_corner(move.board, move.cell)
            if 0 <= x - left < self.cell_width and 0 <= y - top < self.cell_height:
                return spot_of_move(move)
        return None


SCALES = {
    (3 * scale.tile[0] + 4, 3 * scale.tile[1] + 4): scale
    for scale in (
        Scale(3, 1, 1, 0),
        Scale(3, 1, 2, 0),
        Scale(5, 1, 2, 1),
        Scale(6, 2, 2, 0),
        Scale(6, 2, 2, 1),
        Scale(9, 3, 1, 0),
        Scale(9, 3, 2, 0),
        Scale(9, 3, 3, 1),
        Scale(13, 5, 2, 0),
        Scale(13, 5, 4, 1),
    )
}
#: The size of a mark in a cell of so many rows.
_MARK_SIZES = {2: 4, 3: 7, 5: 9}


def spot_at(x: int, y: int, size: Extent) -> Spot | None:
    return SCALES[size].spot_at(x, y)


def draw_super(scene: Scene[SuperState], size: Extent) -> Canvas:
    return _Drawing(scene, size).canvas


class _Drawing:
    def __init__(self, scene: Scene[SuperState], size: Extent) -> None:
        self.canvas = Canvas(*size)
        self._scene, self._state, self._scale = scene, scene.state, SCALES[size]
        cursor = scene.cursor
        self._aim = move_at(cursor.spot) if cursor else scene.played
        self._allowed = (cursor.picked,) if cursor and cursor.picked else self._state.allowed_boards
        self._draw_frame()
        for board in SQUARES:
            if self._state.is_open(board):
                self._draw_open(board)
            else:
                self._draw_closed(board)
        self._point_to_next_board()

    def _draw_frame(self) -> None:
        width, height = self._scale.tile
        for y in range(self.canvas.height):
            band, inside = divmod(y, height + 1)
            left, middle, right, fill = "┃┃┃ " if inside else ("┏┳┓━", "┣╋┫━", "┣╋┫━", "┗┻┛━")[band]
            self.canvas.put(0, y, left + middle.join([fill * width] * 3) + right, "frame")

    def _draw_closed(self, board: int) -> None:
        area = x, y, width, height = self._scale.board_area(board)
        winner, outcome = self._state.winners[board - 1], self._state.outcome
        ink, paper = (ink_of(winner), f"{ink_of(winner)}_tile") if winner else ("black", "cat_tile")
        in_line = outcome and any(board in line.squares for line in outcome.lines)
        if in_line:
            ink, paper = "page", f"{ink}_chip"
        self.canvas.fill(*area, paper)
        size = 2 * height - (2 if height < 7 else 4)
        draw_large_mark(self.canvas, area, winner, size + (width - size) % 2, ink)
        last = self._scene.last_move
        if isinstance(last, SuperMove) and last.board == board:
            self._flank(x, y + height // 2, width, "()", ink)
        if in_line:
            self._flank(x, y, width, "★★", ink)
            self._flank(x, y + height - 1, width, "★★", ink)

    def _flank(self, x: int, y: int, width: int, ends: str, ink: str) -> None:
        self.canvas.put(x, y, ends[0], ink)
        self.canvas.put(x + width - 1, y, ends[1], ink)

    def _draw_open(self, board: int) -> None:
        scale, canvas = self._scale, self.canvas
        area = x, y, width, height = scale.board_area(board)
        allowed = board in self._allowed
        rim, paper, ink = ("go", "go_cell", "go_line")
        if self._state.outcome:
            rim, paper, ink = "tile", "tile", "faint"
        elif not allowed:
            rim, paper, ink = "stop", "stop_cell", "stop_line"
        canvas.fill(*area, rim)
        for row in range(3 * scale.cell_height + 2):
            join, fill = "┼─" if row % (scale.cell_height + 1) == scale.cell_height else "│ "
            line = join.join([fill * scale.cell_width] * 3)
            canvas.put(x + scale.rim_x, y + scale.rim_y + row, line, ink, paper)
        if allowed:
            self._flank(x, y, width, "╭╮", "on_go")
            self._flank(x, y + height - 1, width, "╰╯", "on_go")
            if len(self._allowed) > 1:
                canvas.put(x, y + height // 2, str(self._scene.digit_for(board)), "on_go")
        for cell in SQUARES:
            self._draw_cell(SuperMove(board, cell), allowed)

    def _draw_cell(self, move: SuperMove, allowed: bool) -> None:
        owner = self._state.mark(move.board, move.cell)
        if not (owner or allowed):
            return
        scene, canvas = self._scene, self.canvas
        width, height = self._scale[:2]
        x, y = self._scale.cell_corner(move.board, move.cell)
        ink = f"{ink_of(owner)}{'_on_light' * allowed}" if owner else "go_line"
        sign = str(scene.digit_for(move.cell)) if len(self._allowed) == 1 else "·"
        ends = "()" if move == scene.last_move else ""
        if move == self._aim:
            ink, ends = "on_cursor", "[]"
            sign = self._state.turn.lower() if scene.live or scene.played else sign
            canvas.fill(x, y, width, height, "cursor")
        if move == scene.hint:
            ink, sign = "on_cursor", "★"
            if move != self._aim:
                canvas.fill(x, y, width, height, "hint")
        if owner and height > 1:
            draw_large_mark(canvas, (x, y, width, height), owner, _MARK_SIZES[height], ink)
        else:
            canvas.put(x + (width - 1) // 2, y + (height - 1) // 2, owner or sign, ink)
        if ends:
            self._flank(x, y + (height - 1) // 2, width, ends, ink)

    def _point_to_next_board(self) -> None:
        aim, state = self._aim, self._state
        if not (isinstance(aim, SuperMove) and self._scene.live) or state.mark(aim.board, aim.cell):
            return
        after = state.play(aim)
        if not after.outcome:
            x, y, width, _ = self._scale.board_area(aim.cell)
            label = (
                (f" ▼ {after.turn} next ▼ ", "accent")
                if after.target
                else (" free move ", "orange")
            )
            self.canvas.centre(x, y - 1, width, *label)
