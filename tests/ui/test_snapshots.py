"""What a player sees, pinned: the characters of each screen, and then their colours.

Run with `--snapshot-update` to accept a change, and give its reason in the commit.
"""

import datetime
import os
import string
import sys

import pytest
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from tests.support.driving import playing, ui_classes
from tests.support.positions import DOUBLE_WIN, LOOP, saved
from tictactoe_tui.ui import navigation as go
from tictactoe_tui.ui.screen import BaseScreen
from tictactoe_tui.ui.terminal.detect import Terminal

SUPER = (
    "27 72 24 45 57 78 82 21 18 84 47 75 58 87 99 98 86 62 23 35 51 16 66 68 83 33 32 25 56 65 59"
)
QUANTUM = "1-2 1-2 @2 4-5 5-9 3-6 7-9 4-8"
IN_256_COLOURS = Terminal("256")


class TextFile(SingleFileSnapshotExtension):
    file_extension, _write_mode = "txt", WriteMode.TEXT


class Today(datetime.date):
    @classmethod
    def today(cls):
        return cls(2030, 6, 15)


def picture_of(app):
    """Each style gets a letter, which stands for it in a second copy of the screen."""
    letters, rows = {}, []
    for strip in app.strips:
        row = ""
        for segment in strip:
            letter = (string.ascii_letters + string.digits)[len(letters) % 62]
            row += letters.setdefault(str(segment.style), letter) * segment.cell_length
        rows.append(row)
    key = (f"{letter} {style}" for style, letter in letters.items())
    return "\n".join([*(row.rstrip() for row in app.text.split("\n")), "", *rows, "", *key, ""])


@pytest.fixture
def looks_the_same(snapshot, profile, monkeypatch):
    profile.change_settings(animation="off", first_name="Ada", second_name="Grace")
    monkeypatch.setenv("TICTACTOE_TUI_BIND", "127.0.0.1")
    for module in {sys.modules[screen.__module__] for screen in ui_classes(BaseScreen)} | {
        module for name, module in sys.modules.items() if name.startswith("tictactoe_tui")
    }:
        if getattr(module, "date", None) is datetime.date:
            monkeypatch.setattr(module, "date", Today)

    def check(app):
        app.finish()
        assert picture_of(app) == snapshot(extension_class=TextFile)

    return check


#: How the app starts, and the keys that are then pressed.
SCREENS = {
    "menu": ("", ""),
    "setup": ("", "1"),
    "settings": (go.OpenSettings, ""),
    "hosting": (go.OpenHosting, ""),
    "rules": ("quantum", "?"),
    "super": (playing("super", SUPER), ""),
    "quantum": (playing("quantum", QUANTUM), "3"),
    "loop": (playing("quantum", LOOP), ""),
    "classic": (playing("classic", "5 1"), ""),
    "result": ("classic --best-of 3", "1 4 2 5 3"),
    "ending": (playing("classic", "5"), "1 e"),
    "teaching": ("classic --vs master --aids coach --moves '1 5 9 2'", "3"),
    "study": ("study classic", "5 2"),
    "summary": ("classic", "1 5 9 3 7 4 8 v"),
    "review": (playing("quantum", DOUBLE_WIN.removesuffix(" @1")), "1 v"),
    "lessons": ("learn", ""),
    "lesson": ("learn quantum", ""),
    "drill": (lambda: go.OpenPuzzle("super", theme="practice"), ""),
    "boards": (playing("quantum", "1-2 2-5"), "b 1 down right"),
    "puzzle": (lambda: go.OpenPuzzle("super", daily=True), ""),
}


@pytest.mark.parametrize("name", SCREENS)
def test_screen(start, looks_the_same, name):
    first, keys = SCREENS[name]
    app = start(first if isinstance(first, str) else first(), terminal=IN_256_COLOURS)
    app.press(keys)
    if name == "teaching":
        app.wait_for("takes it back")
    looks_the_same(app)


@pytest.mark.parametrize("name", ["OpenSavedGames", "OpenProgress", "OpenMenu"])
def test_history(start, looks_the_same, profile, name):
    profile.change_settings(own_name="Ada")
    games = [("classic", "1 4 2 5 3", "Computer (casual)"), ("quantum", LOOP, "Grace")]
    for day, (variant, moves, opponent) in enumerate(games):
        noon = datetime.datetime(2030, 5, 1 + day, 12).timestamp()
        os.utime(saved(variant, moves, o=opponent).path, (noon, noon))
    looks_the_same(start(getattr(go, name)(), terminal=IN_256_COLOURS))


@pytest.mark.parametrize("look", ["small", "large", "light"])
@pytest.mark.parametrize("name", ["super", "loop"])
def test_board(start, looks_the_same, profile, name, look):
    profile.change_settings(theme="light" if look == "light" else "dark")
    size = {"small": (40, 28), "large": (120, 36)}.get(look, (80, 24))
    looks_the_same(start(SCREENS[name][0], size=size))


@pytest.mark.skipif(sys.platform == "win32", reason="hosting needs Linux or macOS")
@pytest.mark.parametrize("name", ["invite", "guest", "lobby", "challenge"])
def test_between_terminals(server, looks_the_same, name):
    if name in ("invite", "guest"):
        app = server.host("super")
        app = server.guest() if name == "guest" else app
    else:
        app, grace = server.member("Ada"), server.member("Grace")
        grace.press("n enter")
        app.wait_for("Grace: Super")
        app.press("n" * (name == "challenge"))
    looks_the_same(app)
