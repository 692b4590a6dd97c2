"""The branches that only Windows takes."""

import os
import sys

import pytest

from tictactoe_tui.cli.screens import _take_keys_from_the_terminal
from tictactoe_tui.storage.files import _lock, locked


def test_after_a_piped_record_the_keys_come_from_the_console(monkeypatch):
    taken = {}
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        patch.setattr(os, "open", lambda name, flags: name)
        patch.setattr(os, "dup2", lambda source, target: taken.update({target: source}))
        _take_keys_from_the_terminal()
    assert taken == {0: "CONIN$"}


def test_a_lock_keeps_others_out_and_leaves_nothing_behind(home):
    folder = home / "games"
    with locked(folder), pytest.raises((BlockingIOError, FileExistsError)):
        _lock(folder)
    os.close(_lock(folder))
    assert list(folder.iterdir()) == []
