"""A visitor's forms, which the server answers: their name, and a challenge."""

from __future__ import annotations

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import Static

from tictactoe_tui.games.history import Game
from tictactoe_tui.match import Terms
from tictactoe_tui.remote.link import Link
from tictactoe_tui.remote.protocol import Answer, FromServer, Propose, Rename
from tictactoe_tui.text import sentence
from tictactoe_tui.words.wording import Remark

from ..board.form_screen import FormScreen
from ..context import Context
from ..drawing.registry import sample_game
from ..home.chooser import Logo
from ..play.terms_form import chosen_terms, show_tiebreak, terms_fields
from ..prose import inked
from ..screen import BaseScreen
from ..widgets.bars import KeyBar, TitleBar
from ..widgets.form import Choice, Field, Form, NameInput


class Asker:
    """The screen closes if the server agrees, and otherwise shows why it did not."""

    def __init__(self, screen: BaseScreen, link: Link) -> None:
        self._screen, self._link = screen, link

    def ask(self, request: Rename | Propose) -> None:
        self.stop_waiting()  # A form that is sent twice must close only once.
        self._link.subscribe(self._hear)
        self._link.ask(request)

    def stop_waiting(self) -> None:
        self._link.unsubscribe(self._hear)

    def _hear(self, message: FromServer | None) -> None:
        if isinstance(message, Answer):
            self.stop_waiting()
            if message.refusal:
                self._screen.warn(sentence(message.refusal))
            else:
                self._screen.action_back()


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


_SIDES = {"either": "Drawn by lot.", "x": "X moves first.", "o": "O moves second."}
_OPPONENTS = {
    "anyone": "Anyone here can take it, for as long as you stay.",
    "member": "Only one member can take it. It waits a week, whether they are here or not.",
    "friend": "You get a private invite, which brings your friend straight to your table.",
}


class ChallengeScreen(FormScreen):
    def __init__(self, context: Context, opponent: str) -> None:
        assert context.link is not None
        self._asker = Asker(self, context.link)
        form = Form(
            "Post",
            *terms_fields(Terms("super"), _SIDES),
            Field("against", "Against", Choice(_OPPONENTS, "member" if opponent else "anyone")),
            Field(
                "member", "Their name", NameInput(opponent, "", "The member's name in this club.")
            ),
        )
        super().__init__(context, f"Challenge {opponent}" if opponent else "Post a challenge", form)

    def on_unmount(self) -> None:
        self._asker.stop_waiting()

    def follow_the_form(self) -> Game:
        show_tiebreak(self.form)
        self.form.fields["member"].display = self.form.values["against"] == "member"
        return sample_game(self.form.values["variant"])

    def on_form_submitted(self) -> None:
        values = self.form.values
        if not (name := values.get("member", "").strip()) and "member" in values:
            self.set_focus(self.form.fields["member"].control)
            self.warn("Type the name of the member whom you challenge.")
            return
        terms = chosen_terms(values, values["variant"])
        self._asker.ask(Propose(terms, name, is_private=values["against"] == "friend"))
