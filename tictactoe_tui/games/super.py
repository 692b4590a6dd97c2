"""Super (Ultimate) Tic Tac Toe: nine small boards, and each move picks the opponent's board."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import ClassVar

from .core import IllegalMove, Line, Move, Outcome, Player, State, win_by_line
from .grid import SQUARE_NAMES, SQUARES, lines_of, with_square

SmallBoard = tuple[Player | None, ...]

_NOTATION = "a Super move is two digits from 1 to 9, board then cell, such as 53"


@dataclass(frozen=True)
class SuperMove(Move):
    """A move names a small board, and a cell in it."""

    board: int
    cell: int

    def __str__(self) -> str:
        return f"{self.board}{self.cell}"


_MOVES = {f"{board}{cell}": SuperMove(board, cell) for board in SQUARES for cell in SQUARES}


@dataclass(frozen=True)
class SuperState(State):
    """A position of Super Tic Tac Toe."""

    variant: ClassVar[str] = "super"
    tiebreaks: ClassVar[tuple[str, ...]] = ("majority", "draw")

    tiebreak: str | None = "majority"
    boards: tuple[SmallBoard, ...] = ((None,) * 9,) * 9
    #: Who has won each small board.
    winners: tuple[Player | None, ...] = (None,) * 9
    #: The open board that the mover was sent to, or None on a free move.
    target: int | None = None
    mover: Player = Player.X
    outcome: Outcome | None = None

    @property
    def turn(self) -> Player:
        return self.mover

    def mark(self, board: int, cell: int) -> Player | None:
        return self.boards[board - 1][cell - 1]

    def is_open(self, board: int) -> bool:
        return not self.winners[board - 1] and None in self.boards[board - 1]

    def is_cats_game(self, board: int) -> bool:
        return not self.winners[board - 1] and None not in self.boards[board - 1]

    @property
    def allowed_boards(self) -> tuple[int, ...]:
        if self.outcome:
            return ()
        return (self.target,) if self.target else tuple(filter(self.is_open, SQUARES))

    @property
    def empty_cells(self) -> int:
        """How many cells are still empty in open boards."""
        return sum(self.boards[board - 1].count(None) for board in SQUARES if self.is_open(board))

    def why_not_board(self, board: int) -> str | None:
        """Why the mover may not play in `board`, or None if they may."""
        if self.target and board != self.target:
            return f"{self.mover} was sent to the {SQUARE_NAMES[self.target]} board"
        if winner := self.winners[board - 1]:
            return f"the {SQUARE_NAMES[board]} board is closed: {winner} has won it"
        if self.is_cats_game(board):
            return f"the {SQUARE_NAMES[board]} board is closed: it is a cat's game"
        return None

    def _moves(self) -> tuple[Move, ...]:
        return tuple(
            _MOVES[f"{board}{cell}"]
            for board in self.allowed_boards
            for cell, owner in enumerate(self.boards[board - 1], 1)
            if not owner
        )

    def _read(self, text: str) -> Move:
        if not re.fullmatch("[1-9][1-9]", text):
            raise IllegalMove(_NOTATION)
        return _MOVES[text]

    def _why_illegal(self, move: Move) -> str | None:
        if not (isinstance(move, SuperMove) and move.board in SQUARES and move.cell in SQUARES):
            return _NOTATION
        if reason := self.why_not_board(move.board):
            return reason
        if owner := self.mark(move.board, move.cell):
            return f"the {SQUARE_NAMES[move.cell]} cell of that board is already taken by {owner}"
        return None

    def _after(self, move: Move) -> SuperState:
        assert isinstance(move, SuperMove)
        small = with_square(self.boards[move.board - 1], move.cell, self.mover)
        boards = with_square(self.boards, move.board, small)
        winners = self.winners
        if lines_of(small, self.mover):
            winners = with_square(winners, move.board, self.mover)
        open_boards = [n for n in SQUARES if not winners[n - 1] and None in boards[n - 1]]
        outcome = None
        if move.board not in open_boards:
            outcome = self._judge(winners, all_closed=not open_boards)
        target = move.cell if move.cell in open_boards and not outcome else None
        return SuperState(self.tiebreak, boards, winners, target, self.mover.opponent, outcome)

    def _judge(self, winners: tuple[Player | None, ...], all_closed: bool) -> Outcome | None:
        count = winners.count(Player.X), winners.count(Player.O)
        if lines := [Line(self.mover, squares) for squares in lines_of(winners, self.mover)]:
            return win_by_line(lines, "three boards", count)
        if not all_closed:
            return None
        if self.tiebreak == "draw":
            return Outcome(None, "no line", "every board is closed with no line", boards=count)
        if count[0] == count[1]:
            return Outcome(None, "board count", f"no line, and {count[0]} boards each", (), count)
        leader = Player.X if count[0] > count[1] else Player.O
        why = f"no line, so more boards decide, {max(count)} to {min(count)}"
        return Outcome(leader, "board count", why, boards=count)
