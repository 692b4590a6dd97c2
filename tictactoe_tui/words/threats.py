"""Finds two in a row, on any 3×3 grid."""

from collections.abc import Sequence

from tictactoe_tui.games import Player
from tictactoe_tui.games.grid import LINES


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
