"""Keeps saved games in a folder, one record to a file.

The menu imports this module, so the record reader is imported only once there is a file to read.
"""

from __future__ import annotations

import os
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from tictactoe_tui.records.source import Unreadable, decode, read_bytes
from tictactoe_tui.text import cause

from .files import locked, write_atomically
from .game_ids import for_another_window, game_id, new_game_id, next_in_series
from .results import Owner, OwnGame

if TYPE_CHECKING:
    from tictactoe_tui.records.record import Record

    from .listing import GameSummary

#: The index names this many unfinished games, which spares the menu reading the whole folder.
_RECENT_LIMIT = 30
#: This is the last line of an index that leaves no unfinished game out.
_NO_OTHERS = "(no others)"
#: A listing plays through this many of the newest games, and trusts the tags of older ones.
_CHECKED_LIMIT = 50
#: A file this many seconds old cannot change again without its date changing.
_SETTLED_SECONDS = 3
_BLOCK = 4096
_COPY = "-copy.ttt"
#: These tags may differ between two windows in which nobody has played on.
_VOLATILE_TAGS = rb"(?m)^\[(?:TimeLeft|Unaided|Owner) .*\n"


def require_room(folder: Path, most_bytes: int | None, more: int) -> None:
    """Raise `OSError` if `more` bytes would take `folder` past `most_bytes`. Copies are free."""
    if most_bytes is None or more <= 0:
        return
    # However small it is, a file takes a block.
    own = (path for path in folder.iterdir() if not path.name.endswith(_COPY))
    if sum(max(path.stat().st_size, _BLOCK) for path in own) + more > most_bytes:
        raise OSError("your folder is full, so delete something from Saved games")


class SaveFile:
    """A save file is one game's place on disk. It has no path until there is something to keep."""

    def __init__(self, games: SavedGames, path: Path | None = None) -> None:
        self.games, self.path, self._is_new = games, path, path is None
        #: These hold the game as it was last read or written.
        self._contents = b""
        self._record: Record | None = None
        #: In a series, this is the file of the game before.
        self._previous: Path | None = None
        #: Whether another copy of the app has given help with this game, which then stays unrated.
        self._was_aided_elsewhere = False

    def save(self, record: Record) -> None:
        """Write `record`, or raise `OSError` and leave the file as it was."""
        record = self.games.owner.signed(record) if self._is_new else record
        contents, match = record.encoded(), record.match
        is_in_a_series = match.series.best_of and any(match.series.earlier)
        has_something = (
            match.game.line or match.result or is_in_a_series or record.members or self.path
        )
        if not has_something or (self.path and contents == self._contents):
            return
        with locked(self.games.folder):
            path = self.path or (self._previous and next_in_series(self._previous))
            if not (path and self._is_untouched(path)):
                if self._record and _play_in(record) == _play_in(self._record):
                    # Nobody has played here, and the game has gone on elsewhere.
                    if path and self._record.is_unaided and not record.is_unaided:
                        self._pass_on_the_help(path)
                    return
                new = self.games.folder / f"{new_game_id()}.ttt"
                path = for_another_window(path) if path else new
            if self._was_aided_elsewhere:
                contents = record.aided().encoded()
            if path != self.path:
                require_room(self.games.folder, self.games.most_bytes, _BLOCK)
            replaced = (path.name, self._previous and self._previous.name)
            others = [name for name in self.games.recent_names() if name not in replaced]
            write_atomically(path, contents)
            self.path, self._record, self._contents = path, record, contents
            goes_on = record.is_resumable or record.awaits_next_game
            self.games.write_index([path.name, *others] if goes_on else others)

    def after(self, last: Record, new: Record) -> SaveFile:
        """Return the file for `new`, the game that follows `last`, which this file holds."""
        if not (last.game.line or last.match.result):
            return self  # Nothing was played, so there is nothing to keep beside it.
        file = SaveFile(self.games)
        if self.path and last.awaits_next_game:
            file._record, file._contents = new, new.encoded()
            # If the result was never saved, the series has not really reached its next game.
            if self._record and self._record.awaits_next_game:
                file._previous = self.path
        return file

    def _pass_on_the_help(self, path: Path) -> None:
        with suppress(Unreadable):
            if (theirs := self.games.open(path)[0]).match.mover:
                write_atomically(path, theirs.aided().encoded())

    def _is_untouched(self, path: Path) -> bool:
        """Tell whether no other window has played on in that file, and note any help there."""
        from tictactoe_tui.records.reader import parse_record

        if not (self.path or path.exists()):
            return True
        try:
            if (on_disk := read_bytes(path)) != self._contents:
                self._was_aided_elsewhere |= not parse_record(decode(on_disk)).is_unaided
        except Unreadable:
            return False
        theirs, ours = (re.sub(_VOLATILE_TAGS, b"", data) for data in (on_disk, self._contents))
        return theirs == ours


def _play_in(record: Record) -> object:
    """Return all that players have done in a game, which leaves out a local clock running down."""
    from tictactoe_tui.match import Termination

    result = record.match.decided
    if result and result.termination is Termination.TIME and not record.members:
        result = None
    return record.game, result, record.match.stopped


class SavedGames:
    """This is the folder of games. Once it holds `most_bytes`, no new game is saved."""

    def __init__(
        self, data_folder: Path, most_bytes: int | None = None, owner: Owner | None = None
    ) -> None:
        self.most_bytes, self.owner = most_bytes, owner or Owner()
        self.folder, self._index = data_folder / "games", data_folder / "unfinished"
        #: Each even game needs the player's rating, and so the list, which must then be quick.
        self._summaries: dict[tuple[float, str, bool], GameSummary] = {}

    def new_file(self) -> SaveFile:
        return SaveFile(self)

    def keep_copy(self, name: str, record: Record, played_at: float | None = None) -> None:
        """Save a guest's copy of the game `name`, unless it is hosted here, or raise `OSError`."""
        if not (self.folder / f"{name}.ttt").exists():
            path = self.folder / f"{name}{_COPY}"
            write_atomically(path, self.owner.signed(record).encoded())
            if played_at:
                os.utime(path, (played_at, played_at))

    def open(self, path: Path) -> tuple[Record, SaveFile]:
        """Read a game to look at or to play on, or raise `Unreadable`."""
        from tictactoe_tui.records.reader import parse_record

        file = SaveFile(self, path)
        file._contents = read_bytes(path)
        file._record = parse_record(decode(file._contents))
        return file._record, file

    def delete(self, path: Path) -> None:
        """Delete a game with any copies that add nothing to it, or raise `OSError`."""
        with locked(self.folder):
            copies = [copy for copy, game in self._redundant_copies(path).items() if game == path]
            others = [name for name in self.recent_names() if name != path.name]
            for file in (*copies, path):
                file.unlink(missing_ok=True)
            self.write_index(others)

    def entries(self) -> list[GameSummary]:
        """List the games, newest first, or raise `Unreadable` if the folder cannot be read."""
        from .listing import counted_once, summarise

        settled = time.time() - _SETTLED_SECONDS
        files = ((*file, n < _CHECKED_LIMIT) for n, file in enumerate(self._newest_first()))
        found = {file: self._summaries.get(file) or summarise(*file) for file in files}
        self._summaries = {f: s for f, s in found.items() if s.modified < settled and not s.problem}
        return counted_once([*found.values()])

    def own_games(self) -> list[OwnGame]:
        """List the finished games that count as the player's, or raise `Unreadable`."""
        return self.owner.games_in(self.entries())

    def last_change(self) -> int:
        """Return a number that changes whenever a game is saved or deleted."""
        try:
            return self.folder.stat().st_mtime_ns
        except OSError:
            return 0

    def latest_unfinished(self, problems: list[str]) -> tuple[Record, SaveFile] | None:
        """Find the game to resume. Whatever cannot be read on the way is added to `problems`."""
        tried = set()
        try:
            for name in self._candidates():
                if name in tried or not os.path.isfile(path := self.folder / name):
                    continue
                tried.add(name)
                try:
                    record, file = self.open(self._redundant_copies(path).get(path, path))
                except Unreadable as error:
                    problems.append(f"{name} cannot be opened: {error}")
                    continue
                if record.is_resumable:
                    return record, file
                if record.awaits_next_game and not self._files_of(next_in_series(path)):
                    return (new := record.next_game()), file.after(record, new)
        except (Unreadable, OSError) as error:
            problems.append(f"the saved games cannot be listed: {error}")
        return None

    def _files_of(self, path: Path) -> list[Path]:
        """Return every file that has the same game id as `path`."""
        wanted = game_id(path)
        names = (name for name in os.listdir(self.folder) if wanted in name)
        return [self.folder / n for n in names if n.endswith(".ttt") and game_id(n) == wanted]

    def _redundant_copies(self, path: Path) -> dict[Path, Path]:
        """Map each file of this game that adds nothing to the file that stands for it."""
        from .listing import compare_copies

        if len(files := self._files_of(path)) < 2:
            return {}
        main, redundant, _ = compare_copies([*map(str, files)])
        return {Path(copy): Path(main) for copy in redundant}

    def _candidates(self) -> Iterator[str]:
        """Yield the games in the index first, whatever the dates of the files say."""
        names = self.recent_names()
        yield from (name for name in names if name != _NO_OTHERS)
        if _NO_OTHERS in names:
            return
        found = []
        for file in self._newest_first():
            from .listing import summarise

            entry = summarise(*file)
            if entry.resumable or entry.problem:
                found.append(os.path.basename(entry.path))
                if len(found) > _RECENT_LIMIT:
                    break
        if self.last_change():
            self.write_index([*found, _NO_OTHERS])
        yield from found

    def recent_names(self) -> list[str]:
        """Read the index. It ends in `_NO_OTHERS` only if it can be trusted to be complete."""
        try:
            lines = os.fsdecode(read_bytes(self._index)).splitlines()
            # If the folder changed later, someone else may have added a game.
            is_current = self._index.stat().st_mtime_ns >= self.last_change()
        except (ValueError, OSError):
            return []
        names = [line for line in lines if re.fullmatch(r"[^/\0]{0,251}\.ttt", line)]
        return lines if is_current and lines == [*names, _NO_OTHERS] else names

    def write_index(self, names: list[str]) -> None:
        with suppress(OSError):
            index = os.fsencode("\n".join(names[:_RECENT_LIMIT]))
            write_atomically(self._index, index, durable=False)

    def _newest_first(self) -> list[tuple[float, str]]:
        files = []
        try:
            with os.scandir(self.folder) as folder:
                for file in folder:
                    # Another copy of the app may have deleted it since the scan began.
                    with suppress(OSError):
                        if file.name.endswith(".ttt") and file.is_file():
                            files.append((file.stat().st_mtime, file.path))
        except (FileNotFoundError, NotADirectoryError):
            pass
        except OSError as error:
            raise Unreadable(cause(error)) from error
        return sorted(files, reverse=True)
