"""The screens that show an invite: a host's, and that of a private challenge."""

from __future__ import annotations

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from tictactoe_tui.match import Terms
from tictactoe_tui.remote.address import limit_of
from tictactoe_tui.remote.protocol import FreeSeat, Invitation
from tictactoe_tui.remote.table import Presence, RemoteTable
from tictactoe_tui.tables.table import Event, Table
from tictactoe_tui.text import counted
from tictactoe_tui.words.status import describe, name_of

from ..context import Context
from ..home.chooser import Logo
from ..navigation import OpenPrivateInvite
from ..prose import inked
from ..screen import BaseScreen
from ..widgets.bars import KeyBar, TitleBar


class InviteScreen(BaseScreen):
    """A host's invite. With no border round it, the mouse can select it whole."""

    CSS_PATH = "online.tcss"
    AUTO_FOCUS = "VerticalScroll"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("c", "copy", "Copy invite"),
        Binding("x", "copy_to_watch", "Copy for watchers"),
        Binding("d", "drop_guest", "Drop guest"),
        Binding("escape,enter", "back", "Board"),
    ]

    def __init__(self, context: Context, table: Table) -> None:
        super().__init__(context)
        assert isinstance(table, RemoteTable)
        self._hosted, self._guest = table, table.our_side.opponent
        self._was_vacant = self._presence is Presence.VACANT
        self._title, self._lead = TitleBar("Play a friend"), Static()
        self._line, self._rest = Static(id="line"), Static()

    @property
    def _invitation(self) -> Invitation:
        return self._hosted.link.latest(Invitation) or Invitation("")

    @property
    def _presence(self) -> Presence:
        return self._hosted.presence_of(self._guest)

    def compose(self) -> ComposeResult:
        yield self._title
        yield VerticalScroll(Logo(), self._lead, self._line, self._rest, id="invite")
        yield self.status
        yield KeyBar()

    def on_mount(self) -> None:
        self._hosted.subscribe(self._hear)
        terms = Terms.of(self._hosted.match, self._hosted.our_side)
        self._title.show(inked(describe(terms), "muted"))
        self._hear(None)

    def on_unmount(self) -> None:
        self._hosted.unsubscribe(self._hear)

    def _hear(self, _: Event) -> None:
        is_vacant = self._presence is Presence.VACANT
        if self._was_vacant and not is_vacant and self.is_active:
            self.action_back()
        self._was_vacant = is_vacant
        self._show()
        self.refresh_bindings()

    def _show(self) -> None:
        invite, to_watch, fingerprint, _ = self._invitation
        how = "They paste it into any terminal, and need no install, account or password."
        self._lead.update(inked("Send your friend this line", "strong"))
        self._line.update(Content(invite))
        how = limit_of(invite) or how if fingerprint else "They run it on this machine."
        lines = [inked(how, "muted")]
        if fingerprint:
            trust = f"The first time, ssh asks them to trust this key:\n{fingerprint}"
            lines += [inked(trust, "muted"), inked(f"Others can watch with:\n{to_watch}", "muted")]
        self._rest.update(Content("\n\n").join(lines))
        self.status.show(None, Content("").join(self._who_is_here()))

    def _who_is_here(self) -> list[Content]:
        name = name_of(self._hosted.match, self._guest)
        if trouble := self._hosted.link.trouble:
            return [inked(f"! {trouble}", "orange")]
        if self._presence is Presence.VACANT:
            seat = inked("● Waiting for your friend…", "accent")
        elif self._presence is Presence.HERE:
            seat = inked(f"● {name} is here.", "good")
        else:
            seat = inked(f"● {name} is away.", "orange")
        if self._invitation.is_locked:
            seat += inked(" Only their SSH key can take the seat.", "muted")
        watchers = self._hosted.watchers
        return [seat, inked(f" {counted(watchers, 'watcher')}." if watchers else "", "muted")]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        over_ssh = bool(self._invitation.fingerprint)
        can_free = over_ssh and self._presence is not Presence.VACANT
        return {"copy_to_watch": over_ssh, "drop_guest": can_free}.get(action, True)

    def action_copy(self) -> None:
        self.copy_text(self._invitation.invite, "the invite")

    def action_copy_to_watch(self) -> None:
        self.copy_text(self._invitation.to_watch, "the invite for watchers")

    def action_drop_guest(self) -> None:
        name = name_of(self._hosted.match, self._guest)
        text = f"{name} is disconnected, and the invite changes. The next guest takes over."
        self.ask("Free the seat?", text, lambda: self._hosted.link.send(FreeSeat()))


class PrivateInviteScreen(BaseScreen):
    CSS_PATH = "online.tcss"
    AUTO_FOCUS = "VerticalScroll"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("c", "copy", "Copy"),
        Binding("escape,enter", "back", "Lobby"),
    ]

    def __init__(self, context: Context, request: OpenPrivateInvite) -> None:
        super().__init__(context)
        self._request = request

    def compose(self) -> ComposeResult:
        yield TitleBar("The club")
        with VerticalScroll(id="invite"):
            yield Static(inked("Send your friend this line", "strong"))
            yield Static(Content(self._request.invite), id="line")
            yield Static(inked(self._request.about, "muted"))
        yield self.status
        yield KeyBar()

    def action_copy(self) -> None:
        self.copy_text(self._request.invite, "the invite")
