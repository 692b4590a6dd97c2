"""A folder of saved games: one record a file."""

from __future__ import annotations

import os
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from tictactoe_tui.records.reader import parse_record
from tictactoe_tui.records.record import Record
from tictactoe_tui.records.source import Unreadable, decode, read_bytes
from tictactoe_tui.text import cause

from .files import locked, write_atomically
from .listing import GameSummary, summarise

#: How many unfinished games are remembered, to spare the menu a look through the whole folder.
_RECENT_LIMIT = 30
#: The last line of a note that leaves no unfinished game out.
_NO_OTHERS = "(no others)"
#: A listing plays through this many of the newest games, and takes older ones at their word.
_CHECKED_LIMIT = 50
_BLOCK = 4096


class SaveFile:
    """One game's place on disk. It has no path until there is something to keep."""

    def __init__(
        self, games: SavedGames, path: Path | None = None, contents: bytes | None = None
    ) -> None:
        self.games, self.path, self._contents = games, path, contents

    def save(self, record: Record) -> None:
        """Raises `OSError`, and then the file is as it was."""
        contents = str(record).encode(errors="replace")
        match = record.match
        is_in_a_series = match.series.best_of and any(match.series.earlier)
        has_something = (
            match.game.line or match.result or is_in_a_series or record.members or self.path
        )
        if not has_something or contents == self._contents:
            return
        with locked(self.games.folder):
            path = self.path if self.path and self._is_untouched(self.path) else self._fresh_path()
            if path != self.path:
                self.games.require_room()
            others = [name for name in self.games.recent_names() if name != path.name]
            write_atomically(path, contents)
            self.path, self._contents = path, contents
            self.games.note_recent([path.name, *others] if record.is_resumable else others)

    def _is_untouched(self, path: Path) -> bool:
        """If another copy of the app has played on in this file, this one takes a new file."""
        try:
            return read_bytes(path) == self._contents
        except Unreadable:
            return False

    def _fresh_path(self) -> Path:
        return self.games.folder / f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(4).hex()}.ttt"


class SavedGames:
    """With `most_bytes`, no new game is saved once the folder holds that much."""

    def __init__(self, data_folder: Path, most_bytes: int | None = None) -> None:
        self._most_bytes = most_bytes
        self.folder, self._note = data_folder / "games", data_folder / "unfinished"

    def new_file(self) -> SaveFile:
        return SaveFile(self)

    def require_room(self) -> None:
        """Raises `OSError`."""
        if self._most_bytes is None:
            return
        # However small it is, a file takes a block.
        used = sum(max(path.stat().st_size, _BLOCK) for path in self.folder.iterdir())
        if used + _BLOCK > self._most_bytes:
            raise OSError("your folder is full, so delete a saved game")

    def keep_copy(self, name: str, record: Record) -> None:
        """Of a game that is hosted as `name`, unless it is hosted from here. Raises `OSError`."""
        if not (self.folder / f"{name}.ttt").exists():
            write_atomically(self.folder / f"{name}-copy.ttt", str(record).encode(errors="replace"))

    def open(self, path: Path) -> tuple[Record, SaveFile]:
        """Raises `Unreadable`."""
        contents = read_bytes(path)
        return parse_record(decode(contents)), SaveFile(self, path, contents)

    def delete(self, path: Path) -> None:
        """Raises `OSError`."""
        with locked(self.folder):
            others = [name for name in self.recent_names() if name != path.name]
            path.unlink(missing_ok=True)
            self.note_recent(others)

    def entries(self) -> list[GameSummary]:
        """Newest first. Raises `Unreadable` if the folder is."""
        return [summarise(*file, n < _CHECKED_LIMIT) for n, file in enumerate(self._newest_first())]

    def last_change(self) -> int:
        """A number that changes whenever a game is saved or deleted."""
        try:
            return self.folder.stat().st_mtime_ns
        except OSError:
            return 0

    def latest_unfinished(self, problems: list[str]) -> tuple[Record, SaveFile] | None:
        """The game to resume. Whatever cannot be read on the way is added to `problems`."""
        tried = set()
        try:
            for name in self._candidates():
                if name in tried or not (self.folder / name).is_file():
                    continue
                tried.add(name)
                try:
                    record, file = self.open(self.folder / name)
                except Unreadable as error:
                    problems.append(f"{name} cannot be opened: {error}")
                    continue
                if record.is_resumable:
                    return record, file
        except (Unreadable, OSError) as error:
            problems.append(f"the saved games cannot be listed: {error}")
        return None

    def _candidates(self) -> Iterator[str]:
        """Games played here come first, latest first, whatever the dates of the files say."""
        names = self.recent_names()
        yield from (name for name in names if name != _NO_OTHERS)
        if _NO_OTHERS in names:
            return
        found = []
        for file in self._newest_first():
            entry = summarise(*file)
            if entry.resumable or entry.problem:
                found.append(os.path.basename(entry.path))
                if len(found) > _RECENT_LIMIT:
                    break
        if self.last_change():
            self.note_recent([*found, _NO_OTHERS])
        yield from found

    def recent_names(self) -> list[str]:
        try:
            names = os.fsdecode(read_bytes(self._note)).splitlines()
            is_outdated = self._note.stat().st_mtime_ns < self.last_change()
        except (Unreadable, OSError):
            return []
        # Someone else has been in the folder, and may have added a game.
        return [name for name in names if name != _NO_OTHERS] if is_outdated else names

    def note_recent(self, names: list[str]) -> None:
        with suppress(OSError):
            note = os.fsencode("\n".join(names[:_RECENT_LIMIT]))
            write_atomically(self._note, note, durable=False)

    def _newest_first(self) -> list[tuple[float, str]]:
        files = []
        try:
            with os.scandir(self.folder) as folder:
                for file in folder:
                    with suppress(OSError):  # deleted by another copy since the scan began
                        if file.name.endswith(".ttt") and file.is_file():
                            files.append((file.stat().st_mtime, file.path))
        except (FileNotFoundError, NotADirectoryError):
            pass
        except OSError as error:
            raise Unreadable(cause(error)) from error
        return sorted(files, reverse=True)
