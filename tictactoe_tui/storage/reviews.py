"""Finished reviews, kept so that they open again at once. Any of them is safe to delete."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from tictactoe_tui.records.source import Unreadable

from . import json_file
from .files import write_atomically


class KeptReviews:
    """Only the latest `most` are kept."""

    def __init__(self, folder: Path, most: int) -> None:
        self._folder, self._most = folder, most

    def load(self, name: str) -> Any:
        """What was stored, or None."""
        try:
            return json_file.load(self._folder / f"{name}.json").get("moves")
        except Unreadable:
            return None

    def store(self, name: str, moves: object) -> None:
        """A review that cannot be kept is simply made again."""
        with suppress(OSError):
            data = json_file.encoded({"moves": moves}, indent=None)
            write_atomically(self._folder / f"{name}.json", data, durable=False)
            for path in sorted(self._folder.iterdir(), key=os.path.getmtime)[: -self._most]:
                path.unlink()
