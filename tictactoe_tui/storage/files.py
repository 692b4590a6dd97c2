"""How files are read and written safely."""

import codecs
import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

SIZE_LIMIT = 1024 * 1024


class Unreadable(ValueError):
    """A file or a pasted text that cannot be used. The message is one line that says why."""


def cause(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


def read_bytes(source: str | Path | int) -> bytes:
    """The contents of a path or a file descriptor, up to the size limit."""
    try:
        with open(source, "rb", closefd=not isinstance(source, int)) as file:
            # Nearly every file fits the first read, which spares it a megabyte of buffer.
            data = file.read(4096)
            if len(data) == 4096:
                data += file.read(SIZE_LIMIT - 4095)
    except OSError as error:
        # Windows says "permission denied" of a folder.
        is_folder = not isinstance(source, int) and os.path.isdir(source)
        raise Unreadable("is a directory" if is_folder else cause(error)) from error
    require_small(len(data))
    return data


def require_small(size: int) -> None:
    if size > SIZE_LIMIT:
        raise Unreadable("it is larger than the limit of 1 MB")


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16, UTF-32 or Windows-1252, with or without a byte-order mark."""
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encoding = "utf-32"
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif data.count(0) * 4 > len(data):
        encoding = "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    else:
        data = data.removeprefix(codecs.BOM_UTF8)
        try:
            data.decode(encoding := "utf-8")
        except UnicodeDecodeError:
            encoding = "cp1252"
    text = data.decode(encoding, errors="replace")
    if "\0" in text:
        raise Unreadable("it is not a text file")
    return text


def write_atomically(path: Path, data: bytes, durable: bool = True) -> None:
    """Leave either the old contents or the new, whatever happens. Raises `OSError`."""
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
    """Whether this descriptor now holds the file's lock, which lasts until it is closed."""
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
    return True


def _lock(folder: Path) -> int:
    """A descriptor that holds the lock until it is closed, or the process dies."""
    if sys.platform == "win32":
        return os.open(folder / ".lock", os.O_CREAT | os.O_EXCL | os.O_TEMPORARY)
    import fcntl

    handle = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError:
        os.close(handle)
        raise
    return handle
