"""A club: who is here, their challenges, and the tables that come of them."""

from __future__ import annotations

import asyncio
import secrets
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from tictactoe_tui.games import Player
from tictactoe_tui.match import Refused, Score, Seat, Terms
from tictactoe_tui.records.record import Record
from tictactoe_tui.records.source import Unreadable
from tictactoe_tui.remote import protocol
from tictactoe_tui.remote.hosted_state import goes_on
from tictactoe_tui.remote.protocol import ListedGame, Lobby, Role, Standing, TermsText, ToServer
from tictactoe_tui.storage.saved_games import SavedGames, SaveFile
from tictactoe_tui.text import cause

from . import codes, limits
from .address import Address, CannotStart
from .client import Client, Visitor
from .game_server import GameServer, NotAdmitted, clean_name
from .roster import Roster
from .shared_table import SharedTable

#: Changes to the lobby are gathered for this long, so that a busy club sends it less often.
_LOBBY_SECONDS = 0.1


class Club(GameServer):
    def __init__(self, folder: Path, is_open: bool) -> None:
        """Raises `CannotStart` if the state file is broken."""
        super().__init__(folder)
        self.state = self._read_state()
        self._is_open, self._games = is_open, SavedGames(folder)
        self._tables: dict[str, SharedTable] = {}
        #: Each member may have one challenge, with an id and its terms.
        self._challenges: dict[str, tuple[str, TermsText]] = {}
        self._seated: dict[Client, SharedTable] = {}
        self._lobbies: dict[Client, Lobby] = {}
        self._lobby_timer: asyncio.TimerHandle | None = None

    async def set_up(self, address: Address) -> None:
        """Load the members and the open tables. Raises `CannotStart`."""
        self._address, state = address, self.state
        for name, fresh in {
            "code": codes.new_code(),
            "secret": secrets.token_hex(),
            "members": {},
            "tables": [],
        }.items():
            if not isinstance(state.get(name), type(fresh)):
                state[name] = fresh
        self._roster = Roster(state["members"], self.folder / "visitors")
        try:
            self._roster.count_games(self._games.entries())
        except Unreadable as error:
            raise CannotStart(f"{self._games.folder}: {error}") from error
        for name in state["tables"]:
            try:
                record, file = self._games.open(self._games.folder / str(name))
            except Unreadable as error:
                print(f"tictactoe-tui: skipped {name}: {error}", file=sys.stderr)
                continue
            if record.members:
                self._add_table(record, file)
        # Removing a table stores the list of tables, so all of them must be loaded first.
        for table in [*self._tables.values()]:
            await self._advance_or_remove(table)
        if not await self._store():
            raise CannotStart(f"cannot save anything in {self.folder}")

    @property
    def invite(self) -> str:
        return self._address.invite("play" if self._is_open else self.state["code"])

    async def close(self) -> None:
        await asyncio.gather(*(table.stop_the_clocks() for table in self._tables.values()))
        await self.disconnect_all("The club is closing. Your games are saved until it is back.")
        await self._store()

    # Logging in

    def accepts(self, code: str) -> bool:
        is_personal = codes.as_personal(code, self.state["secret"]) is not None
        return self._is_open | is_personal | codes.is_same(code, self.state["code"])

    def takes_key(self, code: str, key: str) -> bool:
        return True

    def admit(self, code: str, key: str | None, others: list[Visitor]) -> Visitor:
        personal = codes.as_personal(code, self.state["secret"])
        if not (personal or key):
            personal = codes.personal_code(self.state["secret"])
        member = codes.member_id(personal or str(key))
        if len({other.member for other in others} - {member}) >= limits.VISITORS:
            raise NotAdmitted(
                f"The club is full, with {limits.VISITORS} visitors. Try again later."
            )
        playing = {member for table in self._tables.values() for member in table.members}
        self._roster.record_login(member, playing | {other.member for other in others})
        personal_invite = self._address.invite(personal) if personal else ""
        return Visitor(Role.MEMBER, member, self._roster.folder_of(member), personal_invite)

    def on_app_ended(self, visitor: Visitor, others: list[Visitor]) -> None:
        is_here = any(other.member == visitor.member for other in others)
        if not (is_here or self._tables_of(visitor.member)):
            self._roster.forget_if_unused(visitor.member)

    # Messages from the apps

    async def on_connect(self, client: Client, name: str) -> None:
        self._welcome(client)
        self._send_lobbies()

    async def on_message(self, client: Client, message: ToServer) -> None:
        member = client.visitor.member
        match message:
            case protocol.Act() if client in self._seated:
                await self._seated[client].act(client, message)
            case protocol.Rename(name):
                self._roster.rename(member, clean_name(name))
                self._welcome(client)
                await self._store()
            case protocol.Sit(table):
                await self._move_to_table(client, table)
            case TermsText():
                self._post_challenge(member, message)
            case protocol.Withdraw():
                self._challenges.pop(member, None)
            case protocol.TakeUp(challenge):
                await self._accept_challenge(member, challenge)
            case _:
                raise Refused("that cannot be done here")
        self._lobby_changed()

    async def on_disconnect(self, client: Client) -> None:
        if not self._clients_of(client.visitor.member):
            self._challenges.pop(client.visitor.member, None)
        self._lobbies.pop(client, None)
        await self._move_to_table(client, "")
        self._lobby_changed()

    def _welcome(self, client: Client) -> None:
        visitor = client.visitor
        client.name = self._roster.name_of(visitor.member)
        is_new = not self._roster.has_a_name(visitor.member)
        client.send(
            protocol.Welcome(
                protocol.VERSION, Role.MEMBER, client.name, is_new, visitor.personal_invite
            )
        )

    def _clients_of(self, member: str) -> list[Client]:
        return [client for client in self.clients if client.visitor.member == member]

    # Challenges and tables

    def _post_challenge(self, member: str, terms: TermsText) -> None:
        self._require_room_for(member)
        try:
            self._challenges[member] = secrets.token_hex(4), TermsText.of(terms.parse())
        except ValueError as error:
            raise Refused(str(error)) from error

    async def _accept_challenge(self, member: str, challenge: str) -> None:
        poster = next((m for m, (id, _) in self._challenges.items() if id == challenge), member)
        if poster == member:
            raise Refused("that challenge is gone")
        self._require_room_for(member)
        terms = self._challenges.pop(poster)[1].parse()
        self._challenges.pop(member, None)
        terms = terms._replace(side=terms.side or secrets.choice([*Player]))
        members = (poster, member) if terms.side is Player.X else (member, poster)
        x, o = (Seat(self._roster.name_of(seated)) for seated in members)
        record = replace(Record.new(terms.start(x, o)), members=members)
        file = self._games.new_file()
        try:
            await asyncio.to_thread(file.save, record)
        except OSError as error:
            raise Refused(f"the club cannot save a new game: {cause(error)}") from error
        table = self._add_table(record, file)
        if not await self._store():  # A restart would not find this table.
            del self._tables[table.id]
            raise Refused("the club cannot save a new game")
        self._send_lobbies()
        for one, other in (members, members[::-1]):
            for client in self._clients_of(one):
                client.send(protocol.Paired(table.id, self._roster.name_of(other)))

    def _require_room_for(self, member: str) -> None:
        if sum(goes_on(table.match) for table in self._tables_of(member)) >= limits.TABLES_A_MEMBER:
            raise Refused(f"you have {limits.TABLES_A_MEMBER} games open: finish one first")
        if len(self._tables) >= limits.TABLES:
            finished = next(
                (t for t in self._tables.values() if not (goes_on(t.match) or t.present)), None
            )
            if not finished:
                raise Refused("the club has no free table")
            del self._tables[finished.id]

    def _tables_of(self, member: str) -> list[SharedTable]:
        return [table for table in self._tables.values() if member in table.members]

    def _add_table(self, record: Record, file: SaveFile) -> SharedTable:
        table = SharedTable(secrets.token_hex(4), record, file, self._changed)
        self._tables[table.id] = table
        return table

    async def _move_to_table(self, client: Client, wanted: str) -> None:
        if old := self._seated.pop(client, None):
            old.leave(client)
            if old.id != wanted:
                await self._advance_or_remove(old)
        if table := self._tables.get(wanted):
            self._seated[client] = table
            await table.enter(client)
        elif wanted:
            raise Refused("that game is over")

    async def _advance_or_remove(self, table: SharedTable) -> None:
        """Once a game is over and both players have left, start the next or remove the table.

        The table is kept for a player who was away, so that they can see how their game ended.
        """
        if table.match.mover or table.present or table.id not in self._tables:
            return
        if table.match.result and table.match.series_goes_on:
            await table.start_next_game()
            return
        if table.missed_the_result:
            return
        del self._tables[table.id]
        await self._store()
        if table.match.stopped and table.file.path:
            with suppress(OSError):
                await asyncio.to_thread(self._games.delete, table.file.path)

    async def _changed(self, table: SharedTable, before: Record) -> None:
        if table.match.result and not before.match.result:
            self._roster.count(table.members, table.match.result.winner)
        if table.file_name not in self.state.get("tables", ()):  # The next game has a new file.
            await self._store()
        self._lobby_changed()

    async def _store(self) -> bool:
        self.state["tables"] = [table.file_name for table in self._tables.values()]
        return await self._write_state(self.state)

    # The lobby

    def _lobby_changed(self) -> None:
        loop = asyncio.get_running_loop()
        self._lobby_timer = self._lobby_timer or loop.call_later(_LOBBY_SECONDS, self._send_lobbies)

    def _send_lobbies(self) -> None:
        """Send the lobby to everyone who is not at a table, if it has changed for them."""
        if self._lobby_timer:
            self._lobby_timer.cancel()
        self._lobby_timer = None
        if not (readers := [client for client in self.clients if client not in self._seated]):
            return
        roster, here = self._roster, dict.fromkeys(client.visitor.member for client in self.clients)
        listed = [*dict.fromkeys([*here, *roster.ranking()[: limits.LOBBY_ROWS]])]
        players = {}
        for member in listed:
            won, lost, drawn = roster.results.get(member, Score())
            players[member] = Standing(
                roster.name_of(member), member in here, False, won, drawn, lost
            )
        to_watch = [t for t in self._tables.values() if t.match.mover and t.present][
            : limits.LOBBY_ROWS
        ]
        games = {table: _listed(table) for table in to_watch}
        for client in readers:
            me = client.visitor.member
            lobby = Lobby(
                [row._replace(is_you=True) if m == me else row for m, row in players.items()],
                [
                    protocol.Challenge(id, roster.name_of(member), terms, member == me)
                    for member, (id, terms) in self._challenges.items()
                ],
                [_listed(t, me) for t in self._tables_of(me) if _is_listed_for(t, me)]
                + [game for table, game in games.items() if me not in table.members],
            )
            if lobby != self._lobbies.get(client):
                self._lobbies[client] = lobby
                client.send(lobby)


def _is_listed_for(table: SharedTable, member: str) -> bool:
    has_an_opponent = bool(table.match.result and table.present)  # They may want a rematch.
    return goes_on(table.match) or has_an_opponent or member in table.missed_the_result


def _listed(table: SharedTable, member: str = "") -> ListedGame:
    match, side = table.match, table.side_of(member)
    terms = TermsText.of(Terms.of(match))
    game = ListedGame(table.id, terms, match.x.name, match.o.name, "", "", [])
    if not side:
        return game
    return game._replace(side=side, mover=match.mover or "", moves=[*map(str, match.game.moves)])
