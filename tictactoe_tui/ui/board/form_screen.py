"""The layout that every screen with a form shares."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from textual import events, on
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widget import Widget

from tictactoe_tui.games.history import Game
from tictactoe_tui.words.wording import Remark

from ..context import Context
from ..screen import BaseScreen
from ..widgets.bars import KeyBar, TitleBar
from ..widgets.form import Form
from .view import BoardView


class FormScreen(BaseScreen):
    """A form, with a picture beside it in a wide window. The status says what each choice means."""

    CSS_PATH = Path(__file__).parents[1] / "widgets" / "form.tcss"
    AUTO_FOCUS = "Choice"

    def __init__(
        self,
        context: Context,
        title: str,
        form: Form,
        beside: Iterable[Widget] = (),
        below: Iterable[Widget] = (),
    ) -> None:
        super().__init__(context)
        self.form, self._picture = form, BoardView()
        self._parts = TitleBar(title), Horizontal(form, *beside, self._picture, id="sheet"), *below

    def compose(self) -> ComposeResult:
        yield from (*self._parts, self.status, KeyBar())

    def follow_the_form(self) -> Game:
        """Show or hide whatever depends on the form's values, and return the game to picture."""
        raise NotImplementedError

    @on(events.Mount)
    @on(Form.Changed)
    def _form_changed(self) -> None:
        self._picture.scene = self.context.scene_of(self.follow_the_form())
        self.on_form_moved()

    def on_form_moved(self) -> None:
        self.status.show(None, Remark(self.form.current.meaning))
