"""A game with someone at another terminal: who is there, and what they ask."""

from __future__ import annotations

from tictactoe_tui.match import OfferKind
from tictactoe_tui.match import actions as do
from tictactoe_tui.remote.address import limit_of
from tictactoe_tui.remote.protocol import Invitation
from tictactoe_tui.remote.table import Presence, RemoteTable
from tictactoe_tui.tables.table import Acted, Event
from tictactoe_tui.words.status import name_of

from .game import GameSession
from .session import Command

#: The club's session takes this line itself, so it is here only for the help.
_LOBBY = Command("goes back to your games and the challenges", lambda: None)


class RemoteSession(GameSession):
    table: RemoteTable

    _told_presence = ""
    _was_warned = False

    def begin(self) -> None:
        super().begin()
        if invitation := self.table.link.latest(Invitation):
            self.say(f"Send your friend this line: {invitation.invite}")
            if invitation.fingerprint and (limit := limit_of(invitation.invite)):
                self.say(limit)
            if invitation.fingerprint:
                self.say(f"The first time, ssh asks them to trust {invitation.fingerprint}")
        self._say_presence()
        if offer := self.table.offer_to_us:
            self.say_offer(offer)

    def say_players(self) -> None:
        super().say_players()
        self.say(f"You play {self.table.our_side}." if self.table.opponent else "You are watching.")

    def how_to_resume(self) -> str:
        if self.table.invite:
            return "Host again with no variant to carry on."
        return (
            "It waits in the lobby."
            if self.table.link.welcome.is_club
            else "Join again to carry on."
        )

    def what_comes_next(self) -> str:
        link = self.table.link
        if self.table.is_in_an_arena:
            return "While you are in the arena, your next game starts by itself. lobby goes back."
        return super().what_comes_next() + " lobby goes back." * link.welcome.is_club

    def quit(self) -> None:
        if self.table.why_not_leave and not (self.console.is_scripted or self._was_warned):
            self._was_warned = True
            self.say(f"{self.table.why_not_leave} Type quit again to leave.")
        else:
            super().quit()

    def own_commands(self) -> dict[str, Command]:
        return {
            **super().own_commands(),
            "hint": Command("is off here", self._ask_for_a_hint),
            "undo": self.sending(do.Undo(), "asks to take your move back"),
            "redo": self.sending(do.Redo(), "is off here"),
            "withdraw": self.sending(do.Withdraw(), "takes back your offer"),
            "claim": self.sending(do.Claim(), "wins a game that your opponent has abandoned"),
        } | ({"lobby": _LOBBY} if self.table.link.welcome.is_club else {})

    async def next_line(self) -> str | None:
        await self.table.link.answered()
        line = await super().next_line()
        self.table.retry()
        return line

    async def play(self, text: str) -> None:
        await self._keep_in_step()
        mover = self.match.mover
        if trouble := self.table.link.trouble:
            self.say(trouble)
        elif mover and not self.table.is_ours(mover):
            self.say("It is not your turn.")
        else:
            await super().play(text)

    async def next_game(self, swaps: bool = True) -> None:
        await self._keep_in_step()
        await super().next_game(swaps)

    async def _keep_in_step(self) -> None:
        """A piped line was written before the opponent's reply, so it waits for that."""
        if self.console.is_scripted:
            await self.wait_while(self._is_up_to_the_opponent)

    def _is_up_to_the_opponent(self) -> bool:
        opponent = self.table.our_side.opponent
        presence = self.table.presence_of(opponent)
        if self.table.link.trouble or presence is Presence.AWAY:
            return False
        if presence is Presence.VACANT:
            return True
        if (offer := self.match.offer) and offer.kind is not OfferKind.DRAW:
            return offer.by is not opponent
        return self.match.mover is opponent

    def hear(self, event: Event) -> None:
        # Only news is worth another status line.
        self.console.owes_a_status = False
        super().hear(event)
        self._say_presence()
        if isinstance(event, Acted) and isinstance(event.action, do.Withdraw):
            self.say(f"{name_of(self.match, event.player)} withdraws the offer.")
        offer = self.match.offer
        if isinstance(event, Acted) and offer and not self.table.offer_to_us:
            opponent = name_of(self.match, offer.by.opponent)
            self.say(f"Waiting for {opponent} to answer about the {offer.kind}.")
        self.say_status()

    def _say_presence(self) -> None:
        if (words := self.table.link.trouble or self._presence()) != self._told_presence:
            self._told_presence = words
            self.say(words)

    def _presence(self) -> str:
        if not (opponent := self.table.opponent):
            return ""
        name = name_of(self.match, opponent)
        claim = " Type claim to win the game." if self.table.allows(do.Claim()) else ""
        return {
            Presence.VACANT: "Waiting for your friend.",
            Presence.HERE: f"{name} is here.{claim}",
            Presence.AWAY: f"{name} is away.{claim}",
        }[self.table.presence_of(opponent)]
