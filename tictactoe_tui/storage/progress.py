"""How far each lesson has been taken, and which puzzles are solved."""

from pathlib import Path
from typing import Any

from . import json_file
from .files import Unreadable, cause


class Progress:
    """Keeps count for this run even when the file cannot be written. `notice` says what failed."""

    def __init__(self, path: Path) -> None:
        self._path, self.notice = path, ""
        self._values: json_file.Values = {}
        try:
            self._values = json_file.load(path)
        except Unreadable as error:
            self.notice = f"Progress cannot be read. progress.json: {error}."

    def done(self, kind: str, variant: str) -> set[str]:
        """The names of the "lessons" steps or the "puzzles" that are behind the player."""
        return _names(self._values.get(f"{variant} {kind}"))

    def add(self, kind: str, variant: str, name: str) -> None:
        key, names = f"{variant} {kind}", self.done(kind, variant) | {name}
        self._values[key] = sorted(names)
        try:
            json_file.update(
                self._path, lambda stored: {key: sorted(names | _names(stored.get(key)))}
            )
        except OSError as error:
            self.notice = f"Progress holds for this run only: {cause(error)}."

    def take_notice(self) -> str:
        notice, self.notice = self.notice, ""
        return notice


def _names(stored: Any) -> set[str]:
    return {name for name in stored if isinstance(name, str)} if isinstance(stored, list) else set()
