"""Reads and updates a small JSON object on disk, such as the settings or the progress."""

import json
import os
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Any

from tictactoe_tui.records.source import Unreadable, decode, read_bytes, within_limit

from .files import locked, write_atomically

FORMAT = 1
Values = dict[str, Any]
#: A change takes the stored values, and returns the keys to replace.
Change = Callable[[Values], Values]


class TooNew(Unreadable):
    pass


def load(path: Path) -> Values:
    """Return the stored object, which is empty if there is no file, or raise `Unreadable`."""
    if not os.path.exists(path):
        return {}
    text = decode(read_bytes(path))
    try:
        values = json.loads(text)
    except json.JSONDecodeError as error:
        raise Unreadable(f"line {error.lineno} is not valid JSON") from error
    except (RecursionError, ValueError) as error:
        raise Unreadable("it is not valid JSON") from error
    if not isinstance(values, dict):
        raise Unreadable("it is not a JSON object")
    version = values.get("format", FORMAT)
    if isinstance(version, int) and version > FORMAT:
        raise TooNew(f"format {version} is newer than this version reads")
    return values


def update(path: Path, changes: Change) -> str:
    """Change some keys and keep the rest as they now are on disk, or raise `OSError`.

    A broken file is set aside, and the notice that is returned says so. A file from a later
    version is left alone.
    """
    notice = ""
    with locked(path.parent):
        try:
            values = load(path)
        except TooNew as error:
            raise OSError(str(error)) from error
        except Unreadable as error:
            names = (path.with_name(f"{path.name}{f'.{n}' if n else ''}.broken") for n in count())
            aside = path.replace(next(name for name in names if not name.exists()))
            values, notice = {}, f"{path.name} is damaged ({error}), and is kept as {aside.name}."
        write_atomically(path, within_limit(encoded(values | changes(values))))
    return notice


def encoded(values: Values, indent: int | None = 2) -> bytes:
    text = json.dumps({"format": FORMAT} | values, indent=indent, ensure_ascii=False) + "\n"
    return text.encode(errors="replace")
