"""Writes a record where the user can find it."""

from itertools import count
from pathlib import Path

from tictactoe_tui.records.record import Record


def write_here(record: Record, stem: str) -> Path:
    """To a new file in the working folder. Nothing is ever overwritten. Raises `OSError`."""
    for number in count(1):
        path = Path.cwd() / (f"{stem}.ttt" if number == 1 else f"{stem}-{number}.ttt")
        try:
            with open(path, "xb") as file:
                file.write(str(record).encode(errors="replace"))
        except FileExistsError:
            continue
        break
    return path
