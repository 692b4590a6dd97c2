"""One table, with a host, a seat for a guest, and perhaps some watchers."""

from __future__ import annotations

import asyncio
import os
import secrets
import shutil
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from tictactoe_tui.games import Player
from tictactoe_tui.match import Refused, Seat
from tictactoe_tui.records.record import Record
from tictactoe_tui.remote import local_socket, protocol
from tictactoe_tui.remote.hosted_state import GUEST, HOST, HostedState
from tictactoe_tui.remote.hosting import HostOptions, Start
from tictactoe_tui.remote.protocol import Invitation, Role, ToServer, Welcome
from tictactoe_tui.storage import json_file
from tictactoe_tui.storage.files import write_atomically
from tictactoe_tui.storage.results import Owner
from tictactoe_tui.storage.saved_games import SavedGames, SaveFile
from tictactoe_tui.text import cause

from . import codes, limits
from .address import Address, CannotStart
from .game_server import Ask, Client, GameServer, Login, NotAdmitted, Visitor, clean_name
from .log import log
from .shared_table import SharedTable

_SEAT_FREED = "That invite no longer works. Ask the host for the new one."


class HostedGame(GameServer):
    table: SharedTable
    wrong_code = "That code is wrong, or the game is no longer hosted. Ask for the invite again."

    def __init__(self, folder: Path, options: HostOptions) -> None:
        """`folder` is inside the host's data folder, beside the games. Raises `CannotStart`."""
        super().__init__(folder)
        self._games = SavedGames(folder.parent, owner=Owner(folder.parent))
        self._visitors = folder / "visitors"
        self.state = self._load_state()
        self._storing = asyncio.Lock()
        self.options = self.state.resolve(options, self._games)
        #: These are set once it listens: an address and a host key, or else the line to join by.
        self.address: Address | None = None
        self.fingerprint = self.local_invite = ""

    def _load_state(self) -> HostedState:
        path = self.folder / "state.json"
        try:
            state, trouble = HostedState.load(path, self._games)
            if trouble:
                log.warning("%s: %s. It is set aside, and the invite is a new one.", path, trouble)
                path.replace(path.with_name("state.json.broken"))
        except (json_file.TooNew, OSError) as error:
            raise CannotStart(f"{path}: {error}") from error
        return state

    async def set_up(self) -> None:
        """Open the stored game or start a new one. Raises `CannotStart`."""
        stored = self.state.open_game(self._games)
        if self.options.start is Start.NEW:
            stored = self._new_game(stored)
        elif not stored:
            raise CannotStart("there is no hosted game to carry on with")
        state = self.state
        self.table = SharedTable(state.table_id, *stored, self._changed)
        self.table.vacant = "" if state.is_seat_taken else GUEST
        state.is_open, state.guest_user = True, self.options.guest_user
        state.game = self.table.file_name
        state.code = state.code or codes.new_code()
        state.watch_code = state.watch_code or codes.new_code()
        for folder in self._visitors.glob("*"):
            if folder.name != GUEST:  # A crash has left a watcher's folder behind.
                shutil.rmtree(folder, ignore_errors=True)
        if not await self._store():
            raise CannotStart(f"cannot save anything in {self.folder}")

    def _new_game(self, old: tuple[Record, SaveFile] | None) -> tuple[Record, SaveFile]:
        terms, file = self.options.terms, self._games.new_file()
        members = (GUEST, HOST) if terms.side is Player.O else (HOST, GUEST)
        x, o = (Seat(member.capitalize()) for member in members)
        record = replace(Record.new(terms.start(x, o)), members=members)
        try:
            file.save(record)
            if old and old[1].path and not (old[0].match.has_begun or old[0].match.result):
                self._games.delete(old[1].path)
        except OSError as error:
            raise CannotStart(f"cannot save the game: {cause(error)}") from error
        shutil.rmtree(self._visitors, ignore_errors=True)
        self.state = self.state.for_new_game(terms)
        return record, file

    async def _store(self) -> bool:
        """Return whether the state reached the disk. If it did not, the log says why."""
        async with self._storing:
            data = json_file.encoded(self.state.values())
            try:
                await asyncio.to_thread(write_atomically, self.folder / "state.json", data)
            except OSError as error:
                log.error("cannot save %s: %s", self.folder, cause(error))
                return False
        return True

    async def close(self) -> None:
        await self.table.stop_the_clocks()
        await self._store()
        await self.disconnect_all("The host has left. The game is saved for when they host again.")

    # Logging in

    def accepts(self, code: str) -> bool:
        return codes.is_same(code, self.state.code) | codes.is_same(code, self.state.watch_code)

    def takes_key(self, code: str, key: str) -> bool:
        return self.state.guest_key in (None, key) or not codes.is_same(code, self.state.code)

    async def identify(self, login: Login, ask: Ask) -> Visitor:
        if codes.is_same(login.code, self.state.code):
            return Visitor(Role.GUEST, GUEST, self._visitors / GUEST, login)
        name = secrets.token_hex(8)
        return Visitor(Role.WATCHER, name, self._visitors / name, login)

    def admit(self, visitor: Visitor, others: list[Visitor]) -> None:
        if not self.accepts(visitor.login.code):
            raise NotAdmitted(_SEAT_FREED)
        alike = sum(other.role is visitor.role for other in others)
        if visitor.role is Role.WATCHER:
            if alike >= limits.WATCHERS_OF_A_HOST:
                raise NotAdmitted("This game has as many watchers as it can take. Try again later.")
        elif self.state.guest_key not in (None, visitor.login.key):
            raise NotAdmitted(
                "Someone with another SSH key has this seat. The host can free it: f, then d."
            )
        elif alike >= limits.LINKS_A_GUEST:
            raise NotAdmitted("You are connected several times already. Try again in a moment.")
        else:
            self.state.guest_key = visitor.login.key

    def on_app_ended(self, visitor: Visitor, others: list[Visitor]) -> None:
        if visitor.role is Role.WATCHER and visitor.folder:
            shutil.rmtree(visitor.folder, ignore_errors=True)

    # Messages from the apps

    async def on_connect(self, client: Client, name: str) -> None:
        if (code := client.visitor.login.code) and not self.accepts(code):
            client.disconnect(_SEAT_FREED)
            return
        self.replace_older_links(client)
        role, side = client.visitor.role, self.table.side_of(client.visitor.member)
        client.name = self.table.match.seat(side).name if side else "A watcher"
        if role is Role.GUEST and not name:
            name = self.state.guest_user or ""
        elif role is Role.HOST and not name and self.state.guest_user:
            name = local_socket.user_name(os.geteuid())
        needs_name = role is Role.GUEST and not (name or self.state.is_seat_taken)
        if name:
            with suppress(Refused):
                await self._rename(client, name)
        client.send(Welcome(protocol.VERSION, role, client.name, needs_name))
        if role is Role.GUEST:
            self.table.vacant, self.state.is_seat_taken = "", True
            await self._store()
        self._send_invitation()
        await self.table.enter(client)

    async def on_message(self, client: Client, message: ToServer) -> None:
        is_host = client.visitor.role is Role.HOST
        match message:
            case protocol.Act(action="Stop") if not is_host:
                raise Refused("only the host can call the game off")
            case protocol.Act():
                await self.table.act(client, message)
            case protocol.Rename(name) if client.visitor.role is Role.GUEST:
                await self._rename(client, clean_name(name) or client.name)
            case protocol.FreeSeat() if is_host:
                await self._free_the_seat()
            case protocol.Goodbye():
                self.state.is_open = self.state.is_open and not is_host
            case _:
                raise Refused("that cannot be done here")

    async def on_disconnect(self, client: Client) -> None:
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
                client.disconnect("The host has freed the seat for someone else.")
        self.state.guest_key, self.state.is_seat_taken = None, False
        self.state.code = codes.new_code()  # Or whoever was dropped would come straight back.
        self.table.vacant = GUEST
        shutil.rmtree(self._visitors / GUEST, ignore_errors=True)
        await self.table.stop_the_clocks()  # The host must not win by emptying the seat.
        await self._store()
        with suppress(Refused):
            if not self.table.match.result:  # A finished game keeps its players' names.
                await self.table.rename(GUEST, GUEST.capitalize())
        self._send_invitation()
        self.table.announce()

    def _send_invitation(self) -> None:
        invitation, state = Invitation(self.local_invite), self.state
        if self.address:
            invites = self.address.invite(state.code), self.address.invite(state.watch_code)
            invitation = Invitation(*invites, self.fingerprint, bool(state.guest_key))
        for client in self.clients:
            if client.visitor.role is Role.HOST:
                client.send(invitation)

    async def _changed(self, table: SharedTable, before: Record) -> None:
        if table.file_name != self.state.game:
            self.state.game = table.file_name
            await self._store()
