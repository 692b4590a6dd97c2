"""A game against a remote opponent. It adds offers, who is there, the invite and the bell."""

from __future__ import annotations

import time
from collections.abc import Iterator
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widget import Widget

from tictactoe_tui.games import Player
from tictactoe_tui.match import actions as do
from tictactoe_tui.remote.protocol import FromServer, LobbyNews
from tictactoe_tui.remote.table import Presence, RemoteTable
from tictactoe_tui.tables.table import Acted, Event, Table
from tictactoe_tui.text import counted, duration
from tictactoe_tui.words.status import OFFERS, STOPPED, does, match_status, name_of
from tictactoe_tui.words.wording import Remark

from ..context import Context
from ..navigation import OpenInvite
from ..play.screen import PlayScreen
from ..prose import inked, key_hint
from ..screen import uppermost
from ..terminal.glyphs import fitted, told_apart
from ..widgets.card import Card

#: Someone who has waited this long may have looked away.
SECONDS_BEFORE_THE_BELL = 5.0
_BESIDE_AN_OFFER = ("choose", "collapse", "next_game", "swap", "rules")
_FOR_PLAYERS = ("next_game", "undo", "redo", "new", "end", "bell")


class RemotePlayScreen(PlayScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "yes", "Yes", tooltip="yes to an offer, or to claiming an abandoned game"),
        Binding("escape", "leave", "Menu", tooltip="decline an offer, or else leave the table"),
        Binding("d", "withdraw", "Withdraw", tooltip="withdraw your offer"),
        Binding("f", "invite", show=False, tooltip="as the host: your friend's invite"),
        Binding("b", "bell", show=False, tooltip="the bell, on or off"),
    ]

    table: RemoteTable

    def __init__(self, context: Context, table: Table) -> None:
        super().__init__(context, table)
        self._presence_card = Card(id="presence")
        self._waiting_since: float | None = None
        is_watching = self.table.opponent is None
        self.not_your_turn = "You are only watching." if is_watching else "It is not your turn."

    def panels(self) -> Iterator[Widget]:
        players, *others = super().panels()
        yield from (players, self._presence_card, *others)

    def on_mount(self) -> None:
        self.table.link.subscribe(self._hear_of_the_arena)
        if self.table.invite and self._is_seat_vacant:
            self.post_message(OpenInvite(self.table))

    def on_unmount(self) -> None:
        self.table.link.unsubscribe(self._hear_of_the_arena)

    def _hear_of_the_arena(self, message: FromServer | None) -> None:
        if isinstance(message, LobbyNews) and message.arenas:
            self._show_who_is_here()
            self.show_status()

    def _after_an_arena_game(self) -> Content:
        arena = self.table.link.lobby.arena
        if arena and arena.is_closed and not arena.result:
            return inked("● Time is up. The arena waits for its last games…", "accent")
        if not arena or arena.result:
            return inked("The arena is over. Its standings are in the lobby.", "muted")
        if arena.is_in:
            return inked("● The arena is finding your next opponent…", "accent")
        return inked("● You are on a break. Join again in the lobby.", "orange")

    @property
    def _is_seat_vacant(self) -> bool:
        return Presence.VACANT in map(self.table.presence_of, Player)

    def hear(self, event: Event) -> None:
        # A notice must not hide what the opponent does next, such as make an offer.
        if isinstance(event, Acted):
            self.status.announce(None)
            if (offer := self.table.offer_to_us) and (above := uppermost(self.app)) is not self:
                name = name_of(self.match, offer.by)
                above.say(f"{does(name, OFFERS[offer.kind])} Esc goes back to answer.")
        super().hear(event)
        if isinstance(event, Acted) and isinstance(event.action, do.Withdraw):
            self.say(f"{self._called(event.player)} withdraws the offer.")

    def show_match(self) -> None:
        self._show_who_is_here()
        self._ring_if_it_is_time()
        super().show_match()

    def _show_who_is_here(self) -> None:
        table, opponent = self.table, self.table.opponent
        foot = [inked(f"{table.watchers} watching", "muted")] if table.watchers else []
        foot += [key_hint("f", "Invite")] if table.invite else []
        arena = table.link.lobby.arena
        if table.is_in_an_arena and arena and arena.rank and not arena.result:
            foot = [inked(f"arena: #{arena.rank}, {counted(arena.points, 'point')}", "accent")]
        title = f"You play {opponent.opponent}" if opponent else "Table"
        self._presence_card.retitle(title, Content("  ").join(foot))
        lines = [self._presence(side) for side in ([opponent] if opponent else Player)]
        self._presence_card.show([inked("! No link", "orange")] if table.link.trouble else lines)

    def _presence(self, side: Player) -> Content:
        name = told_apart(self.match.seat(side).name, [self.match.seat(side.opponent).name], 14)
        return {
            Presence.VACANT: inked("· Waiting for a friend", "muted"),
            Presence.HERE: inked("● ", "good") + inked(f"{name} is here"),
            Presence.AWAY: inked(f"! {name} is away", "orange"),
        }[self.table.presence_of(side)]

    def show_status(self) -> None:
        if trouble := self.table.link.trouble:
            # It replaces the first line's sentence, since it may need both lines.
            self.status.show(match_status(self.match), None, inked(f"! {trouble}", "orange"))
        elif self.match.stopped:
            self.status.show(STOPPED, None)
        else:
            super().show_status()

    def detail(self) -> Remark | Content | None:
        match, table, opponent = self.match, self.table, self.table.opponent
        if (offer := match.offer) and (table.offer_to_us or not match.series_winner):
            asks = inked(f"● {does(self._called(offer.by), OFFERS[offer.kind])} ", "accent")
            if table.offer_to_us and self.is_too_small:
                return asks
            if table.offer_to_us:
                return asks + key_hint("y", "accepts, ") + key_hint("esc", "declines.")
            return self.waiting_for_an_answer(offer) if opponent else asks
        if not opponent:
            return Remark("You are watching." + (" v reviews." if match.result else ""))
        if table.is_in_an_arena and not match.mover:
            return self._after_an_arena_game()
        if self._is_seat_vacant:
            return inked(table.invite, "strong")
        if table.seconds_to_claim == 0:
            return inked("● Claim the game? ", "orange") + key_hint("y", "claims it.")
        if match.result or table.presence_of(opponent) is Presence.HERE:
            return super().detail()
        away = inked(f"● {self._called(opponent)} is away. ", "orange")
        # Until a claim is near, the invite that brings the guest back is of more use to a host.
        if (seconds := table.seconds_to_claim) is None or (table.invite and seconds > 90):
            return away + inked(table.invite or "The game waits for them.", "muted")
        return away + inked(f"You can claim the game in {duration(seconds)}.", "muted")

    def _called(self, player: Player) -> str:
        """A long name would push the news off the end of the status."""
        return fitted(self.match.seat(player).name, max(self.app.size.width // 3, 9))

    def _ring_if_it_is_time(self) -> None:
        mover, now = self.match.mover, time.monotonic()
        is_our_turn = mover is not None and self.table.is_ours(mover) and not self._is_seat_vacant
        if not (is_our_turn or self.table.offer_to_us):
            self._waiting_since = self._waiting_since or now
            return
        if self._waiting_since and now - self._waiting_since >= SECONDS_BEFORE_THE_BELL:
            self.ring()
        self._waiting_since = None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in _FOR_PLAYERS and (not self.table.opponent or self.match.stopped):
            return False
        if action == "yes":
            may_claim = not self.match.offer and self.table.allows(do.Claim())
            return may_claim or bool(self.table.offer_to_us)
        if action == "withdraw":
            return self.table.allows(do.Withdraw())
        if action == "invite":
            return bool(self.table.invite)
        return super().check_action(action, parameters)

    @property
    def key_labels(self) -> dict[str, str]:
        labels = super().key_labels | {"yes": "Claim", "redo": ""}
        if not self.table.opponent:
            labels |= {"choose": "", "collapse": ""}
        if self.table.is_in_an_arena:
            labels |= {"next_game": "", "new": ""}
        if self.table.offer_to_us:
            # A narrow bar must have room for both answers, since a tap may be the only way.
            answers = {"yes": "Accept", "leave": "Decline", "new": ""}
            return labels | dict.fromkeys(_BESIDE_AN_OFFER, "") | answers
        return labels if self.context.has_a_menu_or_lobby else labels | {"leave": ""}

    def action_yes(self) -> None:
        self.board.lower_the_guard()
        self.table.send(do.Accept() if self.table.offer_to_us else do.Claim())

    def action_withdraw(self) -> None:
        self.table.send(do.Withdraw())

    def action_invite(self) -> None:
        self.post_message(OpenInvite(self.table))

    def action_bell(self) -> None:
        bell = "off" if self.context.settings.bell == "on" else "on"
        self.say(f"The bell is {bell}.")
        self.warn(self.context.profile.change_settings(bell=bell))

    def action_new(self) -> None:
        if self.table.offer_to_us:
            self.warn("Answer the offer first: y accepts, and Esc declines.")
        elif self.match.mover and not self.match.has_begun:
            self.warn("This game has yet to begin.")
        else:
            super().action_new()

    def action_leave(self) -> None:
        table = self.table
        if table.offer_to_us:
            table.send(do.Decline())
        elif not self.context.has_a_menu_or_lobby:
            self.say("q leaves. The game is kept, and the same invite brings you back.")
        elif table.why_not_leave:
            self.ask("Stop hosting?", table.why_not_leave, self.action_back)
        else:
            self.action_back()
