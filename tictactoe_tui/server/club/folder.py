"""Opens a club's folder, backs it up and restores it. A club that cannot be trusted stays shut.

The database is checked as a copy in memory. That changes nothing, and is safe while the club runs.
"""

from __future__ import annotations

import json
import os
import secrets
import shlex
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import groupby
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

from tictactoe_tui.games.variants import VARIANTS
from tictactoe_tui.match import Terms
from tictactoe_tui.records.reader import read_record
from tictactoe_tui.records.source import Unreadable
from tictactoe_tui.remote.address import PORTS
from tictactoe_tui.storage import json_file
from tictactoe_tui.storage.files import write_atomically
from tictactoe_tui.text import cause, counted

from .. import codes, limits
from ..address import CannotStart
from ..game_server import clean_name
from .database import NAME, VERSION, Database, upgrade, version_of
from .passwords import is_a_hash

#: A club kept its members in this file before it had a database.
EARLIER = "state.json"
_TABLES = "old_codes members challenges tables results ratings arenas entrants"
_TYPES = {"TEXT": str, "INTEGER": int, "REAL": float}
_SETTINGS = {"code": str, "created_at": float, "invite_host": str, "copied_at": float}


class Damaged(Exception):
    """The message names the file, and says what is wrong with it."""


@contextmanager
def checked_copy(folder: Path) -> Iterator[sqlite3.Connection]:
    """Give the club in `folder`, in its own schema. Raises `Damaged`, or else `Unreadable`."""
    path = folder / (
        EARLIER if (folder / EARLIER).exists() and not (folder / NAME).exists() else NAME
    )
    with closing(sqlite3.connect(":memory:")) as copy:
        if not path.exists():
            raise Damaged(f"{path} is missing")
        try:
            _fill(copy, json_file.load(path)) if path.name == EARLIER else _read(path, copy)
            _check(copy)
        except json_file.TooNew as error:
            raise Unreadable(f"{path}: {error}") from error
        except (sqlite3.Error, Unreadable, ValueError, TypeError, MemoryError) as error:
            raise Damaged(f"{path} is damaged or cannot be read ({str(error)[:80]})") from error
        yield copy


@contextmanager
def new_club() -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(":memory:")) as database:
        _fill(database, {})
        upgrade(database)
        yield database


def write(copy: sqlite3.Connection, path: Path) -> None:
    """The file takes its name only once it is whole. Raises `OSError`."""
    draft = path.with_name(f"{path.name}.new")
    draft.unlink(missing_ok=True)
    try:
        draft.touch(0o600)
        with closing(sqlite3.connect(draft)) as file:
            copy.backup(file)
        with closing(sqlite3.connect(":memory:")) as written:
            _read(draft, written)
            _check(written)
        os.replace(draft, path)
    except (sqlite3.Error, ValueError) as error:
        raise OSError(str(error)) from error
    finally:
        for leftover in draft.parent.glob(f"{draft.name}*"):
            leftover.unlink()


def _read(path: Path, copy: sqlite3.Connection) -> None:
    # With no log beside it, even a reader would leave files behind unless it is immutable.
    how = "mode=ro" if Path(f"{path}-wal").exists() else "immutable=1"
    with closing(sqlite3.connect(f"{path.absolute().as_uri()}?{how}", uri=True)) as file:
        if version_of(file) > VERSION:
            raise json_file.TooNew("a later version of the game has written it")
        file.backup(copy)


def _check(copy: sqlite3.Connection) -> None:
    """Raises an error unless every table and every value is one that a club could have stored."""
    if version_of(copy) < 1 or copy.execute("PRAGMA integrity_check").fetchone() != ("ok",):
        raise ValueError("it fails SQLite's own check")
    with closing(sqlite3.connect(":memory:")) as model:
        upgrade(model, version_of(copy))
        schema = "SELECT type, name, sql FROM sqlite_master"
        if not {*model.execute(schema)} <= {*copy.execute(schema)}:
            raise ValueError("its tables are not a club's")
    with closing(sqlite3.connect(":memory:")) as upgraded:
        copy.backup(upgraded)
        upgrade(upgraded)
        _check_the_values(upgraded)


def _check_the_values(database: sqlite3.Connection) -> None:
    def require(condition: object, table: str) -> None:
        if not condition:
            raise ValueError(f"a wrong value in {table}")

    for table in _TABLES.split():
        kinds = [_TYPES[column[2]] for column in database.execute(f"PRAGMA table_info({table})")]
        for row in database.execute(f"SELECT * FROM {table}"):
            require([*map(type, row)] == kinds, table)
    for (terms,) in database.execute("SELECT terms FROM challenges UNION SELECT terms FROM arenas"):
        Terms.from_stored(json.loads(terms))
    for variant, result in database.execute("SELECT DISTINCT variant, result FROM results"):
        require(variant in VARIANTS and result in ("X", "O", "draw"), "results")
    for (password,) in database.execute("SELECT password FROM members WHERE password != ''"):
        require(is_a_hash(password), "members")
    # A date or a rating out of this range would stop whatever prints it.
    for table, column in (
        ("members", "last_seen"),
        ("results", "ended_at"),
        ("arenas", "ends_at"),
        ("ratings", "rating"),
    ):
        query = f"SELECT count(*) FROM {table} WHERE abs({column}) > 1e11"
        require(database.execute(query).fetchone() == (0,), table)
    settings = dict(database.execute("SELECT * FROM settings"))
    require(settings.get("code") and settings.get("created_at"), "settings")
    for name, value in settings.items():
        is_a_port = value is None or (isinstance(value, int) and value in PORTS)
        require(isinstance(value, _SETTINGS[name]) if name in _SETTINGS else is_a_port, "settings")


def _fill(database: sqlite3.Connection, state: json_file.Values) -> None:
    """Make the first schema, with whatever an earlier version's `state.json` held."""

    def typed(values: Any, name: str, kind: Any) -> Any:
        return values[name] if isinstance(values.get(name), kind) else None

    upgrade(database, 1)
    for member, entry in (typed(state, "members", dict) or {}).items():
        if member.isalnum() and isinstance(entry, dict):
            name, seen = typed(entry, "name", str), typed(entry, "seen", (int, float)) or 0
            database.execute(
                "INSERT INTO members (id, credential, name, last_seen) VALUES (?, ?, ?, ?)",
                (member, member, name and clean_name(name), min(max(seen, 0), time.time())),
            )
    for file in dict.fromkeys(map(str, typed(state, "tables", list) or ())):
        row = secrets.token_hex(4), Path(file).name
        database.execute("INSERT INTO tables VALUES (?, ?, '', 0, '', '')", row)
    port = typed(state, "port", int)
    settings = {
        "code": typed(state, "code", str) or codes.new_code(),
        "port": port if port in PORTS[1:] else None,
        "created_at": time.time(),
    }
    database.executemany("INSERT INTO settings VALUES (?, ?)", settings.items())
    database.commit()


_BACKUPS, _FILES, _HOST_KEYS = "backups", ("games", "visitors"), "host_key*"
_STAMP = "%Y-%m-%d-%H%M%S"


def has_a_club(folder: Path) -> bool:
    signs = (f"{NAME}-wal", f"{EARLIER}.old", _BACKUPS, *_FILES)
    return any((folder / name).exists() for name in (NAME, EARLIER, *signs))


@contextmanager
def _in_words(what: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CannotStart(f"{what}: {cause(error)}") from error
    except (Damaged, Unreadable, sqlite3.Error) as error:
        raise CannotStart(f"{what}: {error}") from error


def open_database(folder: Path) -> Database:
    """The caller holds the folder's lock. Raises `CannotStart`."""
    with _in_words(f"the club in {folder} stays shut"):
        folder.mkdir(0o700, parents=True, exist_ok=True)
        try:
            with checked_copy(folder) if has_a_club(folder) else new_club() as copy:
                if version_of(copy) < VERSION:
                    _keep(copy, folder)
                if not (folder / NAME).exists():
                    _put_in_place(copy, folder)
        except Damaged as damage:
            raise CannotStart(f"{damage}, so the club stays shut. {_ways_on(folder)}") from damage
        return Database(folder / NAME)


def _put_in_place(copy: sqlite3.Connection, folder: Path) -> None:
    for log in folder.glob(f"{NAME}-???"):  # SQLite would apply an old log to the new file.
        log.unlink()
    write(copy, folder / NAME)
    with suppress(FileNotFoundError):
        (folder / EARLIER).replace(folder / f"{EARLIER}.old")


def _ways_on(folder: Path) -> str:
    restore = "To go back to a backup, run: tictactoe-tui club restore FOLDER"
    if kept := _kept(folder):
        restore = (
            "To go back to its latest copy, unless you have a later backup, run: "
            f"tictactoe-tui club restore {shlex.quote(str(kept[-1]))}"
        )
    return f"To start afresh, rename {folder}: its games stay in it. {restore}"


def _kept(folder: Path) -> list[Path]:
    """The copies that the club has made unasked, oldest first."""
    return sorted(path.parent for path in (folder / _BACKUPS).glob(f"????-??-??-*/{NAME}"))


def _write_dated(copy: sqlite3.Connection, target: Path) -> None:
    with copy:
        copy.execute("REPLACE INTO settings VALUES ('copied_at', ?)", (time.time(),))
    write(copy, target / NAME)
    _undate(copy)


def _undate(copy: sqlite3.Connection) -> None:
    with copy:
        copy.execute("DELETE FROM settings WHERE name = 'copied_at'")


def _keep(copy: sqlite3.Connection, folder: Path) -> None:
    target = folder / _BACKUPS / f"{time.strftime(_STAMP)}-schema-{version_of(copy)}"
    target.mkdir(0o700, parents=True, exist_ok=True)
    try:
        _write_dated(copy, target)
    except OSError:
        with suppress(OSError):
            target.rmdir()
        raise
    kept = _kept(folder)
    daily = [next(of_a_day) for _, of_a_day in groupby(kept, lambda path: path.name[:10])]
    for old in {*kept} - {*daily[-limits.DAILY_COPIES :], *kept[-limits.LATEST_COPIES :]}:
        shutil.rmtree(old)


def keep_a_copy(folder: Path) -> None:
    """Raises `CannotStart`. A database that fails its check pushes out no good copy."""
    with _in_words("no copy of the database is made"), checked_copy(folder) as copy:
        _keep(copy, folder)


def back_up(folder: Path, target: Path) -> str:
    """Raises `CannotStart`. The club may be running."""
    with _in_words(f"no backup is made in {target}"):
        if any(folder.resolve() / name in target.resolve().parents for name in _FILES):
            raise Unreadable("it is among the files to copy")
        if target.exists() and any(target.iterdir()):
            raise Unreadable("it is not empty, so name a new folder")
        # A record is saved before the database hears of it, so the records are copied later.
        with checked_copy(folder) as copy:
            target.mkdir(parents=True, exist_ok=True)
            target.chmod(0o700)
            try:
                _add_files(folder, target)
                _copy_host_keys(folder, target)
                _write_dated(copy, target)
            except OSError:
                shutil.rmtree(target, ignore_errors=True)
                raise
    return f"The club is copied to {target}. It holds the club's secrets, so keep it private."


def restore(folder: Path, source: Path) -> str:
    """The caller holds the folder's lock. Raises `CannotStart`."""
    with _in_words("nothing is restored"), checked_copy(source) as copy:
        if source.resolve() == folder.resolve():
            raise Unreadable("that is the club itself")
        found = copy.execute("SELECT value FROM settings WHERE name = 'copied_at'").fetchone()
        file = source / (NAME if (source / NAME).exists() else EARLIER)
        date = time.strftime(
            "%Y-%m-%d %H:%M", time.localtime(found[0] if found else file.stat().st_mtime)
        )
        _undate(copy)
        (members,) = copy.execute("SELECT count(*) FROM members").fetchone()
        write(copy, ready := folder / "restored.db")
        _add_files(source, folder)
        # From here to the last line the club has no database, so a crash leaves it shut.
        (folder / _BACKUPS).mkdir(0o700, exist_ok=True)
        aside = Path(mkdtemp(prefix=f"replaced-{time.strftime(_STAMP)}-", dir=folder / _BACKUPS))
        keys = [folder / key.name for key in source.glob(_HOST_KEYS)]
        for path in (folder / EARLIER, *sorted(folder.glob(f"{NAME}*")), *keys):
            with suppress(FileNotFoundError):
                path.replace(aside / path.name)
        _copy_host_keys(source, folder)
        ready.replace(folder / NAME)
    return (
        f"The club is back at its copy of {date}, which has {counted(members, 'member')}. "
        "Members, passwords, bans and invites are as they were then, so repeat any later ban, "
        "recover or new-code. Every game's record is kept, and later results are counted from "
        f"them. What was replaced is in {aside}."
    )


def _copy_host_keys(source: Path, target: Path) -> None:
    for key in source.glob(_HOST_KEYS):
        shutil.copy2(key, target)


def _add_files(source: Path, target: Path) -> None:
    """Copy each game and visitor's file that `target` lacks, or has only as a lesser record."""
    for path in (path for name in _FILES for path in (source / name).rglob("[!.]*")):
        copy = target / path.relative_to(source)
        # A running club may delete one meanwhile.
        with suppress(FileNotFoundError):
            if path.is_file() and (not copy.exists() or _extent(copy) < _extent(path)):
                times = path.stat()
                if copy.exists():
                    copy.replace(f"{copy}.replaced")
                write_atomically(copy, path.read_bytes())
                os.utime(copy, ns=(times.st_atime_ns, times.st_mtime_ns))


def _extent(path: Path) -> tuple[bool, int]:
    """How far a record's game has got. Its date cannot tell, since a copy may lose that."""
    with suppress(Unreadable):
        if path.suffix == ".ttt":
            match = read_record(path).match
            return bool(match.result), match.game.ply
    return False, -1
