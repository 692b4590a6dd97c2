"""The facts that every variant has: two in a row on a 3×3 grid, and moves that win at once."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeVar

from tictactoe_tui.games import Move, Player, State
from tictactoe_tui.games.grid import LINES

S = TypeVar("S", bound=State)


def winning_squares(grid: Sequence[Player | None], player: Player) -> set[int]:
    """Returns the empty squares that would give `player` a line."""
    squares = set()
    for line in LINES:
        missing = [square for square in line if grid[square - 1] is not player]
        if len(missing) == 1 and not grid[missing[0] - 1]:
            squares.add(missing[0])
    return squares


def has_room_for_a_line(grid: Sequence[Player | None], player: Player) -> bool:
    return any(all(grid[square - 1] is not player.opponent for square in line) for line in LINES)


def following(state: S) -> list[S]:
    return [state.play(move) for move in state.legal_moves()]


def winner_after(state: State, move: Move) -> Player | None:
    outcome = state.play(move).outcome
    return outcome.winner if outcome else None


def moves_that_win(state: State, player: Player) -> list[Move]:
    """The mover's moves that give `player` the game at once."""
    return [move for move in state.legal_moves() if winner_after(state, move) is player]
