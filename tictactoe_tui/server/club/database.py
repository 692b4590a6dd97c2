"""The club's SQLite database. Only the process that holds the folder's lock writes to it."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from tictactoe_tui.match import Refused

from ..log import log

NAME = "club.db"
#: Each step makes one version of the schema from the one before. A released step never changes.
SCHEMA_STEPS = (
    """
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
""",
    """
ALTER TABLE members RENAME TO old_members;
CREATE TABLE members (
    id TEXT PRIMARY KEY, own_name TEXT, credential TEXT, password TEXT, recovery TEXT,
    last_seen REAL, is_banned INTEGER, last_copied INTEGER, is_name_fixed INTEGER,
    is_stranded INTEGER
);
INSERT INTO members SELECT id, coalesce(name, ''), credential, '', '', last_seen, is_banned,
    last_copied, 0, id IN (SELECT friend FROM tables) FROM old_members;
DROP TABLE old_members;
ALTER TABLE tables RENAME TO old_tables;
CREATE TABLE tables (id TEXT PRIMARY KEY, file TEXT, address TEXT, arena INTEGER);
INSERT INTO tables SELECT id, file, address, arena FROM old_tables;
DROP TABLE old_tables;
ALTER TABLE results ADD COLUMN x_points INTEGER DEFAULT 0;
ALTER TABLE results ADD COLUMN o_points INTEGER DEFAULT 0;
UPDATE results SET x_points = 2 * (result = 'X') + (result = 'draw'),
    o_points = 2 * (result = 'O') + (result = 'draw')
    WHERE ended_at <= (SELECT ends_at FROM arenas WHERE arenas.id = results.arena);
""",
)
VERSION = len(SCHEMA_STEPS)
#: Whoever else holds a lock is not waited for, since every visitor would wait too.
_SECONDS_FOR_A_LOCK = 0.01


def version_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def upgrade(connection: sqlite3.Connection, to: int = VERSION) -> None:
    """Bring the schema up to date in one transaction, so that a failure changes nothing."""
    if steps := "".join(SCHEMA_STEPS[version_of(connection) : to]):
        connection.executescript(f"BEGIN; {steps} PRAGMA user_version = {to}; COMMIT;")


class Database:
    def __init__(self, path: Path) -> None:
        """Opens a file that has been checked. Raises `sqlite3.Error`."""
        self._connection = sqlite3.connect(path, _SECONDS_FOR_A_LOCK, check_same_thread=False)
        try:
            self._connection.execute("PRAGMA journal_mode = WAL")
            upgrade(self._connection)
            # Only a checkpoint then waits for the disk, about once in a thousand commits. A crash
            # loses no commit. A power cut may lose the last few, and the records restore results.
            self._connection.execute("PRAGMA synchronous = NORMAL")
        except sqlite3.Error:
            self.close()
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

    def checkpoint(self) -> None:
        """Make what is saved outlast a power cut, or the loss of the log beside the file."""
        with suppress(sqlite3.Error):
            self._connection.execute("PRAGMA wal_checkpoint")

    def setting(self, name: str) -> Any:
        found = self.rows("SELECT value FROM settings WHERE name = ?", name)
        return found[0][0] if found else None

    def set(self, **settings: object) -> None:
        """Raises `Refused`."""
        with self.transaction() as connection:
            connection.executemany("REPLACE INTO settings VALUES (?, ?)", settings.items())
