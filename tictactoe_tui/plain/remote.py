"""A game with someone at another terminal: who is there, and what they ask."""

from __future__ import annotations

import asyncio
import time

from tictactoe_tui.match import Offer, OfferKind
from tictactoe_tui.match import actions as do
from tictactoe_tui.remote.protocol import Invitation
from tictactoe_tui.remote.table import RemoteTable
from tictactoe_tui.tables.table import Event
from tictactoe_tui.words.status import OFFERS, name_of

from .console import Console
from .game import GameSession
from .session import Command


class RemoteSession(GameSession):
    table: RemoteTable

    def __init__(self, console: Console, table: RemoteTable) -> None:
        super().__init__(console, table)
        self._told_offer: Offer | None = None
        self._told_company = ""
        self._claim_timer: asyncio.TimerHandle | None = None

    def begin(self) -> None:
        super().begin()
        if invitation := self.table.link.latest(Invitation):
            self.say(f"Send your friend this line: {invitation.invite}")
            if invitation.fingerprint:
                self.say(f"The first time, ssh asks them to trust {invitation.fingerprint}")
        self._say_company()

    def say_players(self) -> None:
        super().say_players()
        self.say(f"You play {self.table.our_side}.")

    def way_back(self) -> str:
        if self.table.presence.invite:
            return "Host again with no variant to carry on."
        return "Join again to carry on."

    def own_commands(self) -> dict[str, Command]:
        return {
            "hint": Command(
                "is off here", lambda: self.say("There are no hints against a friend.")
            ),
            **super().own_commands(),
            "undo": self.sending(do.Undo(), "asks to take your move back"),
            "redo": self.sending(do.Redo(), "is off here"),
            "yes": self.sending(do.Accept(), "accepts an offer"),
            "no": self.sending(do.Decline(), "declines it"),
            "claim": self.sending(do.Claim(), "wins a game that your opponent has abandoned"),
        }

    async def next_line(self) -> str | None:
        await self.table.link.answered()
        line = await super().next_line()
        self.table.retry()
        return line

    async def play(self, text: str) -> None:
        await self._keep_in_step()
        mover = self.match.mover
        if trouble := self.table.presence.trouble:
            self.say(trouble)
        elif mover and not self.table.is_ours(mover):
            self.say("It is not your turn.")
        else:
            await super().play(text)

    async def next_game(self) -> None:
        await self._keep_in_step()
        await super().next_game()

    async def _keep_in_step(self) -> None:
        """A piped line was written before the opponent's reply, so it waits for that."""
        if self.console.is_scripted:
            await self.wait_while(self._is_up_to_the_opponent)

    def _is_up_to_the_opponent(self) -> bool:
        presence, opponent = self.table.presence, self.table.our_side.opponent
        if presence.trouble or opponent not in presence.present:
            return not presence.trouble and opponent in presence.vacant
        if (offer := self.match.offer) and offer.kind is not OfferKind.DRAW:
            return offer.by is not opponent
        return self.match.mover is opponent

    def hear(self, event: Event) -> None:
        # Only news is worth another status line.
        self.console.owes_a_status = False
        super().hear(event)
        self._say_company()
        self.say_status()

    def _say_company(self) -> None:
        if (presence := self._company()) != self._told_company:
            self._told_company = presence
            self.say(presence)
        if (offer := self.match.offer) != self._told_offer:
            self._told_offer = offer
            self.say(self._about(offer) if offer else "")
        if self._claim_timer:
            self._claim_timer.cancel()
        claim_at = self.table.presence.claim_at
        if claim_at is not None and (wait := claim_at - time.monotonic()) > 0:
            self._claim_timer = asyncio.get_running_loop().call_later(wait + 0.1, self.hear, None)

    def _company(self) -> str:
        presence, opponent = self.table.presence, self.table.our_side.opponent
        name = name_of(self.match, opponent)
        if presence.trouble:
            return presence.trouble
        if opponent in presence.vacant:
            return "Waiting for your friend."
        if opponent in presence.present:
            return f"{name} is here."
        may_claim = presence.claim_at is not None and time.monotonic() >= presence.claim_at
        return f"{name} is away.{' Type claim to win the game.' if may_claim else ''}"

    def _about(self, offer: Offer) -> str:
        opponent = name_of(self.match, self.table.our_side.opponent)
        if self.table.is_ours(offer.by):
            return f"Waiting for {opponent} to answer about the {offer.kind}."
        return f"{opponent} {OFFERS[offer.kind]}. Type yes or no."
