"""A visitor receives the game and nothing else, and cannot spoil it for another."""

import os
import select
import shutil
import signal
import socket
import termios
from contextlib import suppress
from pathlib import Path

import pytest

from tests.support.ssh import PATIENCE, children_of, eventually, is_running, open_in
from tictactoe_tui.remote.address import limit_of
from tictactoe_tui.remote.protocol import Role
from tictactoe_tui.server.game_server import Visitor
from tictactoe_tui.server.ssh.app_process import environment_of
from tictactoe_tui.server.ssh.session import thinned
from tictactoe_tui.ui.terminal.input import InputReader

from .steps import in_the_lobby, named, post_a_challenge


def is_hung_up_on(connection):
    with suppress(ConnectionError):
        while connection.recv(4096):
            pass
    return True


def test_a_wrong_code_gets_one_line_and_no_question(network):
    server = network.serve()
    wrong = server.invite._replace(code="aaaa-bbbb-cccc")
    for person in [network.ssh(wrong, key=key) for key in (None, "ann")]:
        assert person.leaves() == 255
        assert person.text.count("That code is wrong") == 1
        assert "password" not in person.text.lower()


def test_a_full_club_gets_one_line(network):
    server = network.serve(VISITORS=1)
    ann = in_the_lobby(network.ssh(server.invite), "Ann")
    bob = named(network.ssh(server.invite, key="bob"), "Bob")
    assert bob.leaves() == 1
    assert bob.output.count(b"The club is full") == 1
    ann.kill()
    eventually(lambda: not server.apps)


def test_there_is_no_command_file_or_tunnel(network):
    server = network.serve()
    invite, proof = server.invite, network.folder / "proof"
    own_port = f"127.0.0.1:{invite.port}"
    attempts = {
        "exec request failed on": network.run(invite, "-T", command=["touch", str(proof)]),
        "exec request failed": network.run(invite, "-tt", command=["touch", str(proof)]),
        "subsystem request failed": network.run(invite, "-s", command=["sftp"]),
        "stdio forwarding failed": network.run(invite, "-W", own_port),
        "remote port forwarding failed": network.run(
            invite, "-N", "-oExitOnForwardFailure=yes", "-R", f"127.0.0.1:0:{own_port}"
        ),
    }
    if shutil.which("sftp"):
        attempts["subsystem request failed on"] = network.run(invite, program="sftp")
    for words, attempt in attempts.items():
        assert attempt.returncode
        assert words in attempt.stdout + attempt.stderr
    assert not proof.exists()
    assert not server.apps


def test_a_connection_that_never_opens_the_game_is_closed(network):
    server = network.serve(SECONDS_TO_ASK_FOR_THE_GAME=0.2)
    assert network.run(server.invite, "-N").returncode == 255


def test_silent_connections_make_way_for_a_visitor(network):
    server = network.serve(PENDING_CONNECTIONS=2)
    address = "127.0.0.1", server.invite.port
    silent = [network.enter_context(socket.create_connection(address, PATIENCE)) for _ in range(4)]
    network.ssh(server.invite).sees("Your name")
    assert all(map(is_hung_up_on, silent[:3]))


def test_the_environment_and_the_window_are_set_by_the_server(network):
    server = network.serve()
    wanted = "-oSetEnv=PYTHONPATH=/nowhere TEXTUAL=debug COLORTERM=truecolor NO_COLOR=$(id)"
    ann = network.ssh(server.invite, wanted, size=(400, 150), TERM="../../x;y")
    in_the_lobby(ann, "Ann")
    (app,) = server.apps
    assert b"SERVER_SECRET" not in Path(f"/proc/{app}/environ").read_bytes()
    assert b"38;2;" in ann.output
    terminal = os.open(f"/proc/{app}/fd/0", os.O_RDONLY | os.O_NOCTTY)
    network.callback(os.close, terminal)
    assert os.get_terminal_size(terminal) == (300, 100)
    # A size sent among the keys would pass by the pty and its limit.
    ann.send("\x1b[48;140;390;0;0tn")
    rows = ann.sees("Best of").text.split("\n")
    assert not "".join(row[300:] for row in rows).strip()
    assert not "".join(rows[100:]).strip()
    ann.resize(90, 30)
    ann.until(lambda: os.get_terminal_size(terminal) == (90, 30))


def test_only_checked_variables_are_passed_on(home):
    wanted = {b"PYTHONPATH": b"/", b"HOME": b"/", b"NO_COLOR": b"$(id)", b"COLORTERM": b"24bit"}
    environment = environment_of(Visitor(Role.MEMBER, "ann", home), "xterm", wanted)
    assert environment == {"TERM": "xterm", "HOME": str(home), "COLORTERM": "24bit"}


def test_each_visitor_is_drawn_for_their_own_terminal(network):
    server = network.serve()
    rich = network.ssh(server.invite, "-oSetEnv=COLORTERM=truecolor")
    usual, plain = (
        network.ssh(server.invite),
        network.ssh(server.invite, "-oSetEnv=LC_ALL=C", TERM="xterm"),
    )
    for number, person in enumerate((rich, usual, plain)):
        in_the_lobby(person, f"Ann{number}")
    colours = [(b"38;2;" in p.output, b"38;5;" in p.output) for p in (rich, usual, plain)]
    assert colours == [(True, False), (False, True), (False, False)]
    assert (usual.output.isascii(), plain.output.isascii()) == (False, True)
    # No app holds another's terminal, link or control socket.
    sockets = [
        target
        for pid in (*children_of(server.process.pid), *server.apps)
        for target in open_in(pid)
        if target.startswith(("socket:", "/dev/pts"))
    ]
    assert len(sockets) == len({*sockets})


def test_the_club_outlives_the_process_that_it_forks_apps_from(network):
    server = network.serve()
    ann = in_the_lobby(network.ssh(server.invite, key="ann"), "Ann")
    (app,), (forker,) = server.apps, children_of(server.process.pid)
    os.kill(forker, signal.SIGKILL)
    assert ann.leaves("stopped unexpectedly") == 1
    eventually(lambda: not (is_running(app) or is_running(forker)))
    network.ssh(server.invite, key="ann").sees("Post a challenge")


def test_keys_that_would_stop_a_program_do_not(network):
    ann = network.ssh(network.serve().invite, key="ann").sees("Your name")
    ann.send(b"\x1a\x13\x1c\xff\xfe")  # Ctrl+Z, Ctrl+S, Ctrl+\ and bytes that are not UTF-8
    in_the_lobby(ann, "Ann").send(b"\x1a\x13\x1c\xff\xfen")
    ann.sees("Best of").send("\x03")
    assert ann.leaves() == 0
    assert termios.tcgetattr(ann.slave) == ann.modes_before


def test_a_pasted_name_stays_text_on_other_screens(network):
    server = network.serve()
    ann, bob = network.ssh(server.invite, key="ann"), network.ssh(server.invite)
    named(ann, "\x1b[200~[/]\u202e\x9d0;pwn\x07[red\x1b[201~")
    in_the_lobby(bob, "Bob").sees("[/]")
    for obeyed in ("\u202e", "\x9d", "pwn\x07"):
        assert obeyed.encode() not in bob.output


def test_a_flood_is_disconnected_with_its_terminal_restored(network):
    server = network.serve()
    ann, bob = network.ssh(server.invite), network.ssh(server.invite)
    in_the_lobby(ann, "Ann")
    os.set_blocking(ann.master, False)
    for _ in range(1000):
        ann.read(0)
        if ann.process.poll() is None and select.select([], [ann.master], [], 0.01)[1]:
            with suppress(BlockingIOError):
                ann.send("j" * 4096)
        elif ann.process.poll() is not None:
            break
    assert ann.leaves() == 1
    assert b"more input than a game can use" in ann.output
    in_the_lobby(bob, "Bob")


def test_a_stalled_visitor_holds_nobody_up_and_is_dropped(network):
    server = network.serve(KEEPALIVE_SECONDS=1)
    ann, bob = network.ssh(server.invite), network.ssh(server.invite)
    in_the_lobby(ann, "Ann").process.send_signal(signal.SIGSTOP)
    post_a_challenge(in_the_lobby(bob, "Bob")).sees("1 here")
    eventually(lambda: len(server.apps) == 1)


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGSTOP], ids=["crashed", "frozen"])
def test_the_terminal_is_reset_for_an_app_that_cannot(network, how):
    server = network.serve(SECONDS_TO_EXIT=0.2) if how == signal.SIGSTOP else network.serve()
    ann = in_the_lobby(network.ssh(server.invite), "Ann")
    os.kill(server.apps[0], how)
    in_the_lobby(network.ssh(server.invite), "Ann")
    assert ann.leaves() == 1
    assert (b"stopped unexpectedly" in ann.output) == (how == signal.SIGKILL)


def test_a_traceback_goes_to_the_log_and_not_to_the_visitor(network, monkeypatch):
    faults = network.home("faults")
    (faults / "sitecustomize.py").write_text(
        "from tictactoe_tui.remote.link import Link\nLink.ask = lambda *_: 1 / 0\n"
    )
    environment = network.environment
    monkeypatch.setattr(
        network, "environment", lambda *a, **k: environment(*a, PYTHONPATH=str(faults), **k)
    )
    server = network.serve()
    ann = in_the_lobby(network.ssh(server.invite), "Ann")
    ann.send("n\r")
    assert ann.leaves("stopped unexpectedly") == 1
    assert b".py" not in ann.output
    assert "ZeroDivisionError" in server.log.read_text()
    server.log.unlink()


@pytest.mark.parametrize(
    "flood", ["\x1b[<65;10;10M" * 600, "\x1b[B" * 900, f"\x1b[200~{'Lorem 1 2.' * 300}\x1b[201~"]
)
def test_the_wheel_or_a_paste_leaves_little_for_a_move_to_wait_behind(flood):
    left = thinned(f"{flood}5".encode())
    assert len(left) < 40
    assert [t.text for t in InputReader().feed(left, 0) if t.kind == "character"] == ["5"]


def test_a_move_gets_through_behind_the_wheel_and_a_paste(network):
    host, invite, _ = network.host("classic", "--as", "o")
    guest = named(network.ssh(invite), "Ann").sees("X to move")
    for _ in range(4):  # Unthinned, this would take longer than a test waits.
        guest.send_alone("\x1b[<65;10;10M" * 150 + f"\x1b[200~{'1 2 ' * 400}\x1b[201~")
    guest.send("5")
    host.sees("X 5")


def test_a_game_and_a_club_share_their_keys_and_a_client_needs_no_ed25519(network):
    server = network.serve(name="host")
    network.host("classic")
    keys = [path.read_bytes() for path in network.data("host").glob("*/host_key*")]
    assert (len(keys), len(set(keys))) == (4, 2)
    network.ssh(server.invite, "-oHostKeyAlgorithms=ecdsa-sha2-nistp256").sees("Your name")
    with socket.create_connection(("127.0.0.1", server.invite.port), timeout=60) as connection:
        assert connection.recv(100).startswith(b"SSH-2.0-tictactoe_tui")


@pytest.mark.parametrize(
    ("host", "limit"),
    [("127.0.0.1", "machine"), ("192.168.1.4", "network"), ("box", "network"), ("a.example", "")],
)
def test_an_invite_says_how_far_it_reaches(host, limit):
    assert limit_of(f"ssh -p 1 code@{host}").split()[5:6] == limit.split()
