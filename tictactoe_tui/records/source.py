"""Gets the text of a file or a paste, and enforces the size limit."""

import codecs
import os
from pathlib import Path

from tictactoe_tui.text import cause

SIZE_LIMIT = 1024 * 1024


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
