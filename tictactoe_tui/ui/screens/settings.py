"""The settings. Each change shows at once and is stored at once."""

from __future__ import annotations

from dataclasses import asdict
from typing import TYPE_CHECKING

from ..boards.base import keypad_swap
from ..canvas import Canvas
from .form import Field, Form

if TYPE_CHECKING:
    from ..app import TicTacToeApp

_THEMES = {
    "dark": "Light marks on a dark page.",
    "light": "Dark marks on a light page.",
    "colour-blind": "Blue and amber in place of green, red and pink.",
}
_DIGITS = {
    "reading": "The digits run in reading order: 1 is top-left, as in a record.",
    "keypad": "The digits match a numeric keypad: 7 is top-left.",
}
_ANIMATION = {
    "on": "A Quantum collapse plays out along its chain.",
    "off": "Nothing moves by itself. Kind to a slow link.",
}
_FIELDS = [
    Field("theme", "Theme", _THEMES),
    Field("digits", "Digits", _DIGITS),
    Field("animation", "Animation", _ANIMATION),
    Field("first_name", "Your name", placeholder="Player 1"),
    Field("second_name", "Their name", placeholder="Player 2"),
]


class SettingsScreen(Form):
    heading = "Settings"
    verb = "Done"

    def __init__(self, shell: TicTacToeApp) -> None:
        super().__init__(shell, asdict(shell.settings))

    def fields(self) -> list[Field]:
        return _FIELDS

    def changed(self, key: str) -> None:
        self.warn(self.shell.change_settings(**{key: self.values[key]}))

    def finish(self) -> None:
        self.shell.back()

    def draw_body(self, canvas: Canvas) -> None:
        super().draw_body(canvas)
        for row in range(3):
            squares = range(3 * row + 1, 3 * row + 4)
            digits = map(keypad_swap, squares) if self.values["digits"] == "keypad" else squares
            canvas.put(58, 2 + 2 * row, "│".join(f" {digit} " for digit in digits), "muted")
            canvas.put(58, 3 + 2 * row, "───┼───┼───" * (row < 2), "muted")
