"""Two in a row, on any 3×3 grid."""

from collections.abc import Sequence

from tictactoe_tui.games import Player
from tictactoe_tui.games.grid import SQUARES, lines_of, with_square


def winning_squares(grid: Sequence[Player | None], player: Player) -> set[int]:
    """The empty squares that would give `player` a line."""
    empty = (square for square in SQUARES if not grid[square - 1])
    return {square for square in empty if lines_of(with_square((*grid,), square, player), player)}
