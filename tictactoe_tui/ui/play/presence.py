"""All that a remote table adds to the play screen: its keys, who is there, and the bell."""

from __future__ import annotations

import math
import time
from typing import ClassVar, Protocol

from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.message import Message
from textual.timer import Timer

from tictactoe_tui.games import Player
from tictactoe_tui.match import actions as do
from tictactoe_tui.tables.table import Presence, Table
from tictactoe_tui.words.status import OFFERS, name_of

from ..context import Context
from ..navigation import OpenInvite
from ..prose import inked, key_hint
from ..terminal.glyphs import fitted
from ..widgets.card import Card

#: Someone who has waited this long may have looked away.
SECONDS_BEFORE_THE_BELL = 5.0


class Owner(Protocol):
    """What is needed of the screen."""

    context: Context

    def say(self, text: str) -> None: ...
    def warn(self, text: str) -> None: ...
    def copy_text(self, text: str, what: str) -> None: ...


class PresencePanel(Card):
    pass


class RemoteStage(Horizontal):
    """It holds the board, so its keys come before the screen's: `n` declines, if it can."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "accept", "Accept", tooltip="accept an offer, or claim an abandoned game"),
        Binding("y", "claim", "Claim"),
        Binding("n", "decline", "Decline", tooltip="decline an offer"),
        Binding("w", "invite", show=False, tooltip="as the host: the invite, and who is here"),
        Binding("g", "copy_invite", show=False, tooltip="as the host: copy the invite"),
        Binding("b", "bell", show=False, tooltip="the bell for your turn, on or off"),
    ]

    class Claimable(Message):
        """Time alone brings that about, so the table does not announce it."""

    def __init__(self, owner: Owner, table: Table) -> None:
        super().__init__(id="stage")
        self._owner, self._table, self.panel = owner, table, PresencePanel()
        self._waiting_since: float | None = None
        self._claim_timer: Timer | None = None

    @property
    def presence(self) -> Presence:
        assert self._table.presence is not None
        return self._table.presence

    @property
    def opponent(self) -> Player | None:
        """None for a watcher."""
        return next((p.opponent for p in Player if self._table.is_ours(p)), None)

    @property
    def is_asked(self) -> bool:
        offer = self._table.match.offer
        return offer is not None and offer.by is self.opponent

    @property
    def may_claim(self) -> bool:
        claim_at = self.presence.claim_at
        return claim_at is not None and time.monotonic() >= claim_at

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return {
            "accept": self.is_asked,
            "decline": self.is_asked,
            "claim": self.may_claim,
            "invite": bool(self.presence.invite),
            "copy_invite": bool(self.presence.invite),
            "bell": bool(self.opponent),
        }.get(action, True)

    def action_accept(self) -> None:
        self._table.send(do.Accept())

    def action_decline(self) -> None:
        self._table.send(do.Decline())

    def action_claim(self) -> None:
        self._table.send(do.Claim())

    def action_invite(self) -> None:
        self.post_message(OpenInvite(self._table))

    def action_copy_invite(self) -> None:
        self._owner.copy_text(self.presence.invite, "the invite")

    def action_bell(self) -> None:
        context = self._owner.context
        bell = "off" if context.settings.bell == "on" else "on"
        self._owner.say(f"The bell is {bell}.")
        self._owner.warn(context.profile.change_settings(bell=bell))

    def follow(self) -> None:
        presence, opponent = self.presence, self.opponent
        foot = [inked(f"{len(presence.watchers)} watching", "muted")] if presence.watchers else []
        foot += [key_hint("w", "Invite")] if presence.invite else []
        title = f"You play {opponent.opponent}" if opponent else "Table"
        self.panel.retitle(title, Content("  ").join(foot))
        lines = [self._presence(side) for side in ([opponent] if opponent else Player)]
        self.panel.show([inked("! No link", "orange")] if presence.trouble else lines)
        self._ring_if_it_is_time()
        if self._claim_timer:
            self._claim_timer.stop()
        if presence.claim_at is not None and not self.may_claim:
            wait = presence.claim_at - time.monotonic() + 0.1
            self._claim_timer = self.set_timer(wait, lambda: self.post_message(self.Claimable()))

    def detail(self) -> Content | None:
        """What the status should say under its first line, if the presence has any bearing."""
        match, presence, opponent = self._table.match, self.presence, self.opponent
        if match.stopped:
            return inked("This game was called off before it began.", "muted")
        if offer := match.offer:
            asks = inked(f"● {name_of(match, offer.by)} {OFFERS[offer.kind]}. ", "accent")
            if self.is_asked:
                return asks + key_hint("y", "accepts, ") + key_hint("n", "declines.")
            if opponent:
                name = name_of(match, opponent)
                return inked(f"● Waiting for {name} to answer about the {offer.kind}…", "accent")
            return asks
        if not opponent:
            return inked("You are watching." + (" v reviews." if match.result else ""), "muted")
        if opponent in presence.vacant:
            return inked(presence.invite, "strong")
        return None if opponent in presence.present else self._absence(name_of(match, opponent))

    def _absence(self, name: str) -> Content | None:
        if self._table.match.result:
            return None
        away = inked(f"● {name} is away. ", "orange")
        if self.may_claim:
            return away + key_hint("y", "claims the game.")
        if (claim_at := self.presence.claim_at) is not None:
            seconds = math.ceil(claim_at - time.monotonic())
            return away + inked(f"You can claim the game within {seconds} seconds.", "muted")
        return away + inked(self.presence.invite or "The game waits for them.", "muted")

    def _presence(self, side: Player) -> Content:
        if side in self.presence.vacant:
            return inked("· Waiting for a friend", "muted")
        name = fitted(self._table.match.seat(side).name, 14)
        if side in self.presence.present:
            return inked("● ", "good") + inked(f"{name} is here")
        return inked(f"! {name} is away", "orange")

    def _ring_if_it_is_time(self) -> None:
        mover, now = self._table.match.mover, time.monotonic()
        is_our_turn = mover is not None and self._table.is_ours(mover) and not self.presence.vacant
        if not (is_our_turn or self.is_asked):
            self._waiting_since = self._waiting_since or now
            return
        has_waited = self._waiting_since and now - self._waiting_since >= SECONDS_BEFORE_THE_BELL
        if has_waited and self._owner.context.settings.bell == "on":
            self.app.bell()
        self._waiting_since = None
