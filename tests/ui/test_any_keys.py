"""Seeded key mashing, over every screen."""

import random

import pytest
from rich.cells import cell_len

from tests.support.positions import DOUBLE_WIN, saved
from tictactoe_tui.ui.screens.menu import MenuScreen
from tictactoe_tui.ui.terminal import Terminal

KEYS = [*"123456789" * 2, *"urnypiavdtce", *["enter", "up", "down"] * 4, "left", "right"]
KEYS += ["escape", "question_mark", "home", "end", "tab", "backspace", "space"]
SIZES = [(80, 24), (80, 23), (74, 21), (50, 22), (44, 16), (131, 41), (20, 5)]


@pytest.mark.parametrize("entry", range(8))
def test_no_keys_crash_a_screen_or_get_past_ascii(start, entry):
    saved("quantum", DOUBLE_WIN, x="Zoë 小明")
    saved("super", "53 36")
    rng = random.Random(entry)
    app = start(MenuScreen, terminal=Terminal("none", "ascii"))
    app.press("down " * entry + "enter")
    for _ in range(6):
        for _ in range(5):
            assert app.press(" ".join(rng.choices(KEYS, k=6))).isascii()
        assert app.click(rng.randrange(80), rng.randrange(20)).isascii()
        width, height = rng.choice(SIZES)
        assert [*map(cell_len, app.resize(width, height).split("\n"))] == [width] * height
        app.resize(80, 24)
    assert app.app.return_code is None
