"""Writes a record where the user can find it."""

import os
from contextlib import suppress
from itertools import count
from pathlib import Path

from tictactoe_tui.records.record import Record


def free_path(stem: str) -> Path:
    """Name a new file in the working folder, or raise `OSError` if that folder is gone."""
    paths = (Path.cwd() / (f"{stem}-{n}.ttt" if n > 1 else f"{stem}.ttt") for n in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def write_new(record: Record, path: Path) -> None:
    """Write a file that does not exist yet, or raise `OSError` and leave none."""
    contents = record.encoded()
    handle = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0), 0o666)
    try:
        with open(handle, "wb") as file:
            file.write(contents)
            file.flush()
            # Some file systems report a full disk only now.
            os.fsync(handle)
    except OSError:
        with suppress(OSError):
            path.unlink()
        raise
