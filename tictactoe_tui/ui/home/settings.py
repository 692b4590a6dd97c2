"""The settings. Each change shows at once and is stored at once."""

from __future__ import annotations

from textual.app import ComposeResult
from textual.containers import Horizontal

from tictactoe_tui.words.wording import Remark

from ..board.registry import sample_game
from ..board.view import BoardView
from ..context import Context
from ..drawing.scene import keypad_swap
from ..navigation import SettingsChanged
from ..prose import inked
from ..screen import BaseScreen
from ..widgets.bars import KeyBar, TitleBar
from ..widgets.card import Card
from ..widgets.form import Choice, Field, Form, NameInput

_THEMES = {
    "dark": "Light marks on a dark page.",
    "light": "Dark marks on a light page.",
    "colour-blind": "Blue and amber in place of green, red and pink.",
    "terminal": "Keeps your terminal's own background, light, dark or see-through.",
}
_DIGITS = {
    "reading": "The digits run in reading order: 1 is top-left, as in a record.",
    "keypad": "The digits match a numeric keypad: 7 is top-left.",
}
_ANIMATION = {
    "on": "A Quantum collapse plays out along its chain.",
    "off": "Nothing moves by itself. Kind to a slow link.",
}

_BELL = {
    "on": "Against a remote opponent, the terminal rings when it is your turn after a wait.",
    "off": "The terminal never rings.",
}
_OWN = "What you are called when you play the computer, or a friend at another terminal."
_PAIR = "For two at this keyboard. Player 1 starts as X."


class SettingsScreen(BaseScreen):
    CSS_PATH = "../widgets/form.tcss"
    AUTO_FOCUS = "Choice"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        settings = context.settings
        self._form = Form(
            "Done",
            Field("theme", "Theme", Choice(_THEMES, settings.theme)),
            Field("digits", "Digits", Choice(_DIGITS, settings.digits)),
            Field("animation", "Animation", Choice(_ANIMATION, settings.animation)),
            Field("bell", "Bell", Choice(_BELL, settings.bell)),
            Field("own_name", "Your name", NameInput(settings.own_name, "You", _OWN)),
            Field("first_name", "Player 1", NameInput(settings.first_name, "Player 1", _PAIR)),
            Field("second_name", "Player 2", NameInput(settings.second_name, "Player 2", _PAIR)),
        )
        self._picture, self._digits = BoardView(), Card("Digits", id="digits")

    def compose(self) -> ComposeResult:
        yield TitleBar("Settings")
        with Horizontal(id="sheet"):
            yield self._form
            yield self._digits
            yield self._picture
        yield self.status
        yield KeyBar()

    def on_form_changed(self, changed: Form.Changed) -> None:
        change = {changed.key: self._form.values[changed.key]}
        self.warn(self.context.profile.change_settings(**change))
        if changed.key == "theme":
            self.post_message(SettingsChanged())
        self.on_form_moved()

    def on_form_moved(self) -> None:
        self.status.show(None, Remark(self._form.current.control.meaning))
        is_keypad = self.context.settings.digits == "keypad"
        self._picture.scene = self.context.scene_of(sample_game("super"))
        digits = [keypad_swap(n) if is_keypad else n for n in range(1, 10)]
        rows = ["│".join(f" {n} " for n in digits[start : start + 3]) for start in (0, 3, 6)]
        self._digits.show([inked(row, "muted") for row in "\n───┼───┼───\n".join(rows).split("\n")])

    def on_form_submitted(self) -> None:
        self.action_back()
