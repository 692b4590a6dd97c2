"""The Super board, and its legend."""

from __future__ import annotations

from textual.content import Content

from tictactoe_tui.games import IllegalMove, Move
from tictactoe_tui.games.grid import SQUARES
from tictactoe_tui.games.super import SuperMove, SuperState
from tictactoe_tui.words.wording import Remark

from ..drawing.cursor import Cursor, Spot, nearest
from ..drawing.scene import WINNING_FRAMES, Scene, ink_of
from ..drawing.super import move_at, spot_of_move
from ..prose import inked
from .board import Board
from .panels import Legend


class SuperBoard(Board[SuperState]):
    def spots(self, state: SuperState, cursor: Cursor) -> list[Spot]:
        boards = (cursor.picked,) if cursor.picked else state.allowed_boards
        return [spot_of_move(SuperMove(board, cell)) for board in boards for cell in SQUARES]

    def home(self, state: SuperState, previous: Cursor | None) -> Cursor:
        if state.target:
            return Cursor(_nearest_move(state, state.target, (state.target,)))
        # On a free move, start from the board that the last cell pointed at.
        pointed_at = move_at(previous.spot).cell if previous else 5
        return Cursor(_nearest_move(state, pointed_at, state.allowed_boards))

    def enter(self, state: SuperState, cursor: Cursor) -> Cursor | Move:
        return move_at(cursor.spot)

    def type_digit(self, state: SuperState, cursor: Cursor, square: int) -> Cursor | Move:
        if cursor.picked:
            return SuperMove(cursor.picked, square)
        board, *others = state.allowed_boards
        if not others:
            # The board's own digit may be the first of two, as the move is written.
            move = SuperMove(board, square)
            return Cursor(spot_of_move(move), picked=board) if square == board else move
        if reason := state.why_not_board(square):
            raise IllegalMove(reason)
        return Cursor(_nearest_move(state, square, (square,)), picked=square)

    def remark(self) -> Remark | None:
        scene, (board, *others) = self.shown, self.shown.state.allowed_boards or (0,)
        move = SuperMove(board, board)
        if others or scene.cursor != Cursor(spot_of_move(move), picked=board):
            return super().remark()
        if scene.state.mark(board, board):
            return Remark("That is the board. Now type the cell.")
        again = f"{scene.digit_for(board)} again, or Enter, plays {move}."
        return Remark(f"{again} Another digit plays its cell.", "good")

    def frames(self, before: SuperState, move: Move) -> int:
        takes_a_board = before.play(move).winners != before.winners
        return WINNING_FRAMES * takes_a_board + super().frames(before, move)

    def point_at(self, move: Move) -> Cursor:
        assert isinstance(move, SuperMove)
        return Cursor(spot_of_move(move))


def _nearest_move(state: SuperState, board: int, among: tuple[int, ...]) -> Spot:
    moves = [SuperMove(b, cell) for b in among for cell in SQUARES if not state.mark(b, cell)]
    return nearest(spot_of_move(SuperMove(board, 5)), [spot_of_move(move) for move in moves])


class SuperLegend(Legend):
    def entries(self, scene: Scene[SuperState]) -> list[tuple[Content, str]]:
        opponent = scene.state.turn.opponent
        here = inked(" • ", "pip", "go_wide")
        if len(scene.state.allowed_boards) == 1:
            here = inked(" 5 ", "on_key", "key")
        return [
            (here, "you may play here"),
            (inked(" · ", "stop_dot", "stop"), "you may not"),
            (inked(f"({opponent})", "on_chip", f"{ink_of(opponent)}_chip"), "last move"),
            (inked(" ▼ ", "accent"), f"where {opponent} plays next"),
            (inked(" ■ ", "black", "cat_tile"), "cat's game: nobody's"),
        ]
