import errno
import os
from types import SimpleNamespace

import pytest

from tests.support.driving import Driver
from tests.ui.servers import ThreadedServer


@pytest.fixture
def start(monkeypatch):
    """Starts an app. The computer does not pause for effect."""
    monkeypatch.setattr("tictactoe_tui.tables.computer.PAUSE", 0)
    monkeypatch.setattr("tictactoe_tui.tables.computer.PAUSE_AFTER_COLLAPSE", 0)
    drivers = []

    def start(*arguments, **options):
        drivers.append(Driver(*arguments, **options))
        return drivers[-1]

    yield start
    for driver in drivers:
        driver.close()


@pytest.fixture
def server(start, home):
    server = ThreadedServer(start, home)
    yield server
    server.close()


@pytest.fixture
def disk(monkeypatch):
    """Saving fails while its `is_full` is set."""
    disk = SimpleNamespace(is_full=False)

    def fsync(_):
        if disk.is_full:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)
    return disk
