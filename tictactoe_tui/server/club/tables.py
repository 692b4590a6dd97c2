"""A club's open tables, and who is at each."""

from __future__ import annotations

import asyncio
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from tictactoe_tui.match import Match, Refused, Terms, actions
from tictactoe_tui.records.record import Record
from tictactoe_tui.records.source import Unreadable
from tictactoe_tui.storage.saved_games import SavedGames, SaveFile
from tictactoe_tui.text import cause
from tictactoe_tui.words.status import describe, match_status

from .. import limits
from ..game_server import Client
from ..log import log
from ..shared_table import SharedTable
from .database import Database
from .results import Results


class Origin(NamedTuple):
    """How a table came to be."""

    #: The address of whoever took the challenge.
    address: str = ""
    arena: int = 0


class ClubTable(SharedTable):
    origin = Origin()
    #: The file that the database has for it.
    stored_file = ""

    @property
    def is_in_an_arena(self) -> bool:
        return bool(self.origin.arena)


class Tables:
    """A club's open tables.

    `changed` is called after each change, with the table if its game has just been counted.
    """

    def __init__(
        self,
        database: Database,
        games: SavedGames,
        results: Results,
        changed: Callable[[ClubTable | None], None],
    ) -> None:
        self._database, self._games, self._results = database, games, results
        self._tell = changed
        self._by_id: dict[str, ClubTable] = {}
        self.seated: dict[Client, ClubTable] = {}
        #: These are the members of the games that are being saved, so as to open their tables.
        self.starting: list[tuple[str, str]] = []

    def __iter__(self) -> Iterator[ClubTable]:
        return iter([*self._by_id.values()])

    def get(self, id: str) -> ClubTable | None:
        return self._by_id.get(id)

    def of(self, member: str) -> list[ClubTable]:
        return [table for table in self._by_id.values() if member in table.members]

    # The start

    async def load(self) -> None:
        """A record is saved before the database hears of it, so the records have the last word."""
        for id, name, *origin in self._database.rows("SELECT * FROM tables"):
            if opened := self._read(name):
                self._add(id, *opened, Origin(*origin)).stored_file = name
        known = {game.file for game in self._results.where()} | {t.file_name for t in self}
        strays = [path for path in self._games.folder.glob("*.ttt") if path.name not in known]
        for path in sorted(strays, key=lambda path: (path.stat().st_mtime, path.name)):
            if opened := self._read(path.name):
                self._adopt(*opened, path.stat().st_mtime)
        for table in self:
            self._count(table)
            # No game is taken for deserted on account of the time before an upgrade.
            table.changed_at = max(table.changed_at, self._database.setting("created_at"))
            await self._advance_or_remove(table)

    def _read(self, name: str) -> tuple[Record, SaveFile] | None:
        try:
            record, file = self._games.open(self._games.folder / name)
        except Unreadable as error:
            log.warning("skipped %s: %s", name, error)
            return None
        return (record, file) if record.members else None

    def _adopt(self, record: Record, file: SaveFile, saved_at: float) -> None:
        assert file.path is not None
        assert record.members is not None
        self._results.count(record, file.path.name, saved_at)
        if not record.match.mover:
            return
        for table in self.of(record.members[0]):
            # The crash came between the save of a rematch and that of its table.
            if table.match.result and record.members[1] in table.members:
                self._count(table)
                self._remove(table)
                break
        self._store(self._add(secrets.token_hex(4), record, file, Origin()))

    # Opening and closing

    def require_room_for(self, member: str) -> None:
        """Raises `Refused`."""
        games = sum(table.match.goes_on for table in self.of(member))
        if games + sum(member in pair for pair in self.starting) >= limits.TABLES_A_MEMBER:
            raise Refused(f"you have {limits.TABLES_A_MEMBER} games open: finish one first")

    def require_a_free_table(self, address: str) -> None:
        """Raises `Refused`. A finished game that nobody is looking at makes way."""
        theirs = [table for table in self if table.origin.address == address]
        for tables, most, where in (
            ([*self], limits.TABLES, ""),
            (theirs, limits.share_of(limits.TABLES), " for your address"),
        ):
            if len(tables) + len(self.starting) >= most:
                idle = (t for t in tables if not (t.match.goes_on or t.present))
                if not (finished := next(idle, None)):
                    raise Refused(f"the club has no free table{where}: wait for a game to end")
                self._remove(finished)

    async def open(self, match: Match, members: tuple[str, str], origin: Origin) -> ClubTable:
        """Raises `Refused` if the game cannot be saved."""
        record, file = replace(Record.new(match), members=members), self._games.new_file()
        self.starting.append(members)
        try:
            await asyncio.to_thread(file.save, record)
        except OSError as error:
            raise Refused(f"the club cannot save a new game: {cause(error)}") from error
        finally:
            self.starting.remove(members)
        table = self._add(secrets.token_hex(4), record, file, origin)
        try:
            self._store(table)
        except Refused:
            del self._by_id[table.id]
            await self._delete_the_game(table)
            raise
        _log_the_start(table)
        return table

    def _add(self, id: str, record: Record, file: SaveFile, origin: Origin) -> ClubTable:
        table = self._by_id[id] = ClubTable(id, record, file, self._changed, self._check)
        table.origin = origin
        return table

    def _store(self, table: ClubTable) -> None:
        row = table.id, table.file_name, *table.origin
        self._database.change("REPLACE INTO tables VALUES (?, ?, ?, ?)", *row)
        table.stored_file = table.file_name

    def _remove(self, table: ClubTable) -> None:
        self._by_id.pop(table.id, None)
        with suppress(Refused):
            self._database.change("DELETE FROM tables WHERE id = ?", table.id)
        self._tell(None)

    async def _delete_the_game(self, table: ClubTable) -> None:
        with suppress(OSError):
            if table.file.path:
                await asyncio.to_thread(self._games.delete, table.file.path)

    async def close(self, table: ClubTable, why: str) -> None:
        """Stop its game with no result, and take it away. Raises `Refused`."""
        await table.stop()
        log.info("table %s: closed, as %s", table.id, why)
        self._remove(table)
        if not (table.match.has_begun or table.match.result):
            await self._delete_the_game(table)

    async def close_the_deserted(self) -> None:
        for table in self:
            if table.idle_seconds > limits.LAPSE_SECONDS and not table.present:
                with suppress(Refused):
                    await self.close(table, "nobody has moved for too long")

    # Coming and going

    async def seat(self, client: Client, wanted: str) -> None:
        """With no `wanted` table, they go to the lobby. Raises `Refused`."""
        if old := self.seated.pop(client, None):
            old.leave(client)
            if old.id != wanted:
                await self._advance_or_remove(old)
        if table := self._by_id.get(wanted):
            self.seated[client] = table
            await table.enter(client)
        elif wanted:
            raise Refused("that game is over")

    async def _advance_or_remove(self, table: ClubTable) -> None:
        """Once a game is over and both players have left, start the next or remove the table.

        The table is kept for a player who was away, so that they can see how their game ended.
        """
        if table.match.mover or table.present or table.id not in self._by_id:
            return
        self._count(table)
        if table.match.awaits_next_game:
            await table.start_next_game()
        elif table.origin.arena or not table.missed_the_result:
            self._remove(table)
            if table.match.stopped and not table.match.has_begun:
                await self._delete_the_game(table)

    # What happens at a table

    def _check(self, shared: SharedTable, action: actions.Action) -> None:
        """Refuse what the club does not allow, though the game would."""
        table = self._by_id.get(shared.id)
        if not table:
            raise Refused("this table is closed: Esc goes to the lobby")
        is_for_another_game = table.match.result and isinstance(
            action, (actions.OfferRematch, actions.OfferSameSides, actions.Accept)
        )
        if table.origin.arena and is_for_another_game:
            raise Refused("the arena chooses your opponents: Esc goes to the lobby")
        if is_for_another_game:
            self._results.require_room_for_a_game(*table.members)

    async def _changed(self, shared: SharedTable, before: Record) -> None:
        if table := self._by_id.get(shared.id):
            if table.file_name != table.stored_file:
                with suppress(Refused):  # The next start finds the game all the same.
                    self._store(table)
            if before.match.result and table.match.mover:
                _log_the_start(table)
            self._count(table)
        self._tell(None)

    def _count(self, table: ClubTable) -> None:
        with suppress(Refused):  # It is tried again when the players leave, and at the next start.
            ended_at = min(time.time(), table.changed_at)
            if self._results.count(table.record, table.file_name, ended_at, table.origin.arena):
                log.info("table %s: %s", table.id, match_status(table.match))
                self._tell(table)


def _log_the_start(table: ClubTable) -> None:
    match = table.match
    log.info(
        "table %s: %s against %s, %s",
        table.id,
        match.x.name,
        match.o.name,
        describe(Terms.of(match)),
    )
