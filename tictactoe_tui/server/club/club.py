"""The club's server, which answers its visitors' messages and keeps its time."""

from __future__ import annotations

import asyncio
import secrets
import shutil
import time
from collections.abc import Coroutine
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from tictactoe_tui.games import Player
from tictactoe_tui.match import Refused, Seat, Terms
from tictactoe_tui.remote import protocol
from tictactoe_tui.remote.protocol import FromServer, Role, ToServer, Way
from tictactoe_tui.words.status import describe

from .. import limits
from ..address import Address, CannotStart
from ..game_server import Ask, Client, GameServer, Login, NotAdmitted, Visitor
from ..log import log
from .arena import Arena
from .door import Door, Occupant, who_makes_way
from .folder import keep_a_copy
from .lobby import send_lobbies
from .members import Member
from .state import ClubState
from .tables import ClubTable, Origin

#: Changes to the lobby are gathered for this long, so that a busy club sends it less often.
_LOBBY_SECONDS = 0.1
_ARENA_TICK_SECONDS, _SWEEP_SECONDS, _BACKUP_SECONDS = 0.5, 60, 3600
_SECONDS_AFTER_A_FAILURE = 5
_DID_NOT_START = "Your arena game waited too long for you. Join again in the lobby."
_MADE_WAY = "The club is full, and someone else needed your seat. Try again in a while."


class Club(GameServer):
    wrong_code = "That code is wrong. Check the part before the @, or ask for the invite again."

    def __init__(self, folder: Path, is_open: bool, seats: int | None = None) -> None:
        """Raises `CannotStart`."""
        super().__init__(folder)
        self.state = ClubState(folder, self._table_changed)
        self.door, self._seats = (
            Door(self.state, is_open, self.clients_of),
            seats or limits.VISITORS,
        )
        #: These members have been told to go, and their apps are still ending.
        self._making_way: set[str] = set()
        #: For each member, the link that last did anything. Several may share a key.
        self._active: dict[str, Client] = {}
        self._accepting = asyncio.Lock()
        self._lobby_timer: asyncio.TimerHandle | None = None
        self._tasks: set[asyncio.Task[None]] = set()

    async def set_up(self, address: Address) -> None:
        """Raises `CannotStart`."""
        await self.state.load(address)

    async def start_keeping_time(self) -> None:
        await self._back_up()
        self._in_the_background(self._keep_time())
        self._in_the_background(self._keep_backing_up())

    @property
    def invite(self) -> str:
        return self.state.address.invite("play" if self.door.is_open else self.state.code)

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*(table.stop_the_clocks() for table in self.state.tables))
        await self.disconnect_all("The club is closing. Your games are saved until it is back.")
        await self._back_up()

    def _in_the_background(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    # Logging in

    def accepts(self, code: str) -> bool:
        return self.door.accepts(code)

    def takes_key(self, code: str, key: str) -> bool:
        return self.door.takes_key(code, key)

    async def identify(self, login: Login, ask: Ask) -> Visitor:
        return await self.door.identify(login, ask)

    def admit(self, visitor: Visitor, others: list[Visitor]) -> None:
        if why := self.door.why_shut_out(visitor):
            raise NotAdmitted(why)
        arena, unfinished = self.state.arena, [t for t in self.state.tables if t.match.goes_on]
        playing = {player for table in unfinished for player in table.members}
        if arena and not arena.is_closed:
            playing |= {player for player, is_in in arena.entrants.items() if is_in}
        staying = (other for other in others if other.member not in self._making_way)
        newcomer, *here = (
            Occupant(each.member, each.login.address, each.member in playing)
            for each in (visitor, *staying)
        )
        on_the_clock = (t for t in unfinished if t.match.clock and t.match.clock.running)
        away = {m for table in on_the_clock for m in table.members} - {o.member for o in others}
        kept = 0 if newcomer.is_in_a_game else len(away)
        if leaver := who_makes_way(newcomer, here, kept, self._seats):
            self._making_way.add(leaver.member)
            self.disconnect(leaver.member, _MADE_WAY)
        self._making_way.discard(visitor.member)

    def on_app_ended(self, visitor: Visitor, others: list[Visitor]) -> None:
        if all(other.member != visitor.member for other in others):
            self._making_way.discard(visitor.member)
            # The app of a member who is removed may have saved something as it ended.
            if visitor.member not in self.state.members and visitor.folder:
                shutil.rmtree(visitor.folder, ignore_errors=True)

    def clients_of(self, member: str) -> list[Client]:
        return [client for client in self.clients if client.visitor.member == member]

    def tell(self, member: str, message: FromServer) -> None:
        for client in self.clients_of(member):
            client.send(message)

    def tell_everyone(self, text: str) -> None:
        for client in self.clients:
            client.send(protocol.Said(text))

    def disconnect(self, member: str, why: str) -> None:
        for client in self.clients_of(member):
            client.disconnect(why)

    # Messages from the apps

    async def on_connect(self, client: Client, name: str) -> None:
        visitor, member = client.visitor, self.state.members[client.visitor.member]
        # A member who has set a password comes back here, and the old one's links then end.
        made_way = _MADE_WAY if member.id in self._making_way else ""
        for each in self.clients_of(member.id):
            if why := self.door.why_shut_out(each.visitor) or made_way:
                each.disconnect(why)
        if client.is_disconnecting:
            return
        log.info("%s arrived from %s", member.name, visitor.login.address)
        # Whoever comes by a key may be a neighbour, and replaces nobody until they enter a game.
        if visitor.way is not Way.KEY:
            self.replace_older_links(client)
        self.state.members.note_a_visit(member)
        self._welcome(client)
        self.lobby_changed(at_once=True)
        self._in_the_background(self.state.results.copy_games_to(member))

    async def on_message(self, client: Client, message: ToServer) -> None:
        member, table = (
            self.state.members[client.visitor.member],
            self.state.tables.seated.get(client),
        )
        self._active[member.id] = client
        if isinstance(message, protocol.Act) and table:
            await table.act(client, message)
            return
        try:
            await self._handle_request(client, member, message)
        except Refused as refusal:
            log.info("refused %s: %s", member.name, refusal)
            raise
        finally:
            self.lobby_changed()

    async def _handle_request(self, client: Client, member: Member, message: ToServer) -> None:
        visitor = client.visitor
        match message:
            case protocol.Rename(name):
                await self.rename(member, name)
            case protocol.NotMe() if visitor.way is Way.KEY:
                client.errand = partial(self.door.identify, visitor.login._replace(key=None))
                client.disconnect(f"You have left {member.name}'s place.")
            case protocol.SetPassword() if visitor.way is not Way.PASSWORD:
                client.errand = partial(self.door.set_password, visitor)
                client.disconnect("Enter alone goes back, and changes nothing.")
            case protocol.Sit(table):
                if (wanted := self.state.tables.get(table)) and wanted.side_of(member.id):
                    self.replace_older_links(client)
                await self.state.tables.seat(client, table)
            case protocol.Leave(table):
                if (
                    client in self.state.tables.seated
                    and self.state.tables.seated[client].id == table
                ):
                    await self.state.tables.seat(client, "")
                    self.lobby_changed(at_once=True)  # Their app is about to show it.
            case protocol.Propose(terms, opponent, is_private):
                self._post_challenge(member, terms, opponent, is_private)
                self.lobby_changed(at_once=True)  # Their app is about to show it.
            case protocol.Withdraw(id):
                self._withdraw_challenge(member, id)
            case protocol.TakeUp(id):
                async with self._accepting:
                    await self._accept_challenge(visitor, id)
            case protocol.EnterArena(is_in) if self.state.arena:
                self.state.arena.enter(member.id, is_in)
            case _:
                raise Refused("that cannot be done here")

    async def on_disconnect(self, client: Client) -> None:
        member = self.state.members[client.visitor.member]
        if self._active.get(member.id) is client:
            del self._active[member.id]
        if not self.clients_of(member.id):
            log.info("%s left", member.name)
            self.state.members.note_a_visit(member)
            self.state.challenges.remove(lambda c: c.is_open and c.poster == member.id)
        await self.state.tables.seat(client, "")
        self.lobby_changed()

    def _welcome(self, client: Client) -> None:
        visitor, member = client.visitor, self.state.members[client.visitor.member]
        client.name = member.name
        client.send(
            protocol.Welcome(
                protocol.VERSION,
                Role.MEMBER,
                member.name,
                needs_name=False,
                way=visitor.way,
                id=member.public_id,
                challenge=visitor.challenge,
                table=self._table_that_waits_for(client),
            )
        )

    def _table_that_waits_for(self, client: Client) -> str:
        """An arena's game, or with a password one whose clock is running, cannot wait for a key."""
        visitor = client.visitor
        if any(not (c is client or c.is_disconnecting) for c in self.clients_of(visitor.member)):
            return ""
        for table in sorted(self.state.tables.of(visitor.member), key=lambda t: -t.origin.arena):
            is_running = table.match.clock and table.match.clock.running
            if table.match.mover and (
                table.origin.arena or (is_running and visitor.way is not Way.KEY)
            ):
                return table.id
        return ""

    async def rename(self, member: Member, name: str, is_by_the_operator: bool = False) -> None:
        """Rename a member, in their unfinished games too. Raises `Refused`."""
        old = member.name
        self.state.members.rename(member, name, is_by_the_operator)
        if member.name != old:
            log.info("%s is now called %s", old, member.name)
        for client in self.clients_of(member.id):
            self._welcome(client)
        for table in self.state.tables.of(member.id):
            with suppress(Refused):
                if table.match.mover:
                    await table.rename(member.id, member.name)
        self.lobby_changed()

    # Challenges

    def _post_challenge(self, member: Member, terms: Terms, name: str, is_private: bool) -> None:
        self.state.tables.require_room_for(member.id)
        opponent = self.state.members.called(name) if name and not is_private else None
        if opponent is member or (opponent and opponent.is_banned):
            whom = "yourself" if opponent is member else "them"
            raise Refused(f"you cannot challenge {whom}: choose someone else")
        self.state.challenges.post(member.id, terms, opponent.id if opponent else "", is_private)

    def _withdraw_challenge(self, member: Member, id: str) -> None:
        challenge = self.state.challenges.get(id)
        if challenge and member.id in (challenge.poster, challenge.opponent):
            self.state.challenges.remove(lambda other: other is challenge)
            if member.id == challenge.opponent:
                self.tell(
                    challenge.poster, protocol.Said(f"{member.name} declines your challenge.")
                )

    async def _accept_challenge(self, visitor: Visitor, id: str) -> None:
        taker, challenge = visitor.member, self.state.challenges.get(id)
        is_for_them = challenge and (challenge.is_open or challenge.opponent == taker)
        if not (challenge and is_for_them) or challenge.poster == taker:
            raise Refused("that challenge is gone")
        poster, address = challenge.poster, visitor.login.address
        self.state.tables.require_room_for(taker)
        try:
            self.state.tables.require_room_for(poster)
        except Refused:
            raise Refused("they have too many games open: try again when one is over") from None
        self.state.results.require_room_for_a_game(poster, taker)
        self.state.tables.require_a_free_table(address)
        terms = challenge.terms._replace(side=challenge.terms.side or secrets.choice([*Player]))
        members = (poster, taker) if terms.side is Player.X else (taker, poster)
        await self._start_a_game(terms, members, Origin(address))
        self.state.challenges.remove(lambda c: c.id == id or (c.is_open and c.poster in members))

    async def _start_a_game(self, terms: Terms, members: tuple[str, str], origin: Origin) -> None:
        x, o = (Seat(self.state.members[member].name) for member in members)
        table = await self.state.tables.open(terms.start(x, o), members, origin)
        for member, opponent in zip(members, (o, x), strict=True):
            # An app goes to the table at once, which must not be a neighbour's on the same key.
            for client in (clients := self.clients_of(member)):
                if client is self._active.get(member, clients[0]):
                    client.send(protocol.Paired(table.id, opponent.name, bool(origin.arena)))
                else:
                    text = f"{client.name}'s game with {opponent.name} is ready, in the lobby."
                    client.send(protocol.Said(text))
        self.lobby_changed()

    def _table_changed(self, counted_table: ClubTable | None) -> None:
        if counted_table:
            if self.state.arena and counted_table.origin.arena == self.state.arena.id:
                self.state.arena.recount()
            for member in filter(self.clients_of, counted_table.members):
                self._in_the_background(
                    self.state.results.copy_games_to(self.state.members[member])
                )
        self.lobby_changed()

    def lobby_changed(self, at_once: bool = False) -> None:
        if at_once:
            if self._lobby_timer:
                self._lobby_timer.cancel()
            self._lobby_timer = None
            send_lobbies(self.state, self.clients)
        elif self.clients and not self._lobby_timer:
            loop = asyncio.get_running_loop()
            self._lobby_timer = loop.call_later(_LOBBY_SECONDS, self.lobby_changed, True)

    # Time

    async def _keep_time(self) -> None:
        swept_at = time.monotonic()
        while True:
            await asyncio.sleep(_ARENA_TICK_SECONDS)
            try:
                await self.run_the_arena()
                if time.monotonic() - swept_at >= _SWEEP_SECONDS:
                    swept_at = time.monotonic()
                    await self.sweep()
            except Exception:
                # One failure must not stop the club's time for good.
                log.exception("cannot run the arena, or close old games")
                await asyncio.sleep(_SECONDS_AFTER_A_FAILURE)

    async def _keep_backing_up(self) -> None:
        while True:
            await asyncio.sleep(_BACKUP_SECONDS)
            await self._back_up()

    async def _back_up(self) -> None:
        try:
            await asyncio.to_thread(keep_a_copy, self.folder)
        except CannotStart as error:
            log.error("%s", error)

    async def sweep(self) -> None:
        self.state.challenges.expire()
        await self.state.tables.close_the_deserted()
        self.lobby_changed()

    def start_an_arena(self, terms: Terms, minutes: float) -> None:
        """Raises `Refused`."""
        if self.state.arena and not self.state.arena.is_over:
            raise Refused("an arena is under way: wait for it to end, or run club close arena")
        Arena.create(self.state.database, terms, minutes)
        self.state.arena = self.state.arena_numbered(None)
        log.info("an arena has begun: %s, for %g min", describe(terms), minutes)
        self.tell_everyone(f"An arena has begun, in the lobby: {describe(terms)}.")
        self.lobby_changed()

    async def run_the_arena(self) -> None:
        """Wind it down if its time is up, or else start whatever games are due."""
        if not (arena := self.state.arena) or arena.is_over:
            return
        for member in await arena.end_stalled_games(now := time.time()):
            self.tell(member, protocol.Said(_DID_NOT_START))
        if arena.is_closed:
            await arena.wind_down()
            if arena.is_over:
                log.info("the arena is over. %s", arena.result)
                self.tell_everyone(f"The arena is over. {arena.result}")
            self.lobby_changed()
            return
        here = (c.visitor.member for c in self.clients if self._is_free_to_be_paired(c))
        games = [
            self._start_a_game(arena.terms, members, Origin(arena=arena.id))
            for members in arena.next_games([*dict.fromkeys(here)], now)
        ]
        for game in games:
            with suppress(Refused):  # They are paired again, once a game can be saved.
                await game

    def _is_free_to_be_paired(self, client: Client) -> bool:
        """Nobody is taken from another game whose clock is running."""
        table = self.state.tables.seated.get(client)
        if table and table.side_of(client.visitor.member) and not table.origin.arena:
            return not (table.match.clock and table.match.mover)
        return not client.is_disconnecting
