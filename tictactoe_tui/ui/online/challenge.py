"""The terms of a challenge to post in a club."""

from __future__ import annotations

from tictactoe_tui.games.history import Game
from tictactoe_tui.match import Terms
from tictactoe_tui.remote.protocol import TermsText

from ..board.form_screen import FormScreen
from ..context import Context
from ..drawing.registry import sample_game
from ..play.terms_form import chosen_terms, show_tiebreak, terms_fields
from ..widgets.form import Form

_SIDES = {"either": "Drawn by lot.", "x": "X moves first.", "o": "O moves second."}


class ChallengeScreen(FormScreen):
    def __init__(self, context: Context) -> None:
        form = Form("Post", *terms_fields(Terms("super"), _SIDES))
        super().__init__(context, "Post a challenge", form)

    def follow_the_form(self) -> Game:
        show_tiebreak(self.form)
        return sample_game(self.form.values["variant"])

    def on_form_submitted(self) -> None:
        assert self.context.link is not None
        values = self.form.values
        self.context.link.send(TermsText.of(chosen_terms(values, values["variant"])))
        self.action_back()
