"""The club's SQLite database. Only the process that holds the folder's lock opens it."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from tictactoe_tui.match import Refused

from ..log import log

NAME = "club.db"
_VERSION = 1
_SCHEMA = f"""
CREATE TABLE settings (name TEXT PRIMARY KEY, value);
CREATE TABLE old_codes (code TEXT PRIMARY KEY);
CREATE TABLE members (
    id TEXT PRIMARY KEY, credential TEXT UNIQUE NOT NULL, name TEXT, last_seen REAL NOT NULL,
    is_banned INTEGER NOT NULL DEFAULT 0, last_copied INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE challenges (
    id TEXT PRIMARY KEY, poster TEXT, terms TEXT, opponent TEXT, code TEXT, posted_at REAL
);
CREATE TABLE tables (
    id TEXT PRIMARY KEY, file TEXT, address TEXT, arena INTEGER, code TEXT, friend TEXT
);
CREATE TABLE results (
    number INTEGER PRIMARY KEY AUTOINCREMENT, file TEXT UNIQUE NOT NULL, variant TEXT, x TEXT,
    o TEXT, result TEXT, ended_at REAL, is_rated INTEGER, arena INTEGER
);
CREATE INDEX results_by_time ON results (ended_at);
CREATE TABLE ratings (member TEXT, variant TEXT, rating REAL, PRIMARY KEY (member, variant));
CREATE TABLE arenas (id INTEGER PRIMARY KEY, terms TEXT, ends_at REAL, is_over INTEGER);
CREATE TABLE entrants (arena INTEGER, member TEXT, is_in INTEGER, PRIMARY KEY (arena, member));
PRAGMA user_version = {_VERSION};
"""


class Damaged(Exception):
    """The message says how."""


class Database:
    def __init__(self, path: Path, create: bool = False) -> None:
        """Raises `Damaged`, or `OSError` for trouble that a rebuild would not mend."""
        try:
            self._connection = connection = sqlite3.connect(path, check_same_thread=False)
        except sqlite3.Error as error:
            raise OSError(str(error)) from error
        try:
            if create:
                connection.executescript(_SCHEMA)
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            if version > _VERSION:
                raise OSError("a later version of the game has written it")
            if not version or connection.execute("PRAGMA quick_check").fetchone() != ("ok",):
                raise Damaged("it is empty or fails its check")
            # A commit then never waits for the disk, which would hold up every visitor's keys.
            # A crash loses none. A power cut may lose the last few, and the records restore them.
            connection.execute("PRAGMA journal_mode = WAL")
            connection.execute("PRAGMA synchronous = NORMAL")
        except BaseException as error:
            connection.close()
            if isinstance(error, sqlite3.OperationalError):
                raise OSError(str(error)) from error
            if isinstance(error, sqlite3.Error):
                raise Damaged(str(error)) from error
            raise

    def close(self) -> None:
        self._connection.close()

    def rows(self, query: str, *values: object) -> list[Any]:
        return self._connection.execute(query, values).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All of it is saved or none. Raises `Refused`."""
        try:
            with self._connection:
                yield self._connection
        except sqlite3.Error as error:
            log.error("cannot save to %s: %s", NAME, error)
            raise Refused("the club cannot save that: tell whoever runs it") from error

    def change(self, statement: str, *values: object) -> None:
        """Raises `Refused`."""
        with self.transaction() as connection:
            connection.execute(statement, values)

    def setting(self, name: str) -> Any:
        found = self.rows("SELECT value FROM settings WHERE name = ?", name)
        return found[0][0] if found else None

    def set(self, **settings: object) -> None:
        """Raises `Refused`."""
        with self.transaction() as connection:
            connection.executemany("REPLACE INTO settings VALUES (?, ?)", settings.items())
