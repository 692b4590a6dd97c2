"""Reads a club's database into memory, checks it there, and writes such a copy to disk.

Reading changes nothing in the folder, and is safe while the club runs.
"""

from __future__ import annotations

import json
import os
import secrets
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from tictactoe_tui.games.variants import VARIANTS
from tictactoe_tui.match import Terms
from tictactoe_tui.records.source import Unreadable
from tictactoe_tui.remote.address import PORTS
from tictactoe_tui.storage import json_file

from .. import codes
from ..game_server import clean_name
from .database import NAME, VERSION, upgrade, version_of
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
