"""The opening book holds the slow positions of up to three marks, folded by symmetry.

`scripts/data/build_quantum_book.py` writes it. A line is a tiebreak, the marks in order, the value
for the mover, and how many of their moves give up value, or "-" where master never asks.
"""

import gzip
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tictactoe_tui.games.grid import SYMMETRIES
from tictactoe_tui.games.quantum import QuantumState

BOOK = Path(__file__).parent.parent / "data" / "quantum-book.txt.gz"
BOOK_MARKS = 3


class BookEntry(NamedTuple):
    value: int
    traps: int | None


def key_of(state: QuantumState) -> str:
    """Returns a key that is the same for a position and its rotations and reflections."""
    places: dict[int, tuple[int, ...]] = dict(state.spooky)
    places |= {n: (box,) for box, n in enumerate(state.pieces, 1) if n}
    marks = min(
        [sorted(image[box - 1] for box in places[number]) for number in sorted(places)]
        for image in SYMMETRIES
    )
    return " ".join([str(state.tiebreak), *("-".join(map(str, boxes)) for boxes in marks)])


def is_covered(state: QuantumState) -> bool:
    """Says whether the book has `state`. A collapse of the third mark leaves little to search."""
    marks = state.next_number - 1
    return marks <= BOOK_MARKS and not state.closing and BOOK_MARKS not in state.pieces


def look_up(state: QuantumState) -> BookEntry | None:
    if not is_covered(state):
        return None
    value, traps = _entries()[key_of(state)].split()
    return BookEntry(int(value), None if traps == "-" else int(traps))


def write(entries: dict[str, BookEntry]) -> None:
    lines = (
        f"{key}:{entry.value} {'-' if entry.traps is None else entry.traps}\n"
        for key, entry in sorted(entries.items())
    )
    BOOK.write_bytes(gzip.compress("".join(lines).encode(), mtime=0))


@cache
def _entries() -> dict[str, str]:
    lines = gzip.decompress(BOOK.read_bytes()).decode().splitlines()
    return dict(line.split(":") for line in lines)
