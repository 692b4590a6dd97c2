"""Writes files safely, and locks them."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path

from tictactoe_tui.records.record import Record

if sys.platform != "win32":
    import fcntl


def write_atomically(path: Path, data: bytes, durable: bool = True) -> None:
    """Replace the whole file, or raise `OSError` and leave it as it was."""
    path.parent.mkdir(parents=True, exist_ok=True)
    # A settings file may be a link into someone's dotfiles, and should stay one.
    path = Path(os.path.realpath(path))
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with open(draft, "wb") as file:
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        os.replace(draft, path)
    except OSError:
        with suppress(OSError):
            draft.unlink()
        raise


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other copies of the game out between a read and the write that depends on it."""
    folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as held:
        # Waiting is bounded: the holder may be suspended, and some file systems have no locks.
        for _ in range(200):
            try:
                held.callback(os.close, _lock(folder))
            except (BlockingIOError, FileExistsError):
                time.sleep(0.005)
                continue
            except OSError:
                pass
            break
        yield


def try_to_lock(handle: int) -> bool:
    """Tell whether this descriptor now holds the file's lock, which lasts until it is closed."""
    if sys.platform != "win32":
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
    return True


def _lock(folder: Path) -> int:
    """Return a descriptor that holds the lock until it is closed, or the process dies."""
    if sys.platform == "win32":
        handle = os.open(folder / ".lock", os.O_CREAT | os.O_EXCL | os.O_TEMPORARY)
    else:
        handle = os.open(folder, os.O_RDONLY)
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError:
            os.close(handle)
            raise
    return handle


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
