import io
import sys

import pytest

from tictactoe_tui.ui.terminal import detect
from tictactoe_tui.ui.terminal.detect import Terminal, why_unplayable


class Console(io.StringIO):
    encoding = "utf-8"

    def isatty(self):
        return True


@pytest.fixture(autouse=True)
def _bare_environment(monkeypatch):
    for name in ("TERM", "COLORTERM", "NO_COLOR", "STY", "TMUX"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(detect, "_is_utf8", lambda stream: True)


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ("TERM=xterm", Terminal("16")),
        ("TERM=vte-256color", Terminal("256")),
        ("TERM=foot-extra", Terminal("256")),
        ("TERM=screen.xterm-256color", Terminal("256")),
        ("TERM=vt220", Terminal("none", "ascii")),
        ("TERM=linux", Terminal("16", "console")),
        ("TERM=tmux-256color COLORTERM=truecolor", Terminal("true")),
        ("TERM=screen COLORTERM=truecolor STY=1.pts-0.box", Terminal("256")),
        ("TERM=screen.xterm-256color COLORTERM=truecolor", Terminal("256")),
        ("TERM=screen-256color COLORTERM=truecolor TMUX=1", Terminal("true")),
        ("TERM=screen STY=1.pts-0.box", Terminal("16")),
        ("COLORTERM=24bit NO_COLOR=1", Terminal("none")),
    ],
)
def test_the_environment_decides(monkeypatch, variables, expected):
    for variable in variables.split():
        monkeypatch.setenv(*variable.split("="))
    assert Terminal.detect(Console()) == expected


@pytest.mark.parametrize(("platform", "colours"), [("win32", "true"), ("linux", "16")])
def test_with_no_term_only_windows_has_true_colour(monkeypatch, platform, colours):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        assert Terminal.detect(Console()).colours == colours


@pytest.mark.parametrize(("platform", "drawn_on"), [("win32", "stdout"), ("linux", "stderr")])
@pytest.mark.parametrize("redirected", ["stdin", "stdout", "stderr"])
def test_the_keys_and_the_picture_need_a_terminal(monkeypatch, platform, drawn_on, redirected):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        for name in ("stdin", "stdout", "stderr"):
            patch.setattr(sys, name, io.StringIO() if name == redirected else Console())
        assert bool(why_unplayable()) == (redirected in ("stdin", drawn_on))
