"""The club's server, which answers its visitors' messages and keeps its time."""

from __future__ import annotations

import asyncio
import secrets
import time
from collections.abc import Coroutine
from contextlib import suppress
from pathlib import Path
from typing import Any

from tictactoe_tui.games import Player
from tictactoe_tui.match import Refused, Seat, Terms
from tictactoe_tui.remote import protocol
from tictactoe_tui.remote.protocol import FromServer, Role, TermsText, ToServer
from tictactoe_tui.words.terms import describe

from .. import codes, limits
from ..address import Address
from ..client import Client, Visitor
from ..game_server import GameServer
from ..log import log
from .admission import BANNED, MADE_WAY, Admission
from .arena import Arena
from .lobby import send_lobbies
from .members import Member, NameTaken
from .state import ClubState
from .tables import ClubTable, Origin

#: Changes to the lobby are gathered for this long, so that a busy club sends it less often.
_LOBBY_SECONDS = 0.1
_ARENA_TICK_SECONDS, _SWEEP_SECONDS = 0.5, 60
_SECONDS_AFTER_A_FAILURE = 5
_DID_NOT_START = "Your arena game waited too long for you. Join again in the lobby."
_IF_IT_IS_YOU = {
    True: "that name is taken. If by you, come back by your personal line, or ask for club recover",
    False: "that name is taken. If by you, pick your key with ssh -i, or ask for club recover",
}


class Club(GameServer):
    def __init__(
        self, folder: Path, is_open: bool, seats: int | None = None, may_rebuild: bool = True
    ) -> None:
        """Raises `CannotStart`."""
        super().__init__(folder)
        self.state = ClubState(folder, may_rebuild, self._table_changed)
        self.admission = Admission(self.state, is_open, seats or limits.VISITORS, self.disconnect)
        self._lobby_timer: asyncio.TimerHandle | None = None
        self._tasks: set[asyncio.Task[None]] = set()

    async def set_up(self, address: Address) -> None:
        """Raises `CannotStart`."""
        await self.state.load(address)

    def start_keeping_time(self) -> None:
        self._in_the_background(self._keep_time())

    @property
    def invite(self) -> str:
        return self.state.address.invite("play" if self.admission.is_open else self.state.code)

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*(table.stop_the_clocks() for table in self.state.tables))
        await self.disconnect_all("The club is closing. Your games are saved until it is back.")

    def _in_the_background(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    # Logging in

    def accepts(self, code: str) -> bool:
        return self.admission.accepts(code)

    def takes_key(self, code: str, key: str) -> bool:
        return self.admission.takes_key(code, key)

    def admit(
        self, code: str, key: str | None, others: list[Visitor], address: str = ""
    ) -> Visitor:
        return self.admission.admit(code, key, others, address)

    def on_app_ended(self, visitor: Visitor, others: list[Visitor]) -> None:
        if all(other.member != visitor.member for other in others):
            self.admission.making_way.discard(visitor.member)
            self.state.members.forget_if_unnamed(
                self.state.members[visitor.member], self.state.has_a_stake
            )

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
        if member.is_banned or member.id in self.admission.making_way:
            client.disconnect(BANNED if member.is_banned else MADE_WAY)
            return
        log.info("%s arrived from %s", member.name, visitor.address)
        self.state.members.note_a_visit(member)
        self._welcome(client)
        self.lobby_changed(at_once=True)
        self._in_the_background(self.state.results.hand_out(member))

    async def on_message(self, client: Client, message: ToServer) -> None:
        member, table = (
            self.state.members[client.visitor.member],
            self.state.tables.seated.get(client),
        )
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
        match message:
            case protocol.Rename(name):
                await self._take_a_name(client, member, name)
            case protocol.Sit(table):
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
            case protocol.Withdraw(id):
                self._withdraw_challenge(member, id)
            case protocol.TakeUp(id):
                await self._accept_challenge(client.visitor, id)
            case protocol.EnterArena(is_in) if self.state.arena:
                self.state.arena.enter(member.id, is_in)
            case _:
                raise Refused("that cannot be done here")

    async def on_disconnect(self, client: Client) -> None:
        member = self.state.members[client.visitor.member]
        if not self.clients_of(member.id):
            log.info("%s left", member.name)
            self.state.members.note_a_visit(member)
            self.state.challenges.remove(lambda c: c.is_open and c.poster == member.id)
        await self.state.tables.seat(client, "")
        self.lobby_changed()

    def _welcome(self, client: Client) -> None:
        visitor, member = client.visitor, self.state.members[client.visitor.member]
        client.name = member.name
        challenge = self.state.challenges.with_code(visitor.code)
        tables = [
            table.id
            for table in sorted(self.state.tables.of(member.id), key=lambda t: -t.origin.arena)
            if table.match.mover
            and (
                table.origin.arena
                or (table.origin.code and codes.is_same(visitor.code, table.origin.code))
            )
        ]
        client.send(
            protocol.Welcome(
                protocol.VERSION,
                Role.MEMBER,
                member.name,
                needs_name=member.own_name is None,
                way_back=visitor.personal_invite,
                is_new=visitor.is_new,
                id=member.public_id,
                challenge=challenge.id if challenge and challenge.poster != member.id else "",
                table=next(iter(tables), ""),
            )
        )

    async def _take_a_name(self, client: Client, member: Member, name: str) -> None:
        visitor, is_first = client.visitor, member.own_name is None
        if is_first:
            self.admission.require_room_for_a_name(visitor.address)
        try:
            await self.rename(member, name)
        except NameTaken:
            if is_first:
                raise Refused(_IF_IT_IS_YOU[bool(visitor.personal_invite)]) from None
            raise
        if is_first:
            self.admission.note_a_newcomer(visitor.address)

    async def rename(self, member: Member, name: str) -> None:
        """Their unfinished games take the new name too. Raises `Refused`."""
        old = member.name
        self.state.members.rename(member, name)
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

    def _post_challenge(
        self, member: Member, terms: TermsText, name: str, is_private: bool
    ) -> None:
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
        if not challenge or challenge.poster == taker or challenge.opponent not in ("", taker):
            raise Refused("that challenge is gone")
        if challenge.code and not codes.is_same(visitor.code, challenge.code):
            raise Refused("that challenge is gone")
        poster = challenge.poster
        self.state.tables.require_room_for(taker)
        try:
            self.state.tables.require_room_for(poster)
        except Refused:
            raise Refused("they have too many games open: try again when one is over") from None
        self.state.results.require_room_for_a_game(poster, taker)
        self.state.tables.require_a_free_table(visitor.address)
        if challenge.code:
            self.admission.retire(challenge.code)
        self.state.challenges.remove(
            lambda c: c is challenge or (c.is_open and c.poster in (poster, taker))
        )
        terms = challenge.terms.parse()
        terms = terms._replace(side=terms.side or secrets.choice([*Player]))
        friend = taker if challenge.code and visitor.personal_invite else ""
        members = (poster, taker) if terms.side is Player.X else (taker, poster)
        await self._start_a_game(terms, members, Origin(visitor.address, 0, challenge.code, friend))

    async def _start_a_game(self, terms: Terms, members: tuple[str, str], origin: Origin) -> None:
        x, o = (Seat(self.state.members[member].name) for member in members)
        table = await self.state.tables.open(terms.start(x, o), members, origin)
        for member, opponent in zip(members, (o, x), strict=True):
            self.tell(member, protocol.Paired(table.id, opponent.name, bool(origin.arena)))
        self.lobby_changed()

    def _table_changed(self, counted_table: ClubTable | None) -> None:
        if counted_table:
            if self.state.arena and counted_table.origin.arena == self.state.arena.id:
                self.state.arena.recount()
            for member in filter(self.clients_of, counted_table.members):
                self._in_the_background(self.state.results.hand_out(self.state.members[member]))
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

    async def sweep(self) -> None:
        self.state.challenges.expire()
        await self.state.tables.close_the_deserted()
        self.lobby_changed()

    def start_an_arena(self, terms: TermsText, minutes: float) -> None:
        """Raises `Refused`."""
        if self.state.arena and not self.state.arena.is_over:
            raise Refused("an arena is under way: wait for it to end, or run club close arena")
        Arena.create(self.state.database, terms, minutes)
        self.state.arena = Arena.latest(self.state.database, self.state.results, self.state.tables)
        log.info("an arena of %s has begun, for %g minutes", describe(terms.parse()), minutes)
        self.tell_everyone(
            f"An arena of {describe(terms.parse())} has begun. Join it in the lobby."
        )
        self.lobby_changed()

    async def run_the_arena(self) -> None:
        """End it if its time is up, or else start whatever games are due."""
        if not (arena := self.state.arena) or arena.is_over:
            return
        if (now := time.time()) >= arena.ends_at:
            await arena.finish()
            log.info("the arena is over. %s", self.state.arena_result)
            self.tell_everyone(f"The arena is over. {self.state.arena_result}")
            self.lobby_changed()
            return
        for member in await arena.end_stalled_games(now):
            self.tell(member, protocol.Said(_DID_NOT_START))
        here = (c.visitor.member for c in self.clients if self._is_free_to_be_paired(c))
        games = [
            self._start_a_game(arena.terms.parse(), members, Origin(arena=arena.id))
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
