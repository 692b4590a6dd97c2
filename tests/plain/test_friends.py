import getpass
import sys
import tempfile
from itertools import takewhile

import pytest

from .conftest import finish, read_until, send

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it has no Unix sockets")
HOST = getpass.getuser()


@pytest.fixture
def pair(local_socket_alone, start, monkeypatch):
    # A short path, as a socket needs, and this test's alone.
    with tempfile.TemporaryDirectory() as folder:
        monkeypatch.setenv("TMPDIR", folder)

        def pair(terms):
            host = start(f"host {terms} --for {getpass.getuser()}")
            read_until(host, "to move")
            guest = start(f"join {getpass.getuser()}")
            read_until(host, "is here")
            return host, guest

        yield pair


def test_piped_moves_wait_their_turn_through_a_series(pair):
    host, guest = pair("classic --best-of 3")
    send(host, [*"123", "next", "5"])
    send(guest, [*"45", "next", "1"])
    read_until(guest, f"X wins. {HOST} won")
    read_until(guest, "You play X.")
    read_until(guest, "O plays 5")
    send(guest, ["resign"])
    read_until(host, f"{HOST} won the series 2 to 0.")
    finish(host)
    read_until(guest, "The host has left.")
    finish(guest)


def test_offers_are_asked_and_answered(pair):
    host, guest = pair("quantum")
    send(host, ["1-9", "hint", "undo"])
    read_until(host, "Hints and analysis are off")
    read_until(guest, f"{HOST} asks for a takeback. Type yes or no.")
    send(guest, ["yes"])
    read_until(host, "Taken back: 1-9.")
    send(host, ["draw"])
    read_until(guest, f"{HOST} offers a draw.")
    send(guest, ["no"])
    read_until(host, "declines the draw.")
    finish(guest)
    read_until(host, "is away.")
    finish(host)


def test_an_offer_is_told_once_whatever_else_happens_at_the_table(pair):
    host, guest = pair("classic")
    send(host, ["5"])
    read_until(guest, "X plays 5")
    send(guest, ["draw"])
    read_until(host, "Type yes or no")
    guest.kill()
    said = [*takewhile(lambda line: b"is away" not in line, host.stdout)]
    assert not any(b"Type yes or no" in line for line in said)
