"""A saved game's id, which is part of its file's name. Copies of the file share it."""

import os
import re
import time
import zlib
from pathlib import Path

_GAME_ID = re.compile("[0-9]{8}-[0-9]{6}-[0-9a-f]{8}")


def new_game_id() -> str:
    return f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(4).hex()}"


def game_id(path: str | os.PathLike[str]) -> str:
    """Return the id in a file's name, or else the name's stem."""
    name = os.path.basename(path)
    return found[0] if (found := _GAME_ID.search(name)) else os.path.splitext(name)[0]


def next_in_series(path: Path) -> Path:
    """Name the next game after this one, so that every copy of the app takes the same file."""
    name = game_id(path)
    began = name.rpartition("-")[0] if _GAME_ID.fullmatch(name) else "00000000-000000"
    return path.with_name(f"{began}-{zlib.crc32(os.fsencode(name)):08x}.ttt")
