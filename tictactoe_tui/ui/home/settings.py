"""The settings. Each change shows at once and is stored at once."""

from __future__ import annotations

from textual import on

from tictactoe_tui.games.history import Game

from ..board.form_screen import FormScreen
from ..context import Context
from ..drawing.registry import sample_game
from ..drawing.scene import keypad_swap
from ..navigation import SettingsChanged
from ..prose import inked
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
    "on": "It rings when your time gets low, and when a remote opponent has moved at last.",
    "off": "The terminal never rings.",
}
_OWN = "What you are called when you play the computer, or a friend at another terminal."
_PAIR = "For two at this keyboard. Player 1 starts as X."


class SettingsScreen(FormScreen):
    def __init__(self, context: Context) -> None:
        settings = context.settings
        form = Form(
            "Done",
            Field("theme", "Theme", Choice(_THEMES, settings.theme)),
            Field("digits", "Digits", Choice(_DIGITS, settings.digits)),
            Field("animation", "Animation", Choice(_ANIMATION, settings.animation)),
            Field("bell", "Bell", Choice(_BELL, settings.bell)),
            Field("own_name", "Your name", NameInput(settings.own_name, "You", _OWN)),
            Field("first_name", "Player 1", NameInput(settings.first_name, "Player 1", _PAIR)),
            Field("second_name", "Player 2", NameInput(settings.second_name, "Player 2", _PAIR)),
        )
        self._digits = Card("Digits", id="digits")
        super().__init__(context, "Settings", form, beside=[self._digits])

    @on(Form.Changed)
    def _store(self, changed: Form.Changed) -> None:
        change = {changed.key: self.form.values[changed.key]}
        self.warn(self.context.profile.change_settings(**change))
        if changed.key == "theme":
            self.post_message(SettingsChanged())

    def follow_the_form(self) -> Game:
        is_keypad = self.context.settings.digits == "keypad"
        digits = [keypad_swap(n) if is_keypad else n for n in range(1, 10)]
        rows = ["│".join(f" {n} " for n in digits[start : start + 3]) for start in (0, 3, 6)]
        self._digits.show([inked(row, "muted") for row in "\n───┼───┼───\n".join(rows).split("\n")])
        return sample_game("super")

    def on_form_submitted(self) -> None:
        self.action_back()
