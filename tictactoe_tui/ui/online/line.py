"""Shows the private invite of a challenge."""

from __future__ import annotations

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from ..context import Context
from ..navigation import OpenPrivateInvite
from ..prose import inked
from ..screen import BaseScreen
from ..widgets.bars import KeyBar, TitleBar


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
