"""Asks a visitor what to call them."""

from __future__ import annotations

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import Static

from tictactoe_tui.remote.protocol import Answer, FromServer, Rename
from tictactoe_tui.text import sentence
from tictactoe_tui.words.wording import Remark

from ..context import Context
from ..home.chooser import Logo
from ..prose import inked
from ..screen import BaseScreen
from ..widgets.bars import KeyBar, TitleBar
from ..widgets.form import Field, Form, NameInput


class NamingScreen(BaseScreen):
    CSS_PATH = "../widgets/form.tcss"
    AUTO_FOCUS = "NameInput"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        assert context.link is not None
        self._link, welcome = context.link, context.link.welcome
        name = NameInput("" if welcome.needs_name else welcome.name, welcome.name)
        self._is_new = welcome.needs_name
        self._form = Form("Go in" if self._is_new else "Rename", Field("name", "Your name", name))
        self.key_labels = {"back": ""} if self._is_new else {}
        self._has_asked = False

    def compose(self) -> ComposeResult:
        greeting = "Welcome to the club." if self._link.welcome.is_club else "Your seat is ready."
        yield TitleBar("Tic Tac Toe, but deeper")
        with Vertical(id="welcome"):
            yield Logo()
            yield Static(inked(greeting if self._is_new else "What shall we call you?", "strong"))
            yield self._form
        yield self.status
        yield KeyBar()

    def on_mount(self) -> None:
        self._link.subscribe(self._hear)
        self.status.show(None, Remark("Type a name, or just press Enter."))

    def on_unmount(self) -> None:
        self._link.unsubscribe(self._hear)

    def on_form_submitted(self) -> None:
        self._has_asked = True
        self._link.ask(Rename(self._form.values["name"]))

    def _hear(self, message: FromServer | None) -> None:
        if isinstance(message, Answer) and self._has_asked:
            self._has_asked = False
            if message.refusal:
                self.warn(sentence(message.refusal))
            else:
                self.action_back()
