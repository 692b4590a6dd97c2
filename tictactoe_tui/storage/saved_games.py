"""Keeps saved games in a folder, one record to a file."""

from __future__ import annotations

import os
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from tictactoe_tui.match import Termination
from tictactoe_tui.records.reader import parse_record, read_record
from tictactoe_tui.records.record import Record
from tictactoe_tui.records.source import Unreadable, decode, read_bytes
from tictactoe_tui.text import cause

from .files import locked, write_atomically
from .game_ids import for_another_window, game_id, new_game_id, next_in_series
from .listing import GameSummary, compare_copies, counted_once, summarise
from .results import Owner, OwnGame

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


def _awaiting_mark(path: Path) -> Path:
    """This empty file stands beside a game of a series until the next one is saved.

    Without it, a next game that the player has deleted would look like one that is yet to start.
    """
    return path.with_name(f".{path.stem}.awaits-next")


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
            if record.awaits_next_game:
                _awaiting_mark(path).touch()
            write_atomically(path, contents)
            self.path, self._record, self._contents = path, record, contents
            for game in (self._previous, None if record.awaits_next_game else path):
                if game:
                    _awaiting_mark(game).unlink(missing_ok=True)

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
        self.folder = data_folder / "games"
        #: Each even game needs the player's rating, and so the list, which must then be quick.
        self._summaries: dict[tuple[str, bool], GameSummary] = {}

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
        file = SaveFile(self, path)
        file._contents = read_bytes(path)
        file._record = parse_record(decode(file._contents))
        return file._record, file

    def delete(self, path: Path) -> None:
        """Delete a game with any copies that add nothing to it, or raise `OSError`."""
        with locked(self.folder):
            copies = [copy for copy, game in self._redundant_copies(path).items() if game == path]
            for file in (*copies, path, _awaiting_mark(path)):
                file.unlink(missing_ok=True)

    def entries(self) -> list[GameSummary]:
        """List the games, newest first, or raise `Unreadable` if the folder cannot be read."""
        files = enumerate(self._newest_first())
        return counted_once([self._summary(*file, n < _CHECKED_LIMIT) for n, file in files])

    def _summary(self, modified: float, path: str, check_moves: bool = False) -> GameSummary:
        entry = self._summaries.get((path, check_moves))
        if not entry or entry.modified != modified:
            entry = summarise(modified, path, check_moves)
            if modified < time.time() - _SETTLED_SECONDS and not entry.problem:
                self._summaries[path, check_moves] = entry
        return entry

    def own_games(self) -> list[OwnGame]:
        """List the finished games that count as the player's, or raise `Unreadable`."""
        return self.owner.games_in(self.entries())

    def latest(self) -> GameSummary | None:
        with suppress(Unreadable):
            return next((self._summary(*file) for file in self._newest_first()), None)
        return None

    def own_game(self, name: str) -> OwnGame | None:
        """Find the game with this id, if it is finished and counts as the player's."""
        with suppress(OSError):
            files = self._files_of(self.folder / f"{name}.ttt")
            entries = [self._summary(file.stat().st_mtime, str(file)) for file in files]
            return next(iter(self.owner.games_in(counted_once(entries))), None)
        return None

    def last_change(self) -> int:
        """Return a number that changes whenever a game is saved or deleted."""
        try:
            return self.folder.stat().st_mtime_ns
        except OSError:
            return 0

    def latest_unfinished(self, problems: list[str]) -> tuple[Record, SaveFile] | None:
        """Find the game to resume. Whatever cannot be read on the way is added to `problems`."""
        try:
            self._migrate_the_index()
            for path in self._candidates():
                try:
                    record, file = self.open(self._redundant_copies(path).get(path, path))
                except Unreadable as error:
                    problems.append(f"{path.name} cannot be opened: {error}")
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
        if len(files := self._files_of(path)) < 2:
            return {}
        main, redundant, _ = compare_copies([*map(str, files)])
        return {Path(copy): Path(main) for copy in redundant}

    def _candidates(self) -> Iterator[Path]:
        """Yield each game whose tags do not show it to be over, the last played first."""
        # A file that is dated in the future must not hide the game that was just played.
        soon = time.time() + _SETTLED_SECONDS
        for modified, path in sorted(self._newest_first(), key=lambda file: file[0] > soon):
            entry = self._summary(modified, path)
            awaits = entry.series.best_of and _awaiting_mark(Path(path)).exists()
            if entry.resumable or entry.problem or awaits:
                yield Path(path)

    def _migrate_the_index(self) -> None:
        """Up to version 1.4, only a file of names knew which series awaited their next game."""
        index = self.folder.with_name("unfinished")
        with suppress(Unreadable, OSError):
            for name in os.fsdecode(read_bytes(index)).splitlines():
                with suppress(Unreadable, ValueError):
                    if read_record(path := self.folder / Path(name).name).awaits_next_game:
                        _awaiting_mark(path).touch()
            index.unlink()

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
