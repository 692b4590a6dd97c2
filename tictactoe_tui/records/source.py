"""Gets the text of a file or a paste, and enforces the size limit."""

import logging
import os
from pathlib import Path

from tictactoe_tui.text import cause

SIZE_LIMIT = 1024 * 1024
# It would warn on stderr, where the screen is drawn, of a file that is merely empty.
logging.getLogger("bs4").addHandler(logging.NullHandler())


class Unreadable(ValueError):
    """A file or a pasted text cannot be used. The message is one line that says why."""


def read_bytes(source: str | Path | int) -> bytes:
    """Read a path or a file descriptor, or raise `Unreadable` if it fails or is too large."""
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


def within_limit(data: bytes) -> bytes:
    """Return `data` for writing, or raise `OSError` if it is too large to be read again."""
    if len(data) > SIZE_LIMIT:
        raise OSError("it would be too large to open again")
    return data


def decode(data: bytes) -> str:
    """Text from UTF-8 or Windows-1252, or from UTF-16 or UTF-32 with a byte-order mark."""
    # At the top, this import would add a fifth to the start of every command.
    from bs4.dammit import UnicodeDammit

    text = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
    if "\0" in text:
        raise Unreadable(
            "it is not a text file, or is UTF-16 that is cut off or has no byte-order mark"
        )
    return text
