"""What a terminal sends besides keys, and the modes that we ask of it, in a real pty."""

import re
import sys

import pytest

if sys.platform == "win32":
    pytest.skip("needs a pty", allow_module_level=True)

from tests.support.terminal import CTRL_C, ESCAPE
from tictactoe_tui.records.reader import read_record

TAILS = [b"[<35;61;12M", b"]11;rgb:1212/3434/5656\x1b\\", b"P1$r24m\x1b\\", b"[M#12", b"[1;2;3c"]
#: With this, every read counts as one that comes after a pause.
ALWAYS_PAUSED = "from tictactoe_tui.ui.terminal import input; input.PAUSE = 0"


def saved_moves(home):
    (path,) = home.rglob("*.ttt")
    return [str(move) for move in read_record(path).game.moves]


def test_split_sequences_play_nothing(launch, home):
    game = launch("classic", ESCDELAY="60000")
    game.wait_for("X to move")
    for tail in [*TAILS, b"[C", b"[D"]:
        for piece in (b"\x1b", tail[:2], tail[2:]):
            game.send_alone(piece)
    game.send("9q")
    assert game.wait_for_exit() == 0
    assert saved_moves(home) == ["9"]
    assert b"\x1b]52" not in game.output


@pytest.mark.parametrize("variables", [{}, {"TEXTUAL_DISABLE_KITTY_KEY": "1"}], ids=str)
def test_escape_is_escape_and_a_late_tail_is_dropped(launch, home, variables):
    game = launch("classic", **variables)
    for tail in TAILS:
        game.send("?")
        game.wait_for("How to play")
        game.wait_until(lambda: "X to move" not in game.text)
        game.send(ESCAPE)
        game.wait_for("X to move")
        game.send(tail)
    game.send("9q")
    assert game.wait_for_exit() == 0
    assert saved_moves(home) == ["9"]


def test_the_keys_long_after_an_escape_are_typed(launch):
    game = launch("classic", patch=ALWAYS_PAUSED)
    game.send("?")
    game.wait_for("How to play")
    game.wait_until(lambda: "X to move" not in game.text)
    game.send(ESCAPE)
    game.wait_for("X to move")
    game.send("[9")
    game.wait_for("O to move")


@pytest.mark.parametrize("key", ["q", CTRL_C])
def test_a_paste_with_no_end_does_not_stop_us_leaving(launch, home, key):
    game = launch("classic", "--moves", "9", patch=ALWAYS_PAUSED)
    game.wait_for("O to move")
    game.send_alone("\x1b[200~1 2 3")
    game.send(key)
    assert game.wait_for_exit() == 0
    assert saved_moves(home) == ["9"]


def test_only_the_modes_we_need_are_set_and_a_reported_size_is_ignored(launch):
    game = launch("classic")
    game.wait_for("X to move")
    game.send("\x1b[?2048;2$y\x1b[48;10;20;100;200t5")
    game.wait_for("O to move")
    game.send("q")
    assert game.wait_for_exit() == 0
    asked = set(re.findall(rb"\x1b\[\?([0-9]+)(?:h|\$p)", game.output))
    assert asked == {b"7", b"25", b"1000", b"1006", b"1049", b"2004", b"2026"}
    assert not re.search(rb"\x1b\[[<>=][0-9;]*u", game.output)
    assert b"\x1b[?1016l" in game.output
