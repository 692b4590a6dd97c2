"""Opens a club's database: as it is, from an earlier version's `state.json`, or from its games."""

from __future__ import annotations

import secrets
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from tictactoe_tui.match import Refused
from tictactoe_tui.records.source import Unreadable
from tictactoe_tui.storage import json_file
from tictactoe_tui.storage.saved_games import SavedGames
from tictactoe_tui.text import cause

from .. import codes
from ..address import CannotStart
from ..game_server import clean_name
from ..log import log
from .database import NAME, Damaged, Database

_EARLIER = "state.json"
_REBUILT = (
    "%s: %s. The members, results and open games are rebuilt from the saved games. The invite is a "
    "new one, and each ban and club recover must be repeated. To use a backup instead, stop the "
    "club and put it in place."
)


def has_a_club(folder: Path) -> bool:
    return any((folder / name).exists() for name in (NAME, _EARLIER, "games", "visitors"))


def open_database(folder: Path, may_rebuild: bool = True) -> Database:
    """Raises `CannotStart`."""
    path = folder / NAME
    try:
        try:
            if not path.exists():
                if (folder / _EARLIER).exists():
                    path = folder / _EARLIER
                _create(folder, _earlier_state(folder))
            path = folder / NAME
            return Database(path)
        except Damaged as damage:
            if not may_rebuild:
                advice = "put a backup in its place, or run serve, which rebuilds it from the games"
                raise CannotStart(f"{path}: {damage}: {advice}") from damage
            log.warning(_REBUILT, path, damage)
        for suffix in ("", "-wal", "-shm"):
            with suppress(FileNotFoundError):
                Path(f"{path}{suffix}").replace(f"{path}{suffix}.broken")
        _create(folder, {"members": _members_in_the_games(folder)})
        return Database(folder / NAME)
    except OSError as error:
        raise CannotStart(f"{path}: {cause(error)}") from error
    except (Refused, Unreadable) as error:
        raise CannotStart(f"{path}: {error}") from error


def _earlier_state(folder: Path) -> json_file.Values:
    """It is empty for a new club. Raises `Damaged`."""
    if has_a_club(folder) and not (folder / _EARLIER).exists():
        raise Damaged("it is missing")
    try:
        return json_file.load(folder / _EARLIER)
    except json_file.TooNew:
        raise
    except Unreadable as error:
        raise Damaged(str(error)) from error


def _members_in_the_games(folder: Path) -> dict[str, Any]:
    """A member's id is the hash of their first key or personal code, so it lets them back in."""
    members: dict[str, Any] = {path.name: {} for path in folder.glob("visitors/*")}
    for game in reversed(SavedGames(folder).entries()):
        for member, name in zip(game.members or (), (game.x, game.o), strict=False):
            members[member] = {"name": name, "seen": game.modified}
    return members


def _create(folder: Path, state: json_file.Values) -> None:
    """The database takes its name only once it is whole, so a crash means starting over."""

    def typed(values: Any, name: str, kind: Any) -> Any:
        return values[name] if isinstance(values.get(name), kind) else None

    folder.mkdir(0o700, parents=True, exist_ok=True)
    draft = folder / f"{NAME}.new"
    for leftover in (*folder.glob(f"{draft.name}*"), *folder.glob(f"{NAME}-???")):
        leftover.unlink()
    with closing(Database(draft, create=True)) as database, database.transaction() as connection:
        for member, entry in (typed(state, "members", dict) or {}).items():
            if member.isalnum() and isinstance(entry, dict):
                name, seen = typed(entry, "name", str), typed(entry, "seen", (int, float)) or 0
                connection.execute(
                    "INSERT INTO members (id, credential, name, last_seen) VALUES (?, ?, ?, ?)",
                    (member, member, name and clean_name(name), min(max(seen, 0), time.time())),
                )
        for file in dict.fromkeys(map(str, typed(state, "tables", list) or ())):
            row = secrets.token_hex(4), Path(file).name
            connection.execute("INSERT INTO tables VALUES (?, ?, '', 0, '', '')", row)
        port = typed(state, "port", int)
        database.set(
            code=typed(state, "code", str) or codes.new_code(),
            port=port if port in range(1, 1 << 16) else None,
            created_at=time.time(),
        )
    draft.replace(folder / NAME)
    with suppress(FileNotFoundError):
        (folder / _EARLIER).replace(folder / f"{_EARLIER}.old")
