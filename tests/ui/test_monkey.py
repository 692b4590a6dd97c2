"""Seeded keys, clicks, wheel, pastes and drags of the window's edge, on every screen.

MONKEY_SEEDS=50 makes a longer run.
"""

import os
import random
import sys

import pytest
from rich.cells import cell_len
from textual.screen import Screen

from tests.support.driving import ui_classes
from tests.support.positions import DOUBLE_WIN, LOOP, saved
from tictactoe_tui.remote.link import LinkError
from tictactoe_tui.ui.dialogs import YesNoDialog
from tictactoe_tui.ui.play.screen import PlayScreen
from tictactoe_tui.ui.terminal.detect import Terminal

KEYS = [*"123456789" * 2, *"urnypiavdtcewgbfm[]?é小", *["enter", "up", "down"] * 4, "left", "right"]
KEYS += ["escape", "home", "end", "pageup", "pagedown", "tab", "shift+tab", "backspace", "space"]
KEYS += [*"sxoz/!*", "delete", "shift+left", "ctrl+a", "ctrl+u", "ctrl+v", "ctrl+w", "ctrl+x"]
PASTES = ["", "\n", "53 36", LOOP, "1 4 2 5 3", "[/b]\x1b[2J 小明\ud83d", '[X "[b]"]\n5 {[/] é}']
SIZES = [(80, 24), (80, 23), (74, 22), (74, 21), (40, 28), (36, 14), (131, 41), (20, 5), (1, 1)]
TERMINALS = [Terminal("none", "ascii"), Terminal("16", "console")]
#: A command line or a role at a remote table, the menu's entry, and the keys to each screen.
ROUTES = {
    "MenuScreen": ("", "", ""),
    "SetupScreen": ("", "Super", ""),
    "SettingsScreen": ("", "Settings", ""),
    "SavedGamesScreen": ("", "Saved games", ""),
    "AnalysisScreen": ("", "Saved games", "s"),
    "AnalysisScreen with a review": (f"quantum --moves '{DOUBLE_WIN}'", "", "v"),
    "AnalysisScreen with the engine": ("study {variant}", "", ""),
    "PlayScreen": ("{variant} --vs beginner --clock 0.1+0 --best-of 3", "", ""),
    "PlayScreen with no aids": ("{variant} --aids off --clock 3+2", "", ""),
    "TeachingScreen": ("{variant} --vs beginner --aids coach --clock 0.5+0", "", ""),
    "RulesScreen": ("{variant}", "", "?"),
    "LearnScreen": ("learn", "", ""),
    "LessonScreen": ("learn {variant}", "", ""),
    "PuzzleScreen in practice": ("learn", "Quantum practice", ""),
    "PlayScreen with the possible boards": ("quantum", "", "b"),
    "PuzzleScreen": ("puzzle {variant}", "", ""),
    "ProgressScreen": ("", "Progress", ""),
    "YesNoDialog": ("", "Saved games", "d"),
    "EndDialog": (f"quantum --moves '{LOOP}' --clock 3+2", "", "e"),
    "RecordDialog": ("classic --moves 5", "", "c c"),
    "UnsavedDialog": ("classic", "", "5 escape"),
    "HostingScreen": ("", "Play a friend", ""),
    "InviteScreen": ("(host)", "", ""),
    "RemotePlayScreen of a host": ("(host)", "", "escape"),
    "RemotePlayScreen of a guest": ("(guest)", "", ""),
    "NamingScreen": ("(member)", "", "end enter"),
    "LobbyScreen": ("(member)", "", ""),
    "PrivateInviteScreen": ("(member)", "", "n up left enter"),
    "ChallengeScreen": ("(member)", "", "n"),
}


@pytest.fixture(autouse=True)
def no_port_opens(monkeypatch):
    def refuse(*_):
        raise LinkError("the monkey may not host")

    monkeypatch.setattr("tictactoe_tui.remote.hosting.host", refuse)


def test_every_screen_has_a_route():
    screens = [*ui_classes(Screen)]
    bases = {base for screen in screens for base in screen.__bases__} - {PlayScreen, YesNoDialog}
    found = {screen.__name__ for screen in screens if screen not in bases}
    assert found == {route.split()[0] for route in ROUTES}


def can_show(terminal, text):
    if terminal.charset == "ascii":
        return text.isascii()
    return all(c in "←↑↓→►◄▼▲•" or c.encode("cp437", "ignore") for c in set(text))


@pytest.mark.parametrize("screen", ROUTES)
@pytest.mark.parametrize("seed", range(int(os.environ.get("MONKEY_SEEDS", "1"))))
def test_no_input_crashes_a_screen_or_gets_past_the_charset(start, server, disk, screen, seed):
    saved("super", "53 36")
    saved("quantum", DOUBLE_WIN, x="Zoë 小明")
    rng, terminal = (
        random.Random(f"{screen} {seed}"),
        TERMINALS[(seed + [*ROUTES].index(screen)) % 2],
    )
    command, entry, keys = ROUTES[screen]
    disk.is_full = screen == "UnsavedDialog"
    variant = rng.choice(["super", "quantum", "classic"])
    if command.startswith("(") and sys.platform == "win32":
        pytest.skip("Windows cannot host")
    if command == "(member)":
        app = server.member(key=None, terminal=terminal)
    elif command.startswith("("):
        app = server.host(variant, terminal, clock="3+2")
        app = server.guest("小明 [b]", terminal=terminal) if command == "(guest)" else app
    else:
        app = start(command.format(variant=variant), terminal=terminal)
    if entry:
        app.choose(entry)
    app.press(keys)
    app.wait_until(lambda: type(app.screen).__name__ == screen.split()[0])

    def place():
        return rng.randrange(app.app.size.width), rng.randrange(app.app.size.height)

    def check(text):
        assert app.app.return_code is None
        assert can_show(terminal, text), text
        width, height = app.app.size
        assert [*map(cell_len, text.split("\n"))] == [width] * height

    # Keys come last in a round, so the screen itself gets every other kind of input first.
    for _ in range(3):
        check(app.drag(rng.choices(SIZES, k=4)))
        check(app.scroll(*place(), rng.choice([-2, 1, 3])))
        if rng.random() < 0.7 or getattr(app.screen, "is_too_small", False):
            check(app.resize(*rng.choice([(80, 24), (40, 28), (36, 14)])))
        check(app.paste(rng.choice(PASTES)))
        for _ in range(2):
            x, y = place()
            check(app.click(x, min(y, max(app.app.size.height - 3, 0))))  # above "q Quit"
            check(app.press(" ".join(rng.choices(KEYS, k=6))))
