"""A set of squares is a nine-bit mask. The engines number squares from 0, so square 1 is bit 0."""

from tictactoe_tui.games.grid import LINES

ALL = 0b111111111
LINE_MASKS = tuple(sum(1 << (square - 1) for square in line) for line in LINES)
MEMBERS = tuple(tuple(n for n in range(9) if mask >> n & 1) for mask in range(ALL + 1))
#: The first line within each mask, or 0.
LINE_IN = tuple(
    next((line for line in LINE_MASKS if mask & line == line), 0) for mask in range(ALL + 1)
)
