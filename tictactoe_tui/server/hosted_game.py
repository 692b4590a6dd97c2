"""One table, with a host, a seat for a guest, and perhaps some watchers."""

from __future__ import annotations

import secrets
import shutil
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from tictactoe_tui.games import Player
from tictactoe_tui.match import Refused, Seat, Terms
from tictactoe_tui.records.record import Record
from tictactoe_tui.records.source import Unreadable
from tictactoe_tui.remote import protocol
from tictactoe_tui.remote.hosting import HostOptions
from tictactoe_tui.remote.protocol import Invitation, Role, TermsText, ToServer, Welcome
from tictactoe_tui.storage.saved_games import SavedGames, SaveFile
from tictactoe_tui.text import cause

from . import codes, limits
from .address import CannotStart
from .client import Client, Visitor
from .game_server import GameServer, TurnedAway, tidy_name
from .shared_table import SharedTable

#: A hosted game's record names its two members by their roles.
HOST, GUEST = Role.HOST.value, Role.GUEST.value


class HostedGame(GameServer):
    table: SharedTable

    def __init__(self, data_folder: Path) -> None:
        super().__init__(data_folder / "hosting")
        self._games = SavedGames(data_folder)
        self._visitors = self.folder / "visitors"
        self.invitation = Invitation("")

    def carries_on(self, options: HostOptions) -> bool:
        """With no terms, or with the same ones again after a crash."""
        loaded = self._stored_game()
        if options.terms is None:
            return loaded is not None
        if not (loaded and self.state.get("open")):
            return False
        match = loaded[0].match
        goes_on = match.mover or (match.result and match.series_goes_on)
        same_guest = options.guest_user == self.state.get("for")
        return bool(
            goes_on and same_guest and [*_in_full(options.terms)] == self.state.get("terms")
        )

    async def set_up(self, options: HostOptions) -> None:
        """Raises `CannotStart`."""
        if self.carries_on(options) and (loaded := self._stored_game()):
            record, file = loaded
        elif options.terms:
            record, file = self._new_game(options.terms)
        else:
            raise CannotStart("there is no hosted game to carry on with")
        self.state |= {
            "open": True,
            "for": options.guest_user,
            "game": file.path and file.path.name,
        }
        for name in ("code", "watch"):
            if not isinstance(self.state.get(name), str):
                self.state[name] = codes.new_code()
        for folder in self._visitors.glob("*"):
            if folder.name != GUEST:  # a watcher's, which a crash has left
                shutil.rmtree(folder, ignore_errors=True)
        # By its id a guest who calls again can tell whether it is still the same table.
        table_id = str(self.state.setdefault("table", secrets.token_hex(4)))
        self.table = SharedTable(table_id, record, file, self._changed)
        self.table.vacant = "" if self.state.get("taken") else GUEST
        if not await self.store_state():
            raise CannotStart(f"cannot save anything in {self.folder}")

    def _stored_game(self) -> tuple[Record, SaveFile] | None:
        with suppress(Unreadable):
            loaded = self._games.open(self._games.folder / str(self.state.get("game", "")))
            if loaded[0].members and {*loaded[0].members} == {HOST, GUEST}:
                return loaded
        return None

    def _new_game(self, terms: Terms) -> tuple[Record, SaveFile]:
        members = (GUEST, HOST) if terms.side is Player.O else (HOST, GUEST)
        x, o = (Seat(member.capitalize()) for member in members)
        record = replace(Record.new(terms.start(x, o)), members=members)
        file, old = self._games.new_file(), self._stored_game()
        try:
            file.save(record)
            if old and old[1].path and not (old[0].game.line or old[0].match.result):
                self._games.delete(old[1].path)
        except OSError as error:
            raise CannotStart(f"cannot save the game: {cause(error)}") from error
        shutil.rmtree(self._visitors, ignore_errors=True)
        # A new game has a new invite, so that the last friend's no longer opens the door.
        kept = {name: self.state.get(name) for name in ("port", "bind", "advertise")}
        self.state = kept | {"terms": [*_in_full(terms)]}
        return record, file

    async def close(self) -> None:
        await self.table.stop_the_clocks()
        await self.store_state()
        await self.dismiss_everyone(
            "The host has left. The game is saved for when they host again."
        )

    # The door

    def knows(self, code: str) -> bool:
        return codes.is_same(code, self.state["code"]) | codes.is_same(code, self.state["watch"])

    def admit(self, code: str, key: str | None, others: list[Visitor]) -> Visitor:
        if not codes.is_same(code, self.state["code"]):
            if sum(other.role is Role.WATCHER for other in others) >= limits.WATCHERS_OF_A_HOST:
                raise TurnedAway("This game has as many watchers as it can take. Try again later.")
            name = secrets.token_hex(8)
            return Visitor(Role.WATCHER, name, self._visitors / name)
        if self.state.get("key") not in (None, key):
            raise TurnedAway(
                "Someone with another SSH key has this seat. The host can free it: w, then f."
            )
        self.state["key"] = key
        return Visitor(Role.GUEST, GUEST, self._visitors / GUEST)

    def seen_off(self, visitor: Visitor, others: list[Visitor]) -> None:
        if visitor.role is Role.WATCHER and visitor.folder:
            shutil.rmtree(visitor.folder, ignore_errors=True)

    # The screens

    async def arrived(self, client: Client, name: str) -> None:
        role, side = client.visitor.role, self.table.side_of(client.visitor.member)
        client.name = self.table.match.seat(side).name if side else "A watcher"
        if role is Role.GUEST and not name and self.state.get("for"):
            name = str(self.state["for"])
        needs_name = role is Role.GUEST and not (name or self.state.get("taken"))
        if name:
            with suppress(Refused):
                await self._rename(client, name)
        client.send(Welcome(protocol.VERSION, role, client.name, needs_name))
        if role is Role.GUEST:
            self.table.vacant, self.state["taken"] = "", True
            await self.store_state()
        self._tell_the_host()
        await self.table.enter(client)

    async def heard(self, client: Client, message: ToServer) -> None:
        is_host = client.visitor.role is Role.HOST
        match message:
            case protocol.Act(action="Stop") if not is_host:
                raise Refused("only the host can call the game off")
            case protocol.Act():
                await self.table.act(client, message)
            case protocol.Rename(name) if client.visitor.role is Role.GUEST:
                await self._rename(client, tidy_name(name) or client.name)
            case protocol.FreeSeat() if is_host:
                await self._free_the_seat()
            case protocol.Goodbye():
                self.state["open"] = self.state["open"] and not is_host
            case _:
                raise Refused("that cannot be done here")

    async def left(self, client: Client) -> None:
        self.table.leave(client)

    async def _rename(self, client: Client, name: str) -> None:
        if (side := self.table.side_of(client.visitor.member)) is None:
            return
        if name == self.table.match.seat(side.opponent).name:
            name = f"{name[:20]} ({2 if side is Player.O else 1})"
        await self.table.rename(client.visitor.member, name)
        client.name = name

    async def _free_the_seat(self) -> None:
        for client in self.clients:
            if client.visitor.role is Role.GUEST:
                client.dismiss("The host has freed the seat for someone else.")
        self.state |= {"key": None, "taken": False}
        self.table.vacant = GUEST
        shutil.rmtree(self._visitors / GUEST, ignore_errors=True)
        await self.table.stop_the_clocks()  # or the host could win by emptying the seat
        await self.store_state()
        with suppress(Refused):
            if not self.table.match.result:  # a finished game keeps the name of who played it
                await self.table.rename(GUEST, GUEST.capitalize())
        self._tell_the_host()
        self.table.announce()

    def _tell_the_host(self) -> None:
        for client in self.clients:
            if client.visitor.role is Role.HOST:
                client.send(self.invitation._replace(is_locked=bool(self.state.get("key"))))

    async def _changed(self, table: SharedTable, before: Record) -> None:
        if table.file.path and table.file.path.name != self.state["game"]:
            self.state["game"] = table.file.path.name
            await self.store_state()


def _in_full(terms: Terms) -> TermsText:
    return TermsText.of(terms.checked()._replace(side=terms.side or Player.X))
