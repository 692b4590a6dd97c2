"""The terms of a challenge to post in a club."""

from __future__ import annotations

from tictactoe_tui.games.history import Game
from tictactoe_tui.match import Terms
from tictactoe_tui.remote.protocol import Propose

from ..board.form_screen import FormScreen
from ..context import Context
from ..drawing.registry import sample_game
from ..play.terms_form import chosen_terms, show_tiebreak, terms_fields
from ..widgets.form import Choice, Field, Form, NameInput
from .asker import Asker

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
