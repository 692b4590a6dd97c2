"""`host`, with the real ssh, and `host --for` with `join`."""

import os
import pwd
import signal
import socket
import stat
import subprocess
import tempfile
from pathlib import Path

from tests.support.ssh import children_of, descendants_of, eventually, invites_in, is_running
from tests.support.terminal import ENTER, ESCAPE, LEFT, PATIENCE
from tictactoe_tui.records.reader import parse_record
from tictactoe_tui.server.limits import LINKS_A_GUEST

from .steps import free_the_seat, named, play

ME = pwd.getpwuid(os.geteuid()).pw_name


def saved(network, name="host"):
    paths = sorted(network.data(name).glob("games/*.ttt"))
    return [parse_record(path.read_text()).match for path in paths]


def all_end(processes):
    eventually(lambda: not any(map(is_running, processes)))


def test_a_whole_game_with_a_watcher_and_a_rematch(network):
    host, invite, to_watch = network.host("classic")
    key = network.data("host") / "hosting" / "host_key"
    assert stat.S_IMODE(key.stat().st_mode) == 0o600
    invitation = host.text
    guest, watcher = network.ssh(invite), network.ssh(to_watch)
    named(guest, "[b]Ann[/]").sees("X to move")
    listed = subprocess.check_output(["ssh-keygen", "-lf", network.folder / "known_hosts"])
    assert listed.split()[1].decode() in invitation
    watcher.sees("You are watching").send("9")
    watcher.sees("only watching")
    host.sees("[b]Ann[/] is here", "1 watching")
    play(host, guest, "14253")
    for person in (host, guest, watcher):
        person.sees("X wins")
    assert invite.code.encode() not in watcher.output
    assert [(match.o.name, match.result.winner) for match in saved(network)] == [("[b]Ann[/]", "X")]

    guest.send(f"s{LEFT}{LEFT}tmy note{ENTER}")
    guest.sees("“my note”").send(ESCAPE)
    guest.sees("enter Rematch").send(ENTER)
    host.sees("offers another game, with sides swapped").send("y")
    play(guest, host, "5")
    started = descendants_of(host.process.pid)
    host.send("q")
    host.sees("Stop hosting?").send("y")
    assert host.leaves() == 0
    for person in (guest, watcher):
        assert person.leaves("The host has left") == 0
    assert guest.leaves("1. 1 2. 4 3. 2 {my note} 4. 5 5. 3") == guest.leaves("1. 5") == 0
    all_end(started)


def test_the_seat_is_locked_to_a_key_until_the_host_frees_it(network):
    host, invite, _ = network.host("classic")
    ann = named(network.ssh(invite, key="ann"), "Ann")
    play(host, ann, "5")
    ann.kill()
    host.sees("Ann is away")
    # Ann's public key is no secret. Offered with no signature, it must prove nothing.
    (network.home("keys") / "copied").write_bytes(
        network.key("ann").with_suffix(".pub").read_bytes()
    )
    for key in ("bob", None, "copied"):
        assert network.ssh(invite, key=key).leaves("another SSH key") == 1

    ann = network.ssh(invite, key="ann").sees("O to move")
    newer = network.ssh(invite, key="ann").sees("O to move")
    assert ann.leaves("taken your place") == 0
    both = ("-i", str(network.key("bob")), "-i", str(network.key("ann")))
    newest = network.ssh(invite, *both, key="eve").sees("O to move")
    assert newer.leaves("taken your place") == 0
    free_the_seat(host.sees("Ann is here"))
    assert newest.leaves("freed the seat") == 0
    new = host.until(lambda: [n for n in invites_in(host.text)[:1] if n != invite])[0]
    assert "That code is wrong" in network.run(invite).stderr
    named(network.ssh(new, key="bob"), "Bob").sees("O to move", "O Bob").send("1")
    host.sees("O 1")


def test_the_same_command_carries_on_after_the_app_is_killed(network):
    host, invite, _ = network.host("classic", "--clock", "30+0")
    guest = named(network.ssh(invite), "Ann")
    play(host, guest, "51")
    started = descendants_of(host.process.pid)
    host.kill()
    assert guest.leaves("The game is saved") == 0
    all_end(started)

    (before,) = saved(network)
    host = network.app("host", "classic", "--clock", "30+0", "--port", "0")
    host.sees("Ann is away", "O 1", "@127.0.0.1")
    assert invites_in(host.text) == [invite]
    host.send("9")
    host.sees("X 9")
    assert saved(network)[0].clock.left == before.clock.left
    network.ssh(invite, "-oStrictHostKeyChecking=yes").sees("O to move", "X 9")


def test_new_game_in_the_form_is_new_even_on_the_terms_of_an_interrupted_game(network):
    host, invite, _ = network.host("super")
    host.send(ESCAPE)
    host.sees("X to move").send("55")
    host.sees("X 55")
    started = descendants_of(host.process.pid)
    host.kill()
    all_end(started)

    host = network.app("host", "--as", "x", "--port", "0")
    host.sees("New game", "Best of").send(ENTER)
    assert invite not in invites_in(host.sees("Waiting for your friend").text)
    assert sorted(match.game.ply for match in saved(network)) == [0, 1]


def test_the_app_starts_a_killed_server_again(network):
    host, invite, _ = network.host("classic")
    guest = named(network.ssh(invite, key="ann"), "Ann")
    play(host, guest, "5")
    started = descendants_of(host.process.pid)
    os.kill(children_of(host.process.pid)[0], signal.SIGKILL)
    guest.wait_for_exit(60)
    all_end(started)
    host.sees("Ann is away", "@127.0.0.1")
    assert invites_in(host.text) == [invite]
    network.ssh(invite, key="bob").sees("another SSH key")
    network.ssh(invite, key="ann").sees("O to move").send("1")
    host.sees("O 1")


def test_a_port_in_use_gets_one_line(network):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        for command in (["host", "classic"], ["serve"]):
            person = network.app(*command, "--port", port)
            assert person.leaves() == 2
            assert person.output.count(b"\n") == 1
            assert f"port {port} is in use" in person.text
    assert not saved(network)


def test_two_users_of_one_machine(local_socket_alone, machine):
    host = machine.app("host", "classic", "--for", ME).sees(f"tictactoe-tui join {ME}")
    (folder,) = Path(machine.temporary).iterdir()
    assert stat.S_IMODE(folder.stat().st_mode) == 0o711
    machine.temporary = machine.enter_context(tempfile.TemporaryDirectory())
    guest = machine.app("join", ME, name="guest").sees(f"X {ME}", f"O {ME}")
    play(host, guest, "14")
    # The guest's app reconnects by itself.
    host.kill()
    guest.sees("The host has left")
    host = machine.app("host").sees(" is here")
    guest.sees(" is here")
    play(host, guest, "253")
    guest.sees("X wins")
    assert saved(machine)[0].game.moves == saved(machine, "guest")[0].game.moves
    assert saved(machine, "guest")[0].result.winner == "X"

    host.send("q")
    host.leaves()
    machine.app("host", "quantum", "--for", ME)
    guest.sees("started another game").send("q")
    assert guest.leaves() == 0


def test_joining_nobody_gets_one_line(machine):
    for user, words in (("nobody", "is not hosting a game"), ("no such user", "there is no user")):
        person = machine.app("join", user)
        assert person.leaves() == 2
        assert person.output.count(b"\n") == 1
        assert words in person.text


def test_a_guest_of_this_machine_gets_only_a_few_links_at_once(local_socket_alone, machine):
    machine.app("host", "classic", "--for", ME).sees(f"tictactoe-tui join {ME}")
    (path,) = Path(machine.temporary).glob("*/table")
    links = [machine.enter_context(socket.socket(socket.AF_UNIX)) for _ in range(LINKS_A_GUEST + 1)]
    for link in links:
        link.settimeout(PATIENCE)
        link.connect(str(path))
    assert b"Farewell" in links[-1].recv(1000)
