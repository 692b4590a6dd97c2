"""The opening book holds the best few moves of the positions that strong play leads to.

`scripts/data/build_super_book.py` writes it. A line is a position's marks and target, a colon,
and its best moves with their scores in thousandths. One line serves all eight images of a position.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from tictactoe_tui.games import Move
from tictactoe_tui.games.grid import SQUARES, SYMMETRIES
from tictactoe_tui.games.super import SuperMove, SuperState

BOOK = Path(__file__).parent.parent / "data" / "super-book.txt"
#: No position in it has more marks.
BOOK_PLIES = 10


def key_of(state: SuperState) -> tuple[str, Sequence[int]]:
    """Returns the key that a position shares with its images, and the symmetry that gives it."""
    marks = [(b, c, owner) for b in SQUARES for c in SQUARES if (owner := state.mark(b, c))]

    def spelt(image: Sequence[int]) -> str:
        cells = sorted(f"{image[b - 1]}{image[c - 1]}{owner}" for b, c, owner in marks)
        return f"{''.join(cells)}>{image[state.target - 1] if state.target else 0}"

    return min((spelt(image), image) for image in SYMMETRIES)


def look_up(state: SuperState) -> dict[Move, float]:
    """Returns the book's moves, if any, best first, each with the mover's expected result."""
    if state.empty_cells < 81 - BOOK_PLIES:
        return {}
    key, image = key_of(state)
    found: dict[Move, float] = {}
    for entry in _entries().get(key, "").split():
        move = SuperMove(image.index(int(entry[0])) + 1, image.index(int(entry[1])) + 1)
        found[move] = int(entry[2:]) / 1000
    return found


def entry_for(state: SuperState, scores: Mapping[SuperMove, float]) -> tuple[str, str]:
    key, image = key_of(state)
    entries = (
        f"{image[move.board - 1]}{image[move.cell - 1]}{round(1000 * score):+}"
        for move, score in scores.items()
    )
    return key, " ".join(entries)


@cache
def _entries() -> dict[str, str]:
    return dict(line.split(":") for line in BOOK.read_text("ascii").splitlines())
