"""A table that another process owns. It passes actions on, and shows what the server decides."""

from __future__ import annotations

import re
import time
from dataclasses import replace

from tictactoe_tui.games import Player, State
from tictactoe_tui.games.history import Game
from tictactoe_tui.match import Offer, OfferKind, Seat, actions
from tictactoe_tui.match.clock import Times
from tictactoe_tui.records.reader import parse_record
from tictactoe_tui.records.record import Record
from tictactoe_tui.records.source import Unreadable
from tictactoe_tui.records.tags import OWN_SEAT
from tictactoe_tui.storage.saved_games import SavedGames
from tictactoe_tui.tables.table import Acted, Notice, Presence, Table
from tictactoe_tui.text import cause, clipped, sentence

from .link import Link, LinkError
from .protocol import (
    SHARED_ACTIONS,
    Act,
    Answer,
    FromServer,
    Goodbye,
    Invitation,
    Lobby,
    Sit,
    TableView,
)

#: What a key means when the opponent has a say in it.
_ASKING_FIRST = {actions.Undo: actions.OfferTakeback, actions.NextGame: actions.OfferRematch}
_SIDES = {player.value: player for player in Player}


class RemoteTable(Table):
    """With `copies`, each game is kept there too. Raises `LinkError` if `view` has no game."""

    def __init__(self, link: Link, view: TableView, copies: SavedGames | None = None) -> None:
        self.link, self._view, self._copies = link, view, copies
        self._seen_at = time.monotonic()
        self._is_open = False
        super().__init__(_record_in(view, self._seen_at))

    @property
    def presence(self) -> Presence:
        view, invitation = self._view, self.link.latest(Invitation)
        return Presence(
            frozenset(_SIDES[side] for side in view.present if side in _SIDES),
            frozenset(_SIDES[side] for side in view.vacant if side in _SIDES),
            tuple(view.watchers),
            self._seen_at + view.claim_in if view.claim_in >= 0 else None,
            self.link.trouble,
            invitation.invite if invitation else "",
        )

    def is_ours(self, player: Player) -> bool:
        return self._view.side == player

    def send(self, action: actions.Action) -> None:
        if isinstance(action, (actions.PauseClock, actions.ResumeClock)):
            return  # Only the server judges time.
        kind, offer = _ASKING_FIRST.get(type(action), type(action)), self.match.offer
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

    def close(self, on_purpose: bool = True) -> None:
        if not self._is_open:
            return
        self._is_open = False
        self.link.unsubscribe(self._hear)
        if self.link.welcome.is_club:
            self.link.send(Sit(""))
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
        kind, actor = SHARED_ACTIONS.get(view.action), _SIDES.get(view.actor)
        self._announce(Acted(actor, kind()) if kind and actor else None)

    def _keep_a_copy(self) -> None:
        if not (self._copies and self.match.game.line and re.fullmatch(r"[\w-]+", self._view.game)):
            return
        try:
            self._copies.keep_copy(self._view.game[:40], self.record)
        except OSError as error:
            self.save_error = cause(error)
        else:
            self.save_error = ""


def positions_under_way(link: Link) -> set[State]:
    """In a club member's own games."""
    lobby = link.latest(Lobby)
    return {
        Game.start(game.terms.variant, game.terms.tiebreak or None, game.moves).state
        for game in (lobby.games if lobby else ())
        if game.mover and game.moves
    }


def _record_in(view: TableView, now: float) -> Record:
    try:
        record = parse_record(view.record)
    except Unreadable as error:
        raise LinkError(f"the host sent a game that cannot be read: {error}") from error
    match, clock = record.match, record.match.clock
    if clock and len(view.times) == 2:
        left = Times(*(max(seconds, 0) for seconds in view.times))
        clock = replace(clock, left=left, running=_SIDES.get(view.running), since=now)
    offer = None
    if view.offer_by in _SIDES and view.offer in [kind.value for kind in OfferKind]:
        offer = Offer(_SIDES[view.offer_by], OfferKind(view.offer))
    # Whatever a name says, it seats no engine here.
    x, o = (Seat(clipped(seat.name, 40)) for seat in (match.x, match.o))
    members = (OWN_SEAT if view.side == "X" else "-", OWN_SEAT if view.side == "O" else "-")
    match = replace(match, x=x, o=o, clock=clock, offer=offer)
    return replace(record, match=match, members=members)
