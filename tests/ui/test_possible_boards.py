import re

import pytest

from tests.support.driving import playing
from tictactoe_tui.ui.board.possible_boards import PossibleBoards

MOST = "1-2 2-3 4-5 5-6 7-8 8-9"


def boards_shown(app):
    """Each small board that is wholly on the screen, as its three rows joined."""
    x, y, width, height = app.screen.query_one(PossibleBoards).content_region
    rows = [row[x : x + width] for row in app.text.split("\n")[y : y + height]]
    cells = [re.findall(r"[XO][₁-₉]|·|!!", row) for row in rows]
    bands = (cells[top + 1 : top + 4] for top in range(0, height - 3, 4))
    return [
        " ".join(cell for row in band for cell in row[first : first + 3])
        for band in bands
        for first in range(0, len(band[0]), 3)
    ]


@pytest.mark.parametrize("size", [(80, 24), (40, 28), (36, 14)])
def test_one_key_shows_all_27_and_then_hides_them(start, size):
    app, seen = start(playing("quantum", MOST), size), []
    assert "Possible boards" not in app.text
    app.press("b")
    while "b More" in app.text:
        seen += boards_shown(app)
        app.press("b")
    seen += boards_shown(app)
    assert len(seen) == len({*seen}) == 27
    assert "Possible boards" not in app.press("b")


def test_they_follow_the_cursor_and_give_no_verdict_with_aids_off(start):
    app = start("quantum --aids off --moves 1-2")
    assert "Possible boards: 2 " in app.press("b")
    assert "Possible boards: 2 → 3" in app.press("2 down")
    assert boards_shown(app)[3] == "· !! · · · · · · ·"
    app.press("enter 1 5")
    assert "X₃ in 1  X₃ in 5" in app.text
    assert boards_shown(app) == ["X₃ X₁ · · O₂ · · · ·", "X₁ O₂ · · X₃ · · · ·"]
    assert "Possible boards: 1 " in app.press("1")


@pytest.mark.parametrize("first", ["quantum", "study quantum"])
def test_a_large_window_has_them_unasked_and_a_small_one_behind_z(start, first):
    app = start(first, (120, 36))
    assert "Possible boards: 1" in app.text
    assert "Possible boards" not in app.press("b")
    assert "Possible boards" in start(first, (40, 28)).press("z")
    assert "Possible boards" not in start("super", (120, 36)).press("b")
