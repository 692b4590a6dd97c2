"""The terms of a challenge to post in a club."""

from __future__ import annotations

from textual.app import ComposeResult
from textual.containers import Horizontal

from tictactoe_tui.match import Terms
from tictactoe_tui.remote.protocol import TermsText
from tictactoe_tui.words.wording import Remark

from ..board.registry import sample_game
from ..board.view import BoardView
from ..context import Context
from ..play.terms_form import chosen_terms, show_tiebreak, terms_fields
from ..screen import BaseScreen
from ..widgets.bars import KeyBar, TitleBar
from ..widgets.form import Form

_SIDES = {"either": "Drawn by lot.", "x": "X moves first.", "o": "O moves second."}


class ChallengeScreen(BaseScreen):
    CSS_PATH = "../widgets/form.tcss"
    AUTO_FOCUS = "Choice"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._form, self._picture = Form("Post", *terms_fields(Terms("super"), _SIDES)), BoardView()

    def compose(self) -> ComposeResult:
        yield TitleBar("Post a challenge")
        with Horizontal(id="sheet"):
            yield self._form
            yield self._picture
        yield self.status
        yield KeyBar()

    def on_mount(self) -> None:
        self.on_form_changed()

    def on_form_changed(self) -> None:
        show_tiebreak(self._form)
        self._picture.scene = self.context.scene_of(sample_game(self._form.values["variant"]))
        self.on_form_moved()

    def on_form_moved(self) -> None:
        self.status.show(None, Remark(self._form.current.control.meaning))

    def on_form_submitted(self) -> None:
        assert self.context.link is not None
        values = self._form.values
        self.context.link.send(TermsText.of(chosen_terms(values, values["variant"])))
        self.action_back()
