"""A saved game's id, which is part of its file's name. Copies of the file share it."""

import os
import re
import time
import zlib
from pathlib import Path

_GAME_ID = re.compile("[0-9]{8}-[0-9]{6}-[0-9a-f]{8}")
_WINDOW = re.compile("-window-[0-9a-f]{8}$")


def new_game_id() -> str:
    return f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(4).hex()}"


def game_id(path: str | os.PathLike[str]) -> str:
    """Return the id in a file's name, or else the name's stem."""
    name = os.path.basename(path)
    found = _GAME_ID.search(name)
    return found[0] if found else _WINDOW.sub("", os.path.splitext(name)[0])


def time_in(name: str) -> str:
    """Return the time in a game's id, which every game of a series shares."""
    return name.rpartition("-")[0] if _GAME_ID.fullmatch(name) else "00000000-000000"


def next_id(name: str) -> str:
    """Return the id of a series' next game, so that every window takes the same file for it."""
    return f"{time_in(name)}-{zlib.crc32(os.fsencode(name)):08x}"


def next_in_series(path: Path) -> Path:
    return path.with_name(f"{next_id(game_id(path))}.ttt")


def for_another_window(path: Path) -> Path:
    """Name a second file for the same game."""
    return path.with_name(f"{game_id(path)}-window-{os.urandom(4).hex()}.ttt")
