import gc
import os

import pytest

from tictactoe_tui.storage.profile import Profile


def pytest_collection_finish():
    # An app makes many objects, and by default an eighth of the time goes on looking them over.
    gc.freeze()
    gc.set_threshold(50_000, 20)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has folders of its own, so none touches a real saved game."""
    monkeypatch.chdir(tmp_path)  # a study or a review is written to the working folder
    monkeypatch.setenv("TICTACTOE_TUI_FAST", "0")  # or each empty home would start a compiler
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setattr("platformdirs.user_data_path", lambda app, **_: tmp_path / "data" / app)
    monkeypatch.setattr("platformdirs.user_config_path", lambda app, **_: tmp_path / "config" / app)
    return tmp_path


@pytest.fixture
def quick_hashes(monkeypatch):
    monkeypatch.setattr("tictactoe_tui.server.club.passwords._COST", (16, 1, 1))


@pytest.fixture
def profile(home):
    return Profile.of_user()


@pytest.fixture
def local_socket_alone():
    """`host --for` also listens under /tmp, where the tests of all workers would meet."""
    import fcntl

    with open(f"/tmp/tictactoe-tui-tests-{os.geteuid()}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield
