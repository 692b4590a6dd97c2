"""Where the parts of a board screen go in a window, and which give way in a small one."""

from collections.abc import Sequence
from typing import NamedTuple

from ..boards.base import Size

SIDE_WIDTH = 28
_WIDE_SIDE_WIDTH = 36
#: Two lines of status, and the key bar.
_ROWS_BELOW = 3


class BoardLayout(NamedTuple):
    x: int
    width: int
    title_y: int | None
    board: Size
    board_x: int
    board_y: int
    #: 0 where there is no room for the side panel.
    side_width: int
    status_y: int
    status_rows: int


def least_window(sizes: Sequence[Size], needs_side: bool) -> Size:
    width, height = sizes[0]
    return Size(width + SIDE_WIDTH + 3, height + 3) if needs_side else Size(width, height + 2)


def lay_out(sizes: Sequence[Size], window: Size) -> BoardLayout:
    def largest(width: int) -> Size | None:
        # The title is worth a row of growth, but not the smallest boards.
        height = max(window.height - _ROWS_BELOW - 1, sizes[0].height)
        return max((s for s in sizes if s.width <= width and s.height <= height), default=None)

    beside = largest(window.width - SIDE_WIDTH - 3)
    board = beside or largest(window.width) or sizes[0]
    side_width = min(window.width - board.width - 3, _WIDE_SIDE_WIDTH) if beside else 0
    width = board.width + 1 + side_width if beside else window.width - 2
    x = (window.width - width) // 2
    spare = window.height - board.height - _ROWS_BELOW
    gap_above, gap_below = int(spare > 1), int(spare > 2)
    title_y = (spare - 1 - gap_above - gap_below) // 2 if spare > 0 else None
    board_y = 0 if title_y is None else title_y + 1 + gap_above
    board_x = x if beside else (window.width - board.width) // 2
    status_y = board_y + board.height + gap_below
    return BoardLayout(
        x, width, title_y, board, board_x, board_y, side_width, status_y, 1 if spare < 0 else 2
    )
