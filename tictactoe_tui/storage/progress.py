"""Keeps how far each lesson has been taken, and which puzzles are solved."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date
from pathlib import Path
from typing import Any

from tictactoe_tui.records.source import Unreadable
from tictactoe_tui.text import cause

from . import json_file

_LONGEST_HISTORY = 500


class Progress:
    """Every answer follows the file, which another window may have changed.

    A change holds for this run even if it cannot be written. `notice` says what failed.
    """

    def __init__(self, path: Path) -> None:
        self._path, self.notice = path, ""
        #: The notice that a damaged file was set aside, which is told again on leaving.
        self.set_aside = ""
        self._unstored: list[json_file.Change] = []
        self._stored: json_file.Values = {}
        self._version: tuple[int, ...] = ()
        self._is_gathering = False
        self._read()

    def _read(self) -> None:
        with suppress(OSError):
            file = self._path.stat()
            if (version := (file.st_ino, file.st_mtime_ns, file.st_size)) != self._version:
                self._version = version
                try:
                    self._stored = json_file.load(self._path)
                except Unreadable as error:
                    self.notice = f"Progress cannot be read. progress.json: {error}."

    def _with_unstored(self, values: json_file.Values) -> json_file.Values:
        for change in self._unstored:
            values = values | change(values)
        return values

    @property
    def _values(self) -> json_file.Values:
        self._read()
        return self._with_unstored(self._stored)

    def done(self, kind: str, variant: str) -> set[str]:
        """Return the names of the finished steps or puzzles. `kind` is "lessons" or "puzzles"."""
        return _names(self._values.get(f"{variant} {kind}"))

    def add_today(self, kind: str, variant: str) -> None:
        """Note that something of this kind was practised today."""
        with self.together():
            self.note_practice()
            if not self.has_today(kind, variant):
                self.log(kind, variant, date.today().isoformat())

    def has_today(self, kind: str, variant: str) -> bool:
        return date.today().isoformat() in self.logged(kind, variant)[-1:]

    def add(self, kind: str, variant: str, name: str) -> None:
        key = f"{variant} {kind}"
        self._store(lambda stored: {key: sorted({name} | _names(stored.get(key)))})

    def discard(self, kind: str, variant: str, name: str) -> None:
        key = f"{variant} {kind}"
        if name in self.done(kind, variant):
            self._store(lambda stored: {key: sorted(_names(stored.get(key)) - {name})})

    def history(self, kind: str, variant: str) -> list[tuple[str, float]]:
        """Return each figure that was noted, after its day in ISO form, oldest first."""
        return _points(self._values.get(f"{variant} {kind}"))

    def note(self, kind: str, variant: str, figure: float) -> None:
        """Add today's `figure` to a history, such as that of "puzzle rating" or "accuracy"."""
        key, point = f"{variant} {kind}", (date.today().isoformat(), round(figure, 1))
        self._store(lambda stored: {key: [*_points(stored.get(key)), point][-_LONGEST_HISTORY:]})

    def logged(self, kind: str, variant: str) -> list[str]:
        """Return the entries of a log, oldest first."""
        return _texts(self._values.get(f"{variant} {kind}"))

    def log(self, kind: str, variant: str, entry: str) -> None:
        key = f"{variant} {kind}"
        self._store(lambda stored: {key: [*_texts(stored.get(key)), entry][-_LONGEST_HISTORY:]})

    def note_practice(self) -> None:
        """Count today as a day of practice. It writes once a day."""
        if (today := date.today().isoformat()) not in self.days:
            self._store(lambda stored: {"days": sorted({today} | _names(stored.get("days")))})

    @contextmanager
    def together(self) -> Iterator[None]:
        """Store the changes that are made within in one write, so that all hold or none."""
        was_gathering, self._is_gathering = self._is_gathering, True
        try:
            yield
        finally:
            self._is_gathering = was_gathering
        self._write()

    def _store(self, change: json_file.Change) -> None:
        self._unstored.append(change)
        self._write()

    def _write(self) -> None:
        if self._is_gathering or not self._unstored:
            return
        try:
            if notice := json_file.update(self._path, self._with_unstored):
                self.notice = self.set_aside = notice
        except OSError as error:
            self.notice = f"Progress holds for this run only: {cause(error)}."
        else:
            self._unstored, self._version = [], ()

    @property
    def days(self) -> set[str]:
        """Return the days that had a move, a lesson, a puzzle or a review that was opened."""
        return _names(self._values.get("days"))

    def take_notice(self) -> str:
        notice, self.notice = self.notice, ""
        return notice


def _points(stored: Any) -> list[tuple[str, float]]:
    points = (
        p for p in (stored if isinstance(stored, list) else ()) if isinstance(p, (list, tuple))
    )
    return [
        (point[0], point[1])
        for point in points
        if [*map(type, point)] in ([str, int], [str, float]) and abs(point[1]) < 1e6
    ]


def _texts(stored: Any) -> list[str]:
    return [text for text in stored if isinstance(text, str)] if isinstance(stored, list) else []


def _names(stored: Any) -> set[str]:
    return {*_texts(stored)}
