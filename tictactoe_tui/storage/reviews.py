"""Keeps finished reviews, so that they open again at once. Any of them is safe to delete."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from tictactoe_tui.records.source import Unreadable

from . import json_file
from .files import write_atomically


class KeptReviews:
    """This cache holds the latest `most` reviews."""

    def __init__(self, folder: Path, most: int) -> None:
        self._folder, self._most = folder, most

    def load(self, name: str) -> Any:
        """Return the review that was stored as `name`, or None."""
        try:
            return json_file.load(self._folder / f"{name}.json").get("moves")
        except Unreadable:
            return None

    def store(self, name: str, moves: object) -> None:
        """Store a review if possible. One that cannot be kept is simply made again."""
        with suppress(OSError):
            data = json_file.encoded({"moves": moves}, indent=None)
            write_atomically(self._folder / f"{name}.json", data, durable=False)
            for path in sorted(self._folder.iterdir(), key=os.path.getmtime)[: -self._most]:
                path.unlink()
