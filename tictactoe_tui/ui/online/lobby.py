"""A club's lobby: what there is to do, and the players."""

from __future__ import annotations

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical

from tictactoe_tui.remote import protocol
from tictactoe_tui.remote.protocol import FromServer
from tictactoe_tui.text import sentence

from .. import navigation as go
from ..context import Context
from ..home.chooser import Logo
from ..prose import inked
from ..screen import BaseScreen
from ..widgets.bars import KeyBar, TitleBar
from ..widgets.pick_list import PickList
from .lobby_entries import POST, LobbyEntries, private_invite
from .standings import ARENA, Standings

_ROWS_UNDER_THE_LOGO = 12
#: An arena's time left is brought up to date this often.
_TICK_SECONDS = 5


class LobbyScreen(BaseScreen):
    CSS_PATH = "online.tcss"
    AUTO_FOCUS = "#entries"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n", "new", "New challenge"),
        Binding("d,delete", "withdraw", "Remove"),
        Binding("tab,shift+tab", "other_list", "Players", key_display="tab"),
        Binding("right,l", "turn(1)", show=False),
        Binding("left,h", "turn(-1)", show=False),
    ]

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        assert context.link is not None
        self._link, self._title = context.link, TitleBar("The club")
        self._entries = LobbyEntries(self._link, self.post_message)
        self._list = PickList("entries")
        self._players = Standings(
            self._link, lambda name: self.post_message(go.OpenChallenge(name))
        )
        #: The ids of the arena and of the member's own games and challenges, as last shown.
        self._seen = {id for id, c in self._link.lobby.challenges.items() if c.invite}
        self._awaits_a_private_invite = False
        self._row_count = 0

    def compose(self) -> ComposeResult:
        self._list.retitle("Lobby")
        yield self._title
        yield Vertical(Logo(), Horizontal(self._list, self._players, id="halves"), id="lobby")
        yield self.status
        yield KeyBar()

    def on_mount(self) -> None:
        link, welcome = self._link, self._link.welcome
        link.subscribe(self._hear)
        self.set_interval(_TICK_SECONDS, self._tick)
        if not self.context.has_seen_the_lobby:
            self.context.has_seen_the_lobby = True
            if welcome.challenge:
                link.send(protocol.TakeUp(welcome.challenge))
            elif welcome.table:
                link.sit(welcome.table)

    def on_unmount(self) -> None:
        self._link.unsubscribe(self._hear)

    def on_screen_resume(self) -> None:
        self.status.announce(None)
        self._show_entries()
        self._show_players()
        self.on_pick_list_highlighted()

    def _tick(self) -> None:
        if self.is_active and self._link.lobby.arena:
            self._show_entries()

    def _hear(self, message: FromServer | None) -> None:
        if not self.is_active:
            return
        match message:
            case protocol.LobbyNews(players, challenges, games, arenas, gone):
                if challenges or games or arenas or gone:
                    self._show_entries()
                if players or arenas or gone:
                    self._show_players()
            case protocol.Welcome():
                self._show_players()
            case protocol.Answer(refusal) if refusal:
                self.warn(sentence(refusal))

    def _show_players(self) -> None:
        here = sum(player.is_here for player in self._link.lobby.players.values())
        self._title.show(inked(f"{self._link.welcome.name} · {here} here", "muted"))
        self._players.update()
        self._fit_the_logo()

    def _show_entries(self) -> None:
        lobby, entries = self._link.lobby, [*self._entries]
        private = {id: c for id, c in lobby.challenges.items() if c.invite}
        arena = [lobby.arena.id] if lobby.arena and not lobby.arena.result else []
        present = [*(game.id for game in lobby.own_games), *arena, *private]
        new, self._seen = [id for id in present if id not in self._seen], {*present}
        if arena and arena[0] in new:
            self._players.ranking = ARENA
        # If the chosen row has gone, Enter must not fall on a stranger's challenge.
        self._list.show(entries, point_at=next(iter(new), ""), otherwise=POST)
        self._row_count = len(entries)
        self._fit_the_logo()
        if self._awaits_a_private_invite and (posted := private.keys() & new):
            self._awaits_a_private_invite = False
            self.post_message(private_invite(private[posted.pop()]))

    def on_open_challenge(self) -> None:
        self._awaits_a_private_invite = True

    def _fit_the_logo(self) -> None:
        rows = max(self._row_count, len(self._link.lobby.players) + 1)
        self.set_class(rows <= _ROWS_UNDER_THE_LOGO, "-quiet")

    @property
    def _focused_list(self) -> PickList:
        return self._players if self.focused is self._players else self._list

    def on_pick_list_highlighted(self) -> None:
        entry = self._focused_list.chosen
        self.status.show(None, inked(entry.help if entry else ""))
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "withdraw":
            return bool((entry := self._focused_list.chosen) and entry.delete)
        return action != "back"

    @property
    def key_labels(self) -> dict[str, str]:
        return {"other_list": "Lobby"} if self.focused is self._players else {}

    def action_new(self) -> None:
        self.post_message(go.OpenChallenge())

    def action_withdraw(self) -> None:
        if (entry := self._focused_list.chosen) and entry.delete:
            entry.delete()

    def action_other_list(self) -> None:
        wanted = self._list if self.focused is self._players else self._players
        self.set_class(wanted is self._players, "-players")
        self.set_focus(wanted)

    def action_turn(self, step: int) -> None:
        self._players.turn(step)
