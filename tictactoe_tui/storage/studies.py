"""A folder of studies: what a player has added on the analysis board, one record a file.

A study of a saved game has that game's id as its name. A study of any other record is named after
the record's text, so that it is found again wherever the record comes from.
"""

from __future__ import annotations

import hashlib
import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from tictactoe_tui.records.reader import parse_record
from tictactoe_tui.records.record import Record
from tictactoe_tui.records.source import Unreadable, decode, read_bytes
from tictactoe_tui.records.tags import FORMAT

from .files import locked, write_atomically
from .game_ids import game_id, new_game_id
from .listing import GameSummary, summarise
from .saved_games import require_room


class StudyFile:
    """One study's place on disk. `record` is what was there when it was opened."""

    def __init__(self, studies: Studies, path: Path, is_of_a_text: bool = False) -> None:
        self.studies, self.path = studies, path
        #: Whether it is named after a record's text, and not after a game that may go on.
        self.is_of_a_text = is_of_a_text
        self.record: Record | None = None
        #: Why what is on disk cannot be opened, if it cannot. It is then left alone.
        self.problem = ""
        #: Whether it had to take a new file, by which its game will not find it.
        self.has_moved = False
        self._contents: bytes | None = None
        try:
            if contents := self._on_disk():
                self.record, self._contents = parse_record(decode(contents)), contents
        except Unreadable as error:
            self.problem = str(error)

    @property
    def is_saved(self) -> bool:
        return self._contents is not None

    def leave_alone(self, problem: str) -> None:
        """Make no use of what is on disk. Anything saved from now on takes a new file."""
        self.record, self._contents, self.problem = None, None, problem

    def save(self, record: Record) -> None:
        """Write `record`. Raises `OSError`, and then the file is as it was."""
        contents, folder = record.encoded(), self.studies.folder
        with locked(folder):
            # Whatever another copy of the app has put here is kept, so this takes a new file.
            path = self.path if self._is_untouched() else folder / f"{new_game_id()}.ttt"
            require_room(folder, self.studies.most_bytes, len(contents) - len(self._contents or ""))
            write_atomically(path, contents)
        self.has_moved |= path != self.path
        self.path, self._contents = path, contents

    def delete(self) -> None:
        """Remove what was saved here. Raises `OSError`."""
        if self.is_saved and self._is_untouched():
            self.path.unlink()
        self._contents = None

    def _on_disk(self) -> bytes | None:
        return read_bytes(self.path) if os.path.exists(self.path) else None

    def _is_untouched(self) -> bool:
        with suppress(Unreadable):
            return self._on_disk() in (None, self._contents)
        return False


class Studies:
    """The folder of studies. Once it holds `most_bytes`, nothing more is saved."""

    def __init__(self, data_folder: Path, most_bytes: int | None = None) -> None:
        self.folder, self.most_bytes = data_folder / "studies", most_bytes

    def new_file(self) -> StudyFile:
        return self.named(new_game_id())

    def named(self, name: str) -> StudyFile:
        return StudyFile(self, self.folder / f"{name}.ttt")

    def exists(self, name: str) -> bool:
        return os.path.exists(self.folder / f"{name}.ttt")

    def of_path(self, path: Path) -> StudyFile | None:
        """The study of the saved game at `path`, or None if that is some other file."""
        is_saved_game = path.resolve().parent == self.folder.with_name("games").resolve()
        return self.named(game_id(path)) if is_saved_game else None

    def of_record(self, record: Record) -> StudyFile:
        """The study of a record that has no id, such as one that was pasted."""
        # It is named by a hash of the text, which up to version 1.4 might give an older format.
        texts = (str(record).replace(f'"{FORMAT}"', f'"{n}"', 1) for n in range(FORMAT, 0, -1))
        names = (hashlib.sha256(text.encode(errors="replace")).hexdigest()[:24] for text in texts)
        paths = [self.folder / f"{name}.ttt" for name in names]
        return StudyFile(self, next(filter(os.path.exists, paths), paths[0]), is_of_a_text=True)

    def summaries(self, games: Iterable[GameSummary]) -> list[GameSummary]:
        """List the studies that none of `games` leads to, in no order."""
        paths = {path.stem: path for path in self.folder.glob("*.ttt")}
        for game in games if paths else ():
            paths.pop(game_id(game.path), None)
        found = []
        for path in paths.values():
            # Another copy of the app may delete one meanwhile.
            with suppress(OSError):
                found.append(replace(summarise(path.stat().st_mtime, str(path)), is_study=True))
        return found

    def last_change(self) -> int:
        """Return a number that changes whenever a study is saved or deleted."""
        with suppress(OSError):
            return self.folder.stat().st_mtime_ns
        return 0
