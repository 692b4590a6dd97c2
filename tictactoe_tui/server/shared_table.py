"""One match between two members. It alone judges moves and time, and saves before it announces."""

from __future__ import annotations

import asyncio
import time
import zlib
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

from tictactoe_tui.games import IllegalMove, Player
from tictactoe_tui.match import Match, OfferKind, Refused, Seat, actions
from tictactoe_tui.records.record import Record
from tictactoe_tui.remote.protocol import SHARED_ACTIONS, Act, TableView
from tictactoe_tui.storage.saved_games import SaveFile
from tictactoe_tui.text import cause

from . import limits
from .game_server import Client

#: Plain ssh reports no move times, so each move gets this long free for network lag.
LAG_SECONDS = 0.3
_SECONDS_BEFORE_RETRY = 5.0


class SharedTable:
    """A table that a server judges.

    `changed` is called with the previous record, after each save and before its announcement.

    `check` may refuse a player's action that the game itself would allow.
    """

    def __init__(
        self,
        id: str,
        record: Record,
        file: SaveFile,
        changed: Callable[[SharedTable, Record], Awaitable[None]],
        check: Callable[[SharedTable, actions.Action], None] = lambda *_: None,
    ) -> None:
        self.id, self.record, self.file, self._changed = id, record, file, changed
        self._check = check
        self.clients: list[Client] = []
        #: This names the member, if any, whose seat nobody has taken yet.
        self.vacant = ""
        #: These members were away when the game ended, and have not been back.
        self.missed_the_result: set[str] = set()
        self._lock = asyncio.Lock()
        self._flag_task: asyncio.Task[None] | None = None
        # In a new game, and after a restart, no time runs until both are here.
        self._clocks_may_run = False
        self._left_at: dict[str, float] = {}
        #: When a move was last made or the game ended, by the calendar.
        self.changed_at = time.time()
        with suppress(OSError):
            self.changed_at = file.path.stat().st_mtime if file.path else self.changed_at

    @property
    def match(self) -> Match:
        return self.record.match

    @property
    def members(self) -> tuple[str, str]:
        assert self.record.members is not None
        return self.record.members

    @property
    def game_name(self) -> str:
        return self.file.path.stem if self.file.path else ""

    @property
    def file_name(self) -> str:
        return self.file.path.name if self.file.path else ""

    @property
    def idle_seconds(self) -> float:
        return time.time() - self.changed_at

    @property
    def is_in_an_arena(self) -> bool:
        return False

    def side_of(self, member: str) -> Player | None:
        return {self.members[0]: Player.X, self.members[1]: Player.O}.get(member)

    @property
    def present(self) -> set[Player]:
        staying = (client.visitor.member for client in self.clients if not client.is_disconnecting)
        return {side for member in staying if (side := self.side_of(member))}

    async def enter(self, client: Client) -> None:
        self.clients.append(client)
        self._left_at.pop(client.visitor.member, None)
        self.missed_the_result.discard(client.visitor.member)
        async with self._lock:
            if len(self.present) == 2 and not self._clocks_may_run:
                self._clocks_may_run = True
                resumed = self.match.apply(Player.X, actions.ResumeClock(), time.monotonic())
                self.record = replace(self.record, match=resumed)
                self._watch_the_flag()
        self.announce()

    def leave(self, client: Client) -> None:
        if client in self.clients:
            self.clients.remove(client)
            side = self.side_of(client.visitor.member)
            if side and side not in self.present:
                self._left_at[client.visitor.member] = time.monotonic()
            self.announce()

    async def act(self, client: Client, act: Act) -> None:
        """Judge, save and announce a player's action. Raises `Refused`."""
        received_at = time.monotonic()  # Waiting for the lock is not charged to the player.
        async with self._lock:
            if not (player := self.side_of(client.visitor.member)):
                raise Refused("you are only watching")
            self._check(self, action := self._action_in(act, player))
            await self._apply(player, action, received_at)

    async def rename(self, member: str, name: str) -> None:
        """Raises `Refused` if the new name cannot be saved."""
        async with self._lock:
            x, o = (
                Seat(name) if member == seated else self.match.seat(player)
                for player, seated in zip(Player, self.members, strict=True)
            )
            if (x, o) != (self.match.x, self.match.o):
                before = self.record
                await self._store(replace(before, match=replace(self.match, x=x, o=o)))
                await self._changed(self, before)
                self.announce()

    async def start_next_game(self) -> None:
        async with self._lock:
            with suppress(Refused):
                if self.match.result:
                    await self._apply(Player.X, actions.NextGame())

    async def forfeit_if_stalled(self) -> set[Player]:
        """Return who keeps the clocks waiting. If one keeps the game from starting, they lose.

        Raises `Refused`.
        """
        async with self._lock:
            if not (self.match.mover and self.match.clock) or self.match.clock.running:
                return set()
            at_fault = {*Player} - self.present or {self.match.mover}
            if len(at_fault) == 1 and not self.match.has_begun:
                await self._apply(next(iter(at_fault)).opponent, actions.Claim())
            return at_fault

    async def stop(self) -> None:
        """Stop an unfinished game with no result, even in a series. Raises `Refused`."""
        async with self._lock:
            if self.match.mover:
                before = self.record
                paused = self.match.apply(Player.X, actions.PauseClock(), time.monotonic())
                stopped = replace(paused, stopped=not paused.result, offer=None)
                await self._store(before.with_match(stopped))
                await self._changed(self, before)
                self._watch_the_flag()
                self.announce()

    async def stop_the_clocks(self) -> None:
        """Pause the clocks until both players are at the table again."""
        async with self._lock:
            self._clocks_may_run = False
            with suppress(Refused):
                if self.match.clock and self.match.clock.running:
                    await self._apply(Player.X, actions.PauseClock())

    def _action_in(self, act: Act, player: Player) -> actions.Action:
        match = self.match
        # Resigning means the same whatever has just been played.
        if act.game != self.game_name or (
            act.action != "Resign" and act.position != self._position
        ):
            raise Refused("the game has moved on")
        if act.action == "Play":
            if match.mover is player.opponent:
                raise Refused("it is not your turn")
            try:
                return actions.Play(match.game.state.parse_move(act.detail))
            except IllegalMove as error:
                raise Refused(str(error)) from error
        if act.action not in SHARED_ACTIONS:
            raise Refused("that cannot be done against a remote opponent")
        action = SHARED_ACTIONS[act.action]()
        is_answer = isinstance(action, (actions.Accept, actions.Decline))
        if is_answer and not (match.offer and match.offer.kind.value == act.detail):
            raise Refused("that offer no longer stands")
        why_not_stop = match.why_it_needs_a_result(True, self.is_in_an_arena)
        if isinstance(action, actions.Stop) and why_not_stop:
            raise Refused(why_not_stop)
        if isinstance(action, actions.OfferTakeback) and not match.has_moved(player):
            raise Refused("you have no move to take back")
        if isinstance(action, actions.Claim) and self._claim_in(player) != 0:
            raise Refused("the game cannot be claimed yet: the status says when it can")
        return action

    async def _apply(self, player: Player, action: actions.Action, at: float | None = None) -> None:
        before, clock, now = self.record, self.match.clock, at or time.monotonic()
        if isinstance(action, actions.Play) or self.match.is_out_of_time(now):
            now = max(now - LAG_SECONDS, clock.since if clock else 0)
        player, action, match = self.match.step(player, action, now)
        if before.match.result and not match.result:
            (x, o), offer = self.members, before.match.offer
            members = (x, o) if offer and offer.kind is OfferKind.SAME_SIDES else (o, x)
            await self._store(replace(Record.new(match), members=members), is_new_game=True)
            self._clocks_may_run = len(self.present) == 2
        else:
            if not self._clocks_may_run:
                match = match.apply(player, actions.PauseClock(), now)
            try:
                await self._store(before.with_match(match))
            except Refused:
                if isinstance(action, (actions.Play, actions.PauseClock)):
                    self._hold_the_clock(now)
                raise
        if bool(match.result) != bool(before.match.result):
            absent = {member for member in self.members if self.side_of(member) not in self.present}
            self.missed_the_result = absent if match.result else set()
        await self._changed(self, before)
        if match.clock and match.clock != clock and match.game != before.game:
            # Neither the lag nor the saving is charged to whoever moves next.
            started = replace(match.clock, since=time.monotonic())
            self.record = replace(self.record, match=replace(match, clock=started))
        self._watch_the_flag()
        self.announce(player, action)

    def _hold_the_clock(self, now: float) -> None:
        """Pause the clock until a move is saved, so that nobody loses on time to a full disk."""
        held = self.match.apply(Player.X, actions.PauseClock(), now)
        self.record = replace(self.record, match=held)
        self._watch_the_flag()
        self.announce()

    async def _store(self, record: Record, is_new_game: bool = False) -> None:
        file = self.file.games.new_file() if is_new_game else self.file
        try:
            # Saving syncs and may wait on a lock, which must not hold up the other tables.
            await asyncio.to_thread(file.save, record)
        except OSError as error:
            raise Refused(
                f"that could not be saved, so it does not count: {cause(error)}"
            ) from error
        if (record.game, record.match.result) != (self.record.game, self.match.result):
            self.changed_at = time.time()
        self.record, self.file = record, file

    def _watch_the_flag(self) -> None:
        if self._flag_task and self._flag_task is not asyncio.current_task():
            self._flag_task.cancel()
        is_running = self.match.clock and self.match.clock.running
        self._flag_task = asyncio.create_task(self._wait_for_the_flag()) if is_running else None

    async def _wait_for_the_flag(self) -> None:
        while (clock := self.match.clock) and (mover := clock.running):
            left = clock.read(time.monotonic() - LAG_SECONDS).of(mover)
            await asyncio.sleep(left + 0.005)
            async with self._lock:
                if not self.match.is_out_of_time(time.monotonic() - LAG_SECONDS):
                    continue
                with suppress(Refused):
                    await self._apply(mover.opponent, actions.Flag())
                    return
            await asyncio.sleep(_SECONDS_BEFORE_RETRY)

    def _claim_in(self, player: Player | None) -> float | None:
        """Return the seconds until `player` may claim the game, or None if they may not."""
        match = self.match
        if not (player and match.mover and match.has_begun) or self.vacant:
            return None
        if not (match.clock and match.clock.running):
            left = max(limits.CLAIM_SECONDS_UNTIMED - self.idle_seconds, 0)
            return left if match.mover is player.opponent else None
        left_at = self._left_at.get(self.members[player is Player.X])
        return left_at and max(left_at + limits.CLAIM_SECONDS - time.monotonic(), 0)

    @property
    def _position(self) -> str:
        moves = " ".join(map(str, self.match.game.moves))
        return f"{self.match.game.ply}-{zlib.crc32(moves.encode()):x}"

    def announce(self, actor: Player | None = None, action: actions.Action | None = None) -> None:
        clock = self.match.clock
        view = TableView(
            table=self.id,
            game=self.game_name,
            position=self._position,
            record=str(replace(self.record, members=("-", "-"))),
            side=None,
            running=clock.running if clock else None,
            times=clock.read(time.monotonic()) if clock else None,
            offer=self.match.offer,
            actor=actor,
            action=type(action).__name__ if action else "",
            present=sorted(self.present),
            vacant=self.side_of(self.vacant),
            claim_in=None,
            is_in_an_arena=self.is_in_an_arena,
            watchers=[c.name for c in self.clients if not self.side_of(c.visitor.member)],
        )
        for client in self.clients:
            side = self.side_of(client.visitor.member)
            client.send(view._replace(side=side, claim_in=self._claim_in(side)))
