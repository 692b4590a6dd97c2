"""The folder of saved games: one record a file."""

from __future__ import annotations

import os
import re
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from tictactoe_tui.games import Player
from tictactoe_tui.games.variants import VARIANTS

from .files import Unreadable, cause, data_folder, decode, locked, read_bytes, write_atomically
from .reader import parse_record
from .record import Record, Score, name_in, result_of, unescaped

#: How many unfinished games the menu remembers without a look through the whole folder.
_RECENT_LIMIT = 30
#: A listing plays through this many of the newest games, and takes older ones at their word.
_CHECKED_LIMIT = 50
_AS_WRITTEN = re.compile(
    rf'\[Format "1"\]\n\[Variant "({"|".join(VARIANTS)})"\]\n(?:\[Tiebreak "\w+"\]\n)?'
    r'(?:\[Date ".*"\]\n)?\[X "(.*)"\]\n\[O "(.*)"\]\n(?:\[Score ".*"\]\n)?(\[Stopped ".*"\]\n)?'
    r'\[Result "(X|O|draw|\*)"\]\n(?:\[Undone ".*"\]\n)?\n[0-9@. \n-]+'
)


def games_folder() -> Path:
    return data_folder() / "games"


class SaveFile:
    """One game's place on disk. It has no path until the game has a move."""

    def __init__(self, path: Path | None = None, contents: bytes | None = None) -> None:
        self.path = path
        self._contents = contents

    def save(self, record: Record) -> None:
        """Raises `OSError`, and then the file is as it was."""
        contents = str(record).encode(errors="replace")
        if not record.game.line or contents == self._contents:
            return
        with locked(games_folder()):
            path = self.path if self.path and self._is_untouched(self.path) else _fresh_path()
            write_atomically(path, contents)
            self.path, self._contents = path, contents
            others = [name for name in _recent_names() if name != path.name]
            _note_recent([path.name] * record.resumable + others)

    def _is_untouched(self, path: Path) -> bool:
        """If another copy of the app has played on in this file, this one takes a new file."""
        try:
            return read_bytes(path) == self._contents
        except Unreadable:
            return False


def open_game(path: Path) -> tuple[Record, SaveFile]:
    """Raises `Unreadable`."""
    contents = read_bytes(path)
    return parse_record(decode(contents)), SaveFile(path, contents)


def _fresh_path() -> Path:
    return games_folder() / f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(4).hex()}.ttt"


def _recent_names() -> list[str]:
    try:
        return os.fsdecode(read_bytes(data_folder() / "unfinished")).splitlines()
    except Unreadable:
        pass
    # The note is only a short cut. Without it, names sort by the time that a game began.
    try:
        names = [name for name in os.listdir(games_folder()) if name.endswith(".ttt")]
    except OSError:
        return []
    return sorted(names, reverse=True)[:_RECENT_LIMIT]


def _note_recent(names: list[str]) -> None:
    with suppress(OSError):
        note = os.fsencode("\n".join(names[:_RECENT_LIMIT]))
        write_atomically(data_folder() / "unfinished", note, durable=False)


def latest_unfinished(thorough: bool, problems: list[str]) -> tuple[Record, SaveFile] | None:
    """The game to resume. Damaged files met on the way are added to `problems`.

    Unless `thorough`, only recently played games are considered, so the time is bounded.
    """
    if thorough:
        entries: Iterable[Entry] = (summarise(*file) for file in _newest_first())
    else:
        paths = (str(games_folder() / name) for name in _recent_names())
        entries = (summarise(0, path) for path in paths if os.path.isfile(path))
    for entry in entries:
        try:
            if entry.problem or entry.resumable:
                record, file = open_game(Path(entry.path))
                if record.resumable:
                    return record, file
        except Unreadable as error:
            problems.append(f"{os.path.basename(entry.path)} cannot be opened: {error}")
    return None


@dataclass(slots=True)
class Entry:
    """What a list shows of a saved game. With a `problem`, only its path and time are known."""

    modified: float
    path: str
    variant: str = ""
    x: str = ""
    o: str = ""
    stopped: bool = False
    result: str = ""
    problem: str = ""

    @property
    def resumable(self) -> bool:
        return self.result == "*" and not self.stopped

    @property
    def status(self) -> str:
        if self.problem:
            return "damaged"
        if self.result == "*":
            return "stopped" if self.stopped else "unfinished"
        return "draw" if self.result == "draw" else f"{self.result} won"

    @property
    def when(self) -> str:
        return time.strftime("%Y-%m-%d %H:%M", time.localtime(self.modified))


def summarise(modified: float, path: str, check_moves: bool = False) -> Entry:
    try:
        text = decode(read_bytes(path))
        if not check_moves and (match := _AS_WRITTEN.fullmatch(text)):
            variant, x, o, stopped, result = match.groups()
            tags = {"X": unescaped(x), "O": unescaped(o)}
        else:
            record = parse_record(text)
            state, tags, stopped = record.game.state, dict(record.tags), record.stopped
            variant, result = state.variant, result_of(state)
    except Unreadable as error:
        return Entry(modified, path, problem=str(error))
    names = name_in(tags, Player.X), name_in(tags, Player.O)
    return Entry(modified, path, variant, *names, bool(stopped), result)


def _files() -> Iterator[tuple[float, str]]:
    try:
        with os.scandir(games_folder()) as folder:
            for file in folder:
                with suppress(OSError):  # deleted by another copy since the scan began
                    if file.name.endswith(".ttt") and file.is_file():
                        yield file.stat().st_mtime, file.path
    except (FileNotFoundError, NotADirectoryError):
        return
    except OSError as error:
        raise Unreadable(f"{games_folder()}: {cause(error)}") from error


def _newest_first() -> list[tuple[float, str]]:
    return sorted(_files(), reverse=True)


def last_change() -> int:
    """A number that changes whenever a game is saved or deleted."""
    try:
        return games_folder().stat().st_mtime_ns
    except OSError:
        return 0


def list_games() -> list[Entry]:
    """Newest first. Raises `Unreadable` if the folder is."""
    return [summarise(*file, n < _CHECKED_LIMIT) for n, file in enumerate(_newest_first())]


def tally(entries: Iterable[Entry], first: str, second: str) -> Score:
    """The wins of `first`, the wins of `second` and their draws, whoever was X."""
    score = Score()
    for entry in entries:
        if entry.x == first and entry.o == second:
            score = score.plus(entry.result)
        elif entry.x == second and entry.o == first:
            score = score.swapped().plus(entry.result).swapped()
    return score
