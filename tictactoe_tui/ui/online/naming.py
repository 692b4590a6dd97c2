"""Asks a visitor what to call them."""

from __future__ import annotations

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import Static

from tictactoe_tui.remote.protocol import Rename
from tictactoe_tui.words.wording import Remark

from ..context import Context
from ..home.chooser import Logo
from ..prose import inked
from ..screen import BaseScreen
from ..widgets.bars import KeyBar, TitleBar
from ..widgets.form import Field, Form, NameInput
from .asker import Asker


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
        self._asker = Asker(self, self._link)

    def compose(self) -> ComposeResult:
        greeting = "Your seat is ready." if self._is_new else "What shall we call you?"
        yield TitleBar("Tic Tac Toe, but deeper")
        with Vertical(id="welcome"):
            yield Logo()
            yield Static(inked(greeting, "strong"))
            yield self._form
        yield self.status
        yield KeyBar()

    def on_mount(self) -> None:
        self.status.show(None, Remark("Type a name, or just press Enter."))

    def on_unmount(self) -> None:
        self._asker.stop_waiting()

    def on_form_submitted(self) -> None:
        self._asker.ask(Rename(self._form.values["name"]))
