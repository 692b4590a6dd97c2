"""Who is at a remote table, and what is asked of whom. It also rings the bell."""

from __future__ import annotations

import math
import time
from collections.abc import Callable

from textual.content import Content
from textual.timer import Timer

from tictactoe_tui.games import Player
from tictactoe_tui.match import OfferKind
from tictactoe_tui.tables.table import Company, Table
from tictactoe_tui.words.status import name_of

from ..context import Context
from ..prose import NOTHING, inked, key_hint
from ..terminal.glyphs import fitted
from .panels import Card

#: Someone who has waited this long may have looked away.
SECONDS_BEFORE_THE_BELL = 5.0
_ASKS = {
    OfferKind.DRAW: "offers a draw",
    OfferKind.TAKEBACK: "asks to take their move back",
    OfferKind.REMATCH: "is ready for the next game",
}


class CompanyPanel(Card):
    """`on_claimable` is called when the game comes to be claimable, which no message announces."""

    def __init__(self, context: Context, table: Table, on_claimable: Callable[[], None]) -> None:
        super().__init__()
        self._context_of_app, self._table, self._on_claimable = context, table, on_claimable
        self._waiting_since: float | None = None
        self._claim_timer: Timer | None = None

    @property
    def company(self) -> Company:
        assert self._table.company is not None
        return self._table.company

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
        claim_at = self.company.claim_at
        return claim_at is not None and time.monotonic() >= claim_at

    def follow(self) -> None:
        company = self.company
        self.retitle("Table", key_hint("w", "Invite") if company.invite else NOTHING)
        sides = [self.opponent] if self.opponent else [*Player]
        lines = [self._presence(side) for side in sides]
        if company.watchers:
            lines.append(inked(f"  {len(company.watchers)} watching", "muted"))
        self.show([inked("! No link", "orange")] if company.trouble else lines)
        self._ring_if_it_is_time()
        if self._claim_timer:
            self._claim_timer.stop()
        if company.claim_at is not None and not self.may_claim:
            wait = company.claim_at - time.monotonic() + 0.1
            self._claim_timer = self.set_timer(wait, self._on_claimable)

    def detail(self) -> Content | None:
        """What the status should say under its first line, if the company has any bearing."""
        match, company, opponent = self._table.match, self.company, self.opponent
        if company.trouble:
            return inked(f"! {company.trouble}", "orange")
        if match.stopped:
            return inked("This game was called off before it began.", "muted")
        if offer := match.offer:
            asks = inked(f"● {name_of(match, offer.by)} {_ASKS[offer.kind]}. ", "accent")
            if self.is_asked:
                return asks + key_hint("y", "accepts, ") + key_hint("n", "declines.")
            if opponent:
                name = name_of(match, opponent)
                return inked(f"● Waiting for {name} to answer about the {offer.kind}…", "accent")
            return asks
        if not opponent:
            return inked("You are watching." + (" v reviews." if match.result else ""), "muted")
        if opponent in company.vacant:
            return inked(company.invite, "strong")
        return None if opponent in company.present else self._absence(name_of(match, opponent))

    def _absence(self, name: str) -> Content | None:
        if self._table.match.result:
            return None
        away = inked(f"● {name} is away. ", "orange")
        if self.may_claim:
            return away + key_hint("y", "claims the game.")
        if (claim_at := self.company.claim_at) is not None:
            seconds = math.ceil(claim_at - time.monotonic())
            return away + inked(f"You can claim the game within {seconds} seconds.", "muted")
        return away + inked(self.company.invite or "The game waits for them.", "muted")

    def _presence(self, side: Player) -> Content:
        if side in self.company.vacant:
            return inked("· Waiting for a friend", "muted")
        name = fitted(self._table.match.seat(side).name, 14)
        if side in self.company.present:
            return inked("● ", "good") + inked(f"{name} is here")
        return inked(f"! {name} is away", "orange")

    def _ring_if_it_is_time(self) -> None:
        mover, now = self._table.match.mover, time.monotonic()
        is_our_turn = mover is not None and self._table.is_ours(mover) and not self.company.vacant
        if not (is_our_turn or self.is_asked):
            self._waiting_since = self._waiting_since or now
            return
        has_waited = self._waiting_since and now - self._waiting_since >= SECONDS_BEFORE_THE_BELL
        if has_waited and self._context_of_app.settings.bell == "on":
            self.app.bell()
        self._waiting_since = None
