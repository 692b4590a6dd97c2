"""The folder where two users of one machine meet."""

import os
import socket
import sys
import tempfile
from pathlib import Path

import pytest

from tictactoe_tui.remote import local_socket
from tictactoe_tui.remote.link import LinkError

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it has no Unix sockets")
ME = os.geteuid()


@pytest.fixture
def folder(monkeypatch):
    with tempfile.TemporaryDirectory() as temporary:
        monkeypatch.setattr(tempfile, "tempdir", temporary)
        monkeypatch.setattr(local_socket, "_SHARED", temporary)
        yield Path(temporary, f"tictactoe-tui-{ME}")


def listen():
    (listener,) = local_socket.listen_for(ME).values()
    return listener


def test_each_end_knows_who_the_other_is(folder, monkeypatch):
    listener = listen()
    with (
        listener,
        local_socket.connect_to(local_socket.user_name(ME)),
        listener.accept()[0] as guest,
    ):
        assert local_socket.peer_id(guest) == ME
        monkeypatch.setattr(local_socket, "peer_id", lambda _: ME + 1)
        with pytest.raises(LinkError, match="not hosting"):
            local_socket.connect_to(local_socket.user_name(ME))


def test_a_dead_hosts_socket_is_replaced_and_a_live_ones_is_not(folder):
    with listen(), pytest.raises(LinkError, match="already"):
        local_socket.listen_for(ME)
    listen().close()


@pytest.mark.parametrize("is_a_link", [True, False], ids=["a link", "open to all"])
def test_a_folder_that_others_could_change_is_not_used(folder, is_a_link):
    real = folder.with_name("real") if is_a_link else folder
    real.mkdir(0o700)
    folder.symlink_to(real) if is_a_link else folder.chmod(0o777)
    with socket.socket(socket.AF_UNIX) as planted:
        planted.bind(str(real / "table"))
        planted.listen()
        with pytest.raises(LinkError, match="not yours alone"):
            local_socket.listen_for(ME)
        with pytest.raises(LinkError, match="not hosting"):
            local_socket.connect_to(local_socket.user_name(ME))
