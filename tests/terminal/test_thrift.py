import random

import pyte
import pytest
from rich.color import ColorSystem

from tictactoe_tui.ui.palette import Palette
from tictactoe_tui.ui.thrift import thrifty


def shown(output):
    screen = pyte.Screen(80, 24)
    pyte.Stream(screen).feed(output + "end")
    return screen.buffer


@pytest.mark.parametrize("colours", ["true", "256", "16", "none"])
def test_shorter_output_draws_the_same(colours):
    rng, palette = random.Random(1), Palette("dark", colours)
    output = ""
    for _ in range(300):
        style = palette.style(rng.choice(["text", "x", "red"]), rng.choice(["page", "cursor"]))
        output += style.render("ab", color_system=ColorSystem.TRUECOLOR)
        output += rng.choice(["", "", "", "plain", "\n", f"\x1b[{rng.randint(1, 20)};3H", "\x1b[K"])
    assert shown(thrifty(output)) == shown(output)
    assert len(thrifty(output)) < len(output)
