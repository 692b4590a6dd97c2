"""Draws a Super board.

The eye should go first to where you may play, then to the last move, then to where you would send
the opponent. So only those get a frame, a chip and a label, and every other board is one tint.
"""

from __future__ import annotations

from typing import NamedTuple

from tictactoe_tui.engines.super.forecast import forecast
from tictactoe_tui.games import Player
from tictactoe_tui.games.grid import SQUARES, lines_of
from tictactoe_tui.games.super import SuperMove, SuperState

from .canvas import DASHED, DOUBLE, Area, Canvas, Extent, draw_large_mark
from .scene import WINNING_FRAMES, Scene, Spot, ink_of, spot_of, square_at


def spot_of_move(move: SuperMove) -> Spot:
    (board_x, board_y), (cell_x, cell_y) = spot_of(move.board), spot_of(move.cell)
    return 3 * board_x + cell_x, 3 * board_y + cell_y


def move_at(spot: Spot) -> SuperMove:
    x, y = spot
    return SuperMove(square_at((x // 3, y // 3)), square_at((x % 3, y % 3)))


class Scale(NamedTuple):
    cell_width: int
    cell_height: int
    #: The margin around a small board's cells.
    rim_x: int
    #: False where there are no rows to spare for the thin lines across.
    has_line_rows: bool = True
    #: Whether a bold line goes round the whole board.
    has_border: bool = True

    @property
    def stride(self) -> Extent:
        return self.cell_width + 1, self.cell_height + self.has_line_rows

    @property
    def tile(self) -> Extent:
        return 3 * self.stride[0] - 1 + 2 * self.rim_x, 3 * self.stride[1] - self.has_line_rows

    @property
    def size(self) -> Extent:
        lines = 4 if self.has_border else 2
        return 3 * self.tile[0] + lines, 3 * self.tile[1] + lines

    def board_area(self, board: int) -> Area:
        (column, row), (width, height), border = spot_of(board), self.tile, self.has_border
        return Area(border + column * (width + 1), border + row * (height + 1), width, height)

    def cell_area(self, move: SuperMove) -> Area:
        (x, y, _, _), (column, row) = self.board_area(move.board), spot_of(move.cell)
        return Area(x + self.rim_x + column * self.stride[0], y + row * self.stride[1], *self[:2])


LAYOUTS = {
    scale.size: scale
    for scale in (
        Scale(3, 1, 0, has_line_rows=False, has_border=False),
        Scale(3, 1, 0, has_line_rows=False),
        Scale(3, 1, 2, has_line_rows=False),
        Scale(3, 1, 0),
        Scale(3, 1, 1),
        Scale(3, 1, 2),
        Scale(6, 2, 0),
        Scale(6, 2, 1),
        Scale(9, 3, 1),
        Scale(9, 3, 2),
        Scale(13, 5, 2),
    )
}
#: The size of a mark in a cell of so many rows. In one row it is a letter.
_MARK_SIZES = {2: 4, 3: 5, 5: 9}
#: A forecast is shown from this chance on, which rounds to 60%.
_LIKELY = 0.575


def spot_at(x: int, y: int, size: Extent) -> Spot | None:
    """A thin line counts as the cell before it, so that a finger cannot fall between two."""
    scale = LAYOUTS[size]
    for move in (SuperMove(board, cell) for board in SQUARES for cell in SQUARES):
        (left, top, width, height), (column, row) = scale.cell_area(move), spot_of(move.cell)
        width, height = width + (column < 2), height + (row < 2 and scale.has_line_rows)
        if 0 <= x - left < width and 0 <= y - top < height:
            return spot_of_move(move)
    return None


def draw_super(scene: Scene[SuperState], size: Extent) -> Canvas:
    return _SuperPainter(scene, size).canvas


class _SuperPainter:
    def __init__(self, scene: Scene[SuperState], size: Extent) -> None:
        self.canvas = Canvas(*size)
        self._scene, self._state, self._scale = scene, scene.state, LAYOUTS[size]
        cursor = scene.cursor
        self._aim = move_at(cursor.spot) if cursor else None
        self._allowed = () if scene.ended else self._state.allowed_boards
        if cursor and cursor.picked:
            self._allowed = (cursor.picked,)
        self._ghosts = scene.sketch.labels(self._state.turn)
        self._draw_frame()
        # A board that has just been taken shows its winning three before its letter.
        last, self._three = scene.last_move, set()
        self._last_board = last.board if isinstance(last, SuperMove) else 0
        taker = self._last_board and self._state.winners[self._last_board - 1]
        if taker and scene.frame is not None and scene.frame < WINNING_FRAMES:
            self._three = scene.lit(lines=lines_of(self._state.boards[self._last_board - 1], taker))
        self._lit = scene.lit(delay=WINNING_FRAMES if taker else 0)
        for board in SQUARES:
            if self._state.is_open(board) or (self._three and board == self._last_board):
                self._draw_open(board)
            else:
                self._draw_closed(board)
        self._show_where_to_play()
        self._flag_boards()
        self._point_to_next_board()
        if scene.forecast and self._scale.has_border and not scene.played:
            self._draw_forecast()

    def _draw_frame(self) -> None:
        (width, height), cut = self._scale.tile, not self._scale.has_border
        for y in range(self.canvas.height):
            band, inside = divmod(y + cut, height + 1)
            left, middle, right, fill = "┃┃┃ " if inside else ("┏┳┓━", "┣╋┫━", "┣╋┫━", "┗┻┛━")[band]
            self.canvas.put(-cut, y, left + middle.join([fill * width] * 3) + right, "frame")

    def _draw_closed(self, board: int) -> None:
        area = x, y, width, height = self._scale.board_area(board)
        winner, is_in_line = self._state.winners[board - 1], board in self._lit
        ink, paper = "black", "cat_tile"
        if winner and is_in_line:
            ink, paper = "on_chip", f"{ink_of(winner)}_chip"
        elif winner:
            ink, paper = ink_of(winner), f"{ink_of(winner)}_tile"
        self.canvas.fill(*area, paper)
        size = 2 * height - (2 if height < 7 else 4)
        draw_large_mark(self.canvas, area, winner, size + (width - size) % 2, ink)
        if is_in_line:
            for row in (y, y + height - 1):
                self.canvas.put(x, row, "★", ink)
                self.canvas.put(x + width - 1, row, "★", ink)
        elif board == self._last_board and not self._scene.played:
            margin = max((width - size) // 2 - 2, 0)
            self.canvas.put(x + margin, y + height // 2, "(", ink)
            self.canvas.put(x + width - 1 - margin, y + height // 2, ")", ink)

    def _draw_open(self, board: int) -> None:
        scale, canvas = self._scale, self.canvas
        area = x, y, _, height = scale.board_area(board)
        paper, ink = "stop", "stop_line"
        if board in self._allowed:
            paper, ink = "go" if len(self._allowed) == 1 else "go_wide", "go_line"
        elif not (self._allowed and self._state.is_open(board)):
            paper, ink = "tile", "faint"
        canvas.fill(*area, paper)
        for row in range(height):
            join, fill = "┼─" if row % scale.stride[1] == scale.cell_height else "│ "
            canvas.put(x + scale.rim_x, y + row, join.join([fill * scale.cell_width] * 3), ink)
        for cell in SQUARES:
            self._draw_cell(SuperMove(board, cell))

    def _draw_cell(self, move: SuperMove) -> None:
        scene, owner = self._scene, self._state.mark(move.board, move.cell)
        is_allowed, mover = move.board in self._allowed, self._state.turn
        key = str(scene.digit_for(move.cell)) if len(self._allowed) == 1 else "•"
        if owner and move.board == self._last_board and move.cell in self._three:
            self._mark(move, owner, "on_chip", f"{ink_of(owner)}_chip")
        elif move == self._aim and move != scene.hint and move not in self._ghosts and scene.live:
            self._mark(move, owner or mover, "on_chip", "cursor", "[]", is_played=bool(owner))
        elif move == self._aim:
            sign = self._ghosts[move][0][1:] if move in self._ghosts else owner or key
            self._chip(move, f"[{'★' if move == scene.hint else sign}]", "on_chip", "cursor")
        elif move in self._ghosts:
            label, player = self._ghosts[move]
            self._chip(move, label, "on_chip", f"{ink_of(player)}_chip")
        elif move == scene.played:
            self._mark(move, mover, "on_chip", "played", "»«", is_played=False)
        elif move == scene.hint:
            self._chip(move, "★", "on_chip", "hint")
        elif owner and scene.played:
            self._mark(move, owner, ink_of(owner))
        elif owner and move == scene.last_move and (self._ghosts or self._three):
            self._mark(move, owner, ink_of(owner), None, "()")
        elif owner and move == scene.last_move:
            self._mark(move, owner, "on_chip", f"{ink_of(owner)}_chip", "()")
        elif owner:
            self._mark(move, owner, ink_of(owner))
        elif not is_allowed:
            self._write(move, "·", "stop_dot")
        elif (self._ghosts or scene.played) and not scene.live:
            self._write(move, "•", "pip")
        elif len(self._allowed) == 1:
            self._chip(move, key, "on_key", "key")
        else:
            self._write(move, key, "pip")

    def _chip(self, move: SuperMove, text: str, ink: str, paper: str) -> None:
        x, y, width, height = self._scale.cell_area(move)
        margin, rows = max((width - 4) // 2, 0), 2 - height % 2
        self.canvas.fill(x + margin, y + (height - 1) // 2, width - 2 * margin, rows, paper)
        self._write(move, text, ink)

    def _mark(
        self,
        move: SuperMove,
        player: Player,
        ink: str,
        paper: str | None = None,
        brackets: str = "",
        is_played: bool = True,
    ) -> None:
        """Draws an X or O that is as large as its cell, between two `brackets` if any are given."""
        area = x, y, width, height = self._scale.cell_area(move)
        self.canvas.fill(*area, paper)
        # Two rows have no middle for brackets, so a mark between them is a letter.
        if height == 1 or (height == 2 and brackets):
            letter = player if is_played else player.lower()
            self._write(move, f"{brackets[:1]}{letter}{brackets[1:]}", ink)
            return
        draw_large_mark(self.canvas, area, player, _MARK_SIZES[height], ink)
        for column, bracket in zip((x, x + width - 1), brackets, strict=False):
            self.canvas.put(column, y + (height - 1) // 2, bracket, ink)

    def _write(self, move: SuperMove, text: str, ink: str) -> None:
        x, y, width, height = self._scale.cell_area(move)
        self.canvas.centre(x, y + (height - 1) // 2, width, text, ink)

    def _show_where_to_play(self) -> None:
        """Frames the one allowed board or, on a free move, shows each open board's digit."""
        for board in self._allowed:
            x, y, width, height = self._scale.board_area(board)
            if len(self._allowed) == 1:
                self.canvas.box(x - 1, y - 1, width + 2, height + 2, DOUBLE, "go_frame")
            elif self._scale.has_border and (self._scene.live or not self._scene.played):
                self.canvas.put(x, y - 1, f" {self._scene.digit_for(board)} ", "good")

    def _flag_boards(self) -> None:
        """Marks the boards that the coach speaks of. The one to play in has a frame already."""
        scale, squares = self._scale, self._scene.sketch.squares
        areas = [scale.board_area(board) for board in squares if self._allowed != (board,)]
        for x, y, width, height in areas:
            self.canvas.box(x - 1, y - 1, width + 2, height + 2, DASHED, "accent")
        for x, y, width, height in areas:
            if scale.has_line_rows:
                self.canvas.centre(x, y + scale.cell_height, width, " ! ", "on_chip", "cursor")
            else:
                self.canvas.put(x + width - 1, y - 1 if y else height, "!", "on_chip", "cursor")

    @property
    def _after_the_aim(self) -> SuperState | None:
        """The position after the move under the cursor, if that is a move to preview."""
        aim, state = self._aim, self._state
        is_legal = aim and self._scene.live and not state.mark(aim.board, aim.cell)
        return state.play(aim) if aim and is_legal else None

    def _draw_forecast(self) -> None:
        boards = forecast(self._after_the_aim or self._state)
        for board in filter(self._state.is_open, SQUARES):
            chances, (x, y, width, _) = boards[board - 1], self._scale.board_area(board)
            leader = max(Player, key=chances.of)
            chance, row = chances.of(leader), y + 2 * self._scale.stride[1] - 1
            percent = 100 if chance == 1 else min(5 * round(20 * chance), 95)
            if chance < _LIKELY:
                continue
            label, ink, paper = f"{leader} {percent}%", "on_chip", f"{ink_of(leader)}_chip"
            if self._scale.has_line_rows:
                self.canvas.centre(x, row, width, f" {label} ", ink, paper)
            else:
                self.canvas.put(x + width - len(label) - 2, y - 1, f" {label} ", ink, paper)

    def _point_to_next_board(self) -> None:
        aim, state, after = self._aim, self._state, self._after_the_aim
        if not (aim and after) or (after.outcome and self._scene.verdicts):
            return
        x, y, width, height = self._scale.board_area(aim.cell)
        row, arrow = (y - 1, "▼") if y else (height, "▲")
        label, ink = f" {arrow} {state.turn.opponent} next ", "accent"
        # Without verdicts, nothing may hang on whether the move closes its own board.
        is_open = (after if self._scene.verdicts else state).is_open(aim.cell)
        if not is_open:
            label, ink = " free move " if y else f"{arrow} free move", "orange"
        elif aim.cell == aim.board and not self._scene.verdicts:
            label = f" {arrow} "
        # The label keeps clear of the board's digit at the left, and of a forecast at the right.
        margin = width - len(label)
        if self._scene.forecast and y and height == 3 and is_open:
            label, margin = f" {arrow} ", 0
        self.canvas.put(x + max((margin + 1) // 2, min(3, margin)), row, label, ink, "page")
