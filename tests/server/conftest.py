import sys
import time
from importlib.util import find_spec
from types import SimpleNamespace

import pytest

collect_ignore_glob = ["test_*.py"] if sys.platform == "win32" else []


@pytest.fixture(autouse=True)
def _in_process_hashes_are_quick(quick_hashes):
    pass


@pytest.fixture
def machine(home):
    """This is enough for `host --for` and `join`, which need no ssh."""
    from tests.support.ssh import Network

    if sys.platform != "linux":
        pytest.skip("these tests follow processes through Linux's /proc")
    with Network(home) as network:
        yield network
    for log in (*home.glob("*/log"), *home.glob("*/data/*/hosting/log")):
        # Textual's writer complains when a killed server takes the terminal with it.
        # Two apps may complain at once, so their lines may be interleaved.
        text = log.read_text()
        assert text.count("Traceback") <= text.count("textual-output:"), text


@pytest.fixture
def network(machine):
    from tests.support.ssh import HAS_SSH

    if not HAS_SSH:
        pytest.skip("the OpenSSH client is not installed")
    if not find_spec("asyncssh"):
        pytest.skip("asyncssh is not installed")
    return machine


@pytest.fixture
def clock(monkeypatch):
    """The tables' time moves only when a test sets `now`."""
    started = time.time()
    clock = SimpleNamespace(now=1000.0, monotonic=lambda: clock.now)
    clock.time = lambda: started + clock.now - 1000
    monkeypatch.setattr("tictactoe_tui.server.shared_table.time", clock)
    return clock
