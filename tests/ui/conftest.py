import asyncio
import errno
import os
import time
from types import SimpleNamespace

import pytest
from textual.css.parse import parse

from tests.support.driving import Driver
from tests.ui.servers import ThreadedServer
from tictactoe_tui.engines.process import EngineProcess

_parsed = {}


def parse_once(*source, variable_tokens, **options):
    """Every app has the same stylesheets, and a test should not spend its time on parsing them."""
    variables = [(name, [t.value for t in tokens]) for name, tokens in variable_tokens.items()]
    if (key := repr((source, variables, options))) not in _parsed:
        _parsed[key] = [*parse(*source, variable_tokens=variable_tokens, **options)]
    return _parsed[key]


@pytest.fixture
def start(monkeypatch):
    """Starts an app. The computer does not pause for effect."""
    monkeypatch.setattr("tictactoe_tui.tables.computer.PAUSE", 0)
    monkeypatch.setattr("tictactoe_tui.tables.computer.PAUSE_AFTER_NEWS", 0)
    # A test renders the screen when it reads it, so frames in between would go unseen.
    monkeypatch.setattr("textual._compositor.Compositor.render_update", lambda *_, **__: None)
    monkeypatch.setattr("tictactoe_tui.ui.online.lobby._SECONDS_TO_GATHER", 0.02)
    monkeypatch.setattr("textual.screen.UPDATE_PERIOD", 0.002)
    monkeypatch.setattr("textual.css.stylesheet.parse", parse_once)
    drivers = []

    def start(*arguments, **options):
        drivers.append(Driver(*arguments, **options))
        return drivers[-1]

    yield start
    for driver in drivers:
        driver.close()


@pytest.fixture
def server(start, home, quick_hashes):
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


@pytest.fixture
def engine(monkeypatch):
    """The engine starts no job while its `is_held` is set, and `jobs` counts those it is given."""
    engine, run = SimpleNamespace(is_held=False, jobs=0), EngineProcess._run

    async def run_when_let_go(self, job):
        engine.jobs += 1
        while engine.is_held:
            await asyncio.sleep(0.001)
        return await run(self, job)

    monkeypatch.setattr(EngineProcess, "_run", run_when_let_go)
    return engine


@pytest.fixture
def time_passes(monkeypatch):
    """Moves the clock of games and timers on by so many seconds, at once."""
    monotonic, skipped = time.monotonic, []
    monkeypatch.setattr(time, "monotonic", lambda: monotonic() + sum(skipped))
    monkeypatch.setattr("textual._time.time", time.monotonic)
    monkeypatch.setattr("textual._time.get_time", time.monotonic)

    def time_passes(app, seconds):
        skipped.append(seconds)
        return app.post()

    return time_passes
