"""The opening book: every position of up to three marks and no loop, folded by symmetry.

`scripts/build_quantum_book.py` writes it. A line is a tiebreak, the marks in order, the value for
the mover, and how many of their moves give up value, or "-" where master never asks.
"""

import gzip
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tictactoe_tui.games.grid import SYMMETRIES
from tictactoe_tui.games.quantum import QuantumState

BOOK = Path(__file__).parent.parent / "data" / "quantum-book.txt.gz"
BOOK_MARKS = 3


class Page(NamedTuple):
    value: int
    traps: int | None


def key_of(state: QuantumState) -> str:
    """The same for a position and its rotations and reflections."""
    marks = min(
        [sorted((image[a - 1], image[b - 1])) for _, (a, b) in state.spooky] for image in SYMMETRIES
    )
    return " ".join([str(state.tiebreak), *(f"{a}-{b}" for a, b in marks)])


def look_up(state: QuantumState) -> Page | None:
    if len(state.spooky) > BOOK_MARKS or state.closing or any(state.pieces):
        return None
    value, traps = _entries()[key_of(state)].split()
    return Page(int(value), None if traps == "-" else int(traps))


def write(pages: dict[str, Page]) -> None:
    lines = (
        f"{key}:{page.value} {'-' if page.traps is None else page.traps}\n"
        for key, page in sorted(pages.items())
    )
    BOOK.write_bytes(gzip.compress("".join(lines).encode(), mtime=0))


@cache
def _entries() -> dict[str, str]:
    lines = gzip.decompress(BOOK.read_bytes()).decode().splitlines()
    return dict(line.split(":") for line in lines)
