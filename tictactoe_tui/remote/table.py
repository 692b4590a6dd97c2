"""A table that a server runs. It passes actions on, and shows what the server decides."""

from __future__ import annotations

import asyncio
import re
import time
from dataclasses import replace
from enum import Enum, auto

from tictactoe_tui.coach.advice import ClubGame
from tictactoe_tui.games import Player
from tictactoe_tui.games.history import Game
from tictactoe_tui.match import Seat, actions
from tictactoe_tui.match.clock import Times
from tictactoe_tui.records.reader import parse_record
from tictactoe_tui.records.record import Record
from tictactoe_tui.records.source import Unreadable
from tictactoe_tui.records.tags import OWN_SEAT
from tictactoe_tui.storage.saved_games import SavedGames
from tictactoe_tui.tables.table import Acted, Notice, Table
from tictactoe_tui.text import cause, clipped, sentence

from .link import Link, LinkError
from .protocol import (
    SHARED_ACTIONS,
    Act,
    Answer,
    FromServer,
    Goodbye,
    Invitation,
    Leave,
    TableView,
)

#: What a key means when the opponent has a say in it.
_ASKING_FIRST = {
    actions.Undo: actions.OfferTakeback,
    actions.NextGame: actions.OfferRematch,
    actions.NextGameSameSides: actions.OfferSameSides,
}


class Presence(Enum):
    """Whether a seat's player is at the table."""

    HERE = auto()
    AWAY = auto()
    #: Nobody has taken the seat yet.
    VACANT = auto()


class RemoteTable(Table):
    """A server's table, as an app sees it. Each game is also saved in `copies`, if given.

    Raises `LinkError` if `view` is no game.
    """

    is_remote = True

    def __init__(self, link: Link, view: TableView, copies: SavedGames | None = None) -> None:
        self.link, self._view, self._copies = link, view, copies
        self._seen_at = time.monotonic()
        self._is_open = False
        self._claim_timer: asyncio.TimerHandle | None = None
        super().__init__(_record_in(view, self._seen_at))

    @property
    def game_id(self) -> str:
        return self._view.game if re.fullmatch(r"[\w-]{1,40}", self._view.game, re.ASCII) else ""

    @property
    def id(self) -> str:
        return self._view.table

    @property
    def opponent(self) -> Player | None:
        """The seat across the table, or None for a watcher."""
        return self._view.side and self._view.side.opponent

    @property
    def is_in_an_arena(self) -> bool:
        return self._view.is_in_an_arena

    @property
    def watchers(self) -> int:
        return len(self._view.watchers)

    @property
    def invite(self) -> str:
        """The line that brings a friend. Only the host has one."""
        return invitation.invite if (invitation := self.link.latest(Invitation)) else ""

    @property
    def why_not_leave(self) -> str:
        # Only a guest who came by SSH has their files on this machine.
        is_by_ssh = (invitation := self.link.latest(Invitation)) and invitation.fingerprint
        has_a_guest = is_by_ssh and not self.link.trouble and len(self._view.present) == 2
        return "Your friend is disconnected too, and is left with the records." * bool(has_a_guest)

    def presence_of(self, player: Player) -> Presence:
        if player is self._view.vacant:
            return Presence.VACANT
        return Presence.HERE if player in self._view.present else Presence.AWAY

    @property
    def seconds_to_claim(self) -> float | None:
        """How long until the game can be claimed from an absent opponent. None if it cannot."""
        if self._view.claim_in is None:
            return None
        return max(self._seen_at + self._view.claim_in - time.monotonic(), 0)

    @property
    def why_it_needs_a_result(self) -> str:
        return self.match.why_it_needs_a_result(True, self.is_in_an_arena)

    def allows(self, action: actions.Action) -> bool:
        if isinstance(action, actions.Claim):
            return self.seconds_to_claim == 0
        return self.opponent is not None and super().allows(action)

    def _as_applied(self, action: actions.Action) -> tuple[Player, actions.Action]:
        asking = _ASKING_FIRST.get(type(action))
        return self.our_side, asking() if asking else action

    def is_ours(self, player: Player) -> bool:
        return self._view.side is player

    def send(self, action: actions.Action) -> None:
        if isinstance(action, (actions.PauseClock, actions.ResumeClock, actions.TakeAdvice)):
            return  # Only the server judges time, and advice has no rating to cost here.
        kind, offer = type(self._as_applied(action)[1]), self.match.offer
        if self.link.trouble:
            self._announce(Notice(self.link.trouble))
        elif isinstance(action, actions.Redo):
            self._announce(Notice("There is no redo against a remote opponent."))
        else:
            detail = str(action.move) if isinstance(action, actions.Play) else ""
            if isinstance(action, (actions.Accept, actions.Decline)) and offer:
                detail = offer.kind.value
            self.link.ask(Act(self._view.game, self._view.position, kind.__name__, detail))

    async def answered(self) -> bool:
        return await self.link.answered()

    def open(self) -> None:
        self._is_open = True
        self.link.subscribe(self._hear)
        self.link.listen()
        # It may have changed while the screen was being built.
        if (view := self.link.latest(TableView)) is not self._view and view:
            self._hear(view)
        self._keep_a_copy()
        self._announce_the_claim()

    def close(self, on_purpose: bool = True) -> None:
        if not self._is_open:
            return
        self._is_open = False
        self.link.unsubscribe(self._hear)
        if self.link.welcome.is_club:
            self.link.send(Leave(self._view.table))
            return
        if self.link.trouble:
            self.link.stop_trying()
            return
        if on_purpose:
            self.link.send(Goodbye())
        self.link.close()

    def retry(self) -> None:
        if self.save_error:
            self._keep_a_copy()

    def _hear(self, message: FromServer | None) -> None:
        if isinstance(message, TableView) and message.table == self._view.table:
            self._take(message)
        elif isinstance(message, TableView) and not self.link.welcome.is_club:
            self.link.give_up("The host has started another game. Leave, and join again.")
        elif isinstance(message, Answer) and message.refusal:
            self._announce(Notice(sentence(message.refusal)))
        elif message is None:
            self.record = replace(self.record, match=self.match.seen_at(self.match.game.ply))
            self._announce(None)
        elif isinstance(message, Invitation):
            self._announce(None)

    def _take(self, view: TableView) -> None:
        now = time.monotonic()
        try:
            record = _record_in(view, now)
            if record.game.state.variant != self.match.game.state.variant:
                raise LinkError("the host sent a game of another kind")
        except LinkError as error:
            self._announce(Notice(sentence(str(error))))
            return
        self.record, self._view, self._seen_at = record, view, now
        self._keep_a_copy()
        self._announce_the_claim()
        kind, actor = SHARED_ACTIONS.get(view.action), view.actor
        self._announce(Acted(actor, kind()) if kind and actor else None)

    def _announce_the_claim(self) -> None:
        """Time alone makes a game claimable, so the server sends no word of it."""
        if self._claim_timer:
            self._claim_timer.cancel()
        if wait := self.seconds_to_claim:
            loop = asyncio.get_running_loop()
            self._claim_timer = loop.call_later(wait + 0.1, self._announce, None)

    def _keep_a_copy(self) -> None:
        if not (self._copies and self.opponent and self.match.has_begun and self.game_id):
            return
        try:
            self._copies.keep_copy(self.game_id, self.record)
        except OSError as error:
            self.save_error = cause(error)
        else:
            self.save_error = ""


def games_under_way(link: Link) -> list[ClubGame]:
    """A club member's unfinished games."""
    return [
        ClubGame(
            Game.start(game.terms.variant, game.terms.tiebreak, game.moves),
            bool(game.terms.clock),
        )
        for game in link.lobby.own_games
        if game.mover
    ]


def _record_in(view: TableView, now: float) -> Record:
    try:
        record = parse_record(view.record)
    except Unreadable as error:
        raise LinkError(f"the host sent a game that cannot be read: {error}") from error
    match, clock = record.match, record.match.clock
    if clock and view.times:
        left = Times(*(max(seconds, 0) for seconds in view.times))
        clock = replace(clock, left=left, running=view.running, since=now)
    # Whatever a name says, it seats no engine here.
    x, o = (Seat(clipped(seat.name, 40)) for seat in (match.x, match.o))
    members = {Player.X: (OWN_SEAT, "-"), Player.O: ("-", OWN_SEAT), None: ("-", "-")}[view.side]
    match = replace(match, x=x, o=o, clock=clock, offer=view.offer)
    return replace(record, match=match, members=members)
