"""Steering and describing a Super board."""

from __future__ import annotations

from tictactoe_tui.games import IllegalMove, Move, Player
from tictactoe_tui.games.grid import SQUARE_NAMES, SQUARES
from tictactoe_tui.games.super import SuperMove, SuperState
from tictactoe_tui.text import counted

from ..canvas import Canvas, Span, Text, prose
from ..widgets.panel import Panel
from .base import Board, Scene, Size, ending_preview, legend, warning
from .cursor import Cursor, Spot, nearest
from .super_drawing import SCALES, SuperDrawing, move_at, spot_of_move


class SuperBoard(Board[SuperState]):
    sizes = tuple(SCALES)

    def spots(self, state: SuperState, cursor: Cursor) -> list[Spot]:
        boards = (cursor.picked,) if cursor.picked else state.allowed_boards
        return [spot_of_move(SuperMove(board, cell)) for board in boards for cell in SQUARES]

    def home(self, state: SuperState, previous: Cursor | None) -> Cursor:
        if state.target:
            return Cursor(self._nearest_move(state, state.target, (state.target,)))
        # On a free move, start from the board that the last cell pointed at.
        pointed_at = move_at(previous.spot).cell if previous else 5
        return Cursor(self._nearest_move(state, pointed_at, state.allowed_boards))

    def _nearest_move(self, state: SuperState, board: int, among: tuple[int, ...]) -> Spot:
        moves = [SuperMove(b, cell) for b in among for cell in SQUARES if not state.mark(b, cell)]
        return nearest(spot_of_move(SuperMove(board, 5)), [spot_of_move(move) for move in moves])

    def enter(self, state: SuperState, cursor: Cursor) -> Cursor | Move:
        return move_at(cursor.spot)

    def type_digit(self, state: SuperState, cursor: Cursor, square: int) -> Cursor | Move:
        boards = (cursor.picked,) if cursor.picked else state.allowed_boards
        if len(boards) == 1:
            return SuperMove(boards[0], square)
        if reason := state.board_refusal(square):
            raise IllegalMove(reason)
        return Cursor(self._nearest_move(state, square, (square,)), picked=square)

    def point_at(self, move: Move) -> Cursor:
        assert isinstance(move, SuperMove)
        return Cursor(spot_of_move(move))

    def spot_at(self, x: int, y: int, size: Size) -> Spot | None:
        return SCALES[size].spot_at(x, y)

    def draw(self, scene: Scene[SuperState], size: Size) -> Canvas:
        return SuperDrawing(scene, size).canvas

    def prompt(self, scene: Scene[SuperState]) -> tuple[str, str]:
        boards = scene.state.allowed_boards
        if scene.cursor and scene.cursor.picked:
            return "move", f"in the {SQUARE_NAMES[scene.cursor.picked]} board. Esc picks another."
        if len(boards) == 1:
            return "move", f"in the {SQUARE_NAMES[boards[0]]} board."
        return "move", "in any open board: a free move." if scene.last_move else "in any board."

    def preview(self, scene: Scene[SuperState], cursor: Cursor) -> Text:
        state, move = scene.state, move_at(cursor.spot)
        if state.mark(move.board, move.cell):
            return prose("This cell is taken.", "muted")
        after, opponent = state.play(move), state.turn.opponent
        if after.outcome:
            return ending_preview("this cell", after.outcome, state.turn) if scene.verdicts else []
        effect = ""
        if not after.is_open(move.board):
            effect = (
                "wins the board and " if after.winners[move.board - 1] else "fills the board and "
            )
        if after.target:
            where = SQUARE_NAMES[after.target]
            return prose(f"This cell {effect}sends {opponent} to the {where} board.", "muted")
        why = f"{SQUARE_NAMES[move.cell]} is closed"
        if move.cell == move.board:
            why = "it points back here"
        return warning(f"This cell {effect}gives {opponent} a free move: {why}.")

    def legend(self, scene: Scene[SuperState]) -> Panel:
        mover = scene.state.turn
        go, cell = Span("╭", "on_go", "go"), Span("·", "go_line", "go_cell")
        return legend(
            ([go, cell, go._replace(text="╮")], "you may play here"),
            ([Span("─┼─", "stop_line", "stop")], "you may not"),
            ([Span(" ▼ ", "accent")], f"where {mover.opponent} plays next"),
            (prose(f"({mover.opponent})"), "last move"),
            ([Span(" ■ ", "black", "cat_tile")], "cat's game: nobody's"),
        )

    def standing(self, state: SuperState, player: Player | None) -> str:
        if player:
            return counted(state.winners.count(player), "board")
        cats = sum(map(state.is_cats_game, SQUARES))
        return counted(cats, "cat's game") if cats else ""
