"""`serve`, with the real ssh."""

import signal
import subprocess

from tests.support.matches import random_game
from tests.support.ssh import (
    children_of,
    descendants_of,
    descriptors_of,
    eventually,
    invites_in,
    is_running,
)
from tests.support.terminal import COMMAND, DOWN, END, ENTER, ESCAPE, UP

from .steps import in_the_lobby, named, open_the_menu, start_a_club_game


def test_a_whole_game_with_a_watcher_and_nothing_left_over(network):
    server = network.serve()
    descriptors = descriptors_of(server.process.pid)
    ann, bob, eve = (network.ssh(server.invite, key=key) for key in ("ann", "bob", None))
    x, o = start_a_club_game(in_the_lobby(ann, "Ann"), in_the_lobby(bob, "Bob"), "Ann")
    in_the_lobby(eve, "Eve").sees("Games to watch").send(DOWN + ENTER)
    eve.sees("You are watching")
    game = min((random_game("super", seed=seed) for seed in range(30)), key=lambda game: game.ply)
    for state, move in zip(game.states, game.moves, strict=False):
        mover, other = (x, o) if state.turn == "X" else (o, x)
        mover.send(str(move))
        other.sees(f"{state.turn} {move}")
        eve.read(0)
    for person in (x, o, eve):
        person.sees(f"{game.state.outcome.winner} wins")
    eve.send(ESCAPE)
    eve.sees("Post a challenge")
    eve.until(lambda: "1516 1 0 0" in " ".join(eve.text.split()))
    x.send("q")
    assert x.leaves() == 0
    o.kill()
    eve.hang_up()
    eventually(lambda: not server.apps)
    eventually(lambda: descriptors_of(server.process.pid) == descriptors)


def test_a_killed_club_brings_back_its_games_its_members_and_its_guests(network):
    server = network.serve()
    ann, bob = network.ssh(server.invite, key="ann"), network.ssh(server.invite)
    in_the_lobby(ann, "Ann")
    assert not invites_in(ann.text + in_the_lobby(bob, "Bob").text)
    x, o = start_a_club_game(ann, bob, "Ann")
    x.send("55")
    o.sees("X 55")
    started = descendants_of(server.process.pid)
    server.process.kill()
    eventually(lambda: not any(map(is_running, started)))

    again = network.serve()
    assert again.invite == server.invite
    back = {
        ann: network.ssh(server.invite, "-oStrictHostKeyChecking=yes", key="ann"),
        bob: in_the_lobby(network.ssh(server.invite), "bob"),
    }
    for person in back.values():
        person.sees("Your games").send(ENTER)
        person.sees("X 55")
    back[o].send("1")
    back[x].sees("O 51")

    again.process.send_signal(signal.SIGTERM)
    for person in back.values():
        assert person.leaves("The club is closing") == 0
    assert b"sesame" not in bob.output + back[bob].output + again.log.read_bytes()
    assert again.process.wait(60) == 0


def test_a_visitor_plays_the_computer_in_a_folder_of_their_own(network):
    server = network.serve("--open")
    assert server.invite.code == "play"
    ann = in_the_lobby(network.ssh(server.invite, key="ann"), "Ann")
    assert "Play a friend" not in open_the_menu(ann).text
    ann.send("1")
    ann.sees("Opponent").send(ENTER)
    ann.sees("X to move").send("55")
    ann.sees("O 5")
    started = descendants_of(*children_of(server.process.pid))
    assert len(started) == 2  # They are the app and its engine.
    ann.kill()
    eventually(lambda: not any(map(is_running, started)))
    (game,) = network.data("club").rglob("*.ttt")
    assert game.parents[2].name == "visitors"
    assert str(network.folder).encode() not in ann.output


def test_the_operator_reaches_a_running_club_and_its_log_tells_what_happened(network):
    server = network.serve("--visitors", "3")
    ann = in_the_lobby(network.ssh(server.invite, key="ann"), "Ann")
    assert "Ann" in network.club("status")
    network.club("say", "Five", "minutes")
    ann.sees("Club: Five minutes").send("q")
    assert ann.leaves() == 0
    assert b"link is lost" not in ann.output
    (new,) = invites_in(network.club("new-code"))
    network.ssh(server.invite, "-i", str(network.key("ann")), key="other").sees("Post a challenge")
    named(network.ssh(server.invite, key="eve"), "Eve").sees("No member has that name")
    (personal,) = invites_in(network.club("recover", "Ann"))
    ann = network.ssh(personal, key="new").sees("Ann ·")
    network.club("ban", "Ann")
    ann.leaves("banned")
    log = server.log.read_text()
    assert all(words in log for words in ("Ann arrived from 127.0.0.1", "is banned"))
    assert not any(invite.code in log for invite in (server.invite, new, personal))


def test_a_lab_that_shares_one_key_and_a_password_for_its_owner(network):
    server = network.serve()
    ada = in_the_lobby(network.ssh(server.invite, key="lab"), "Ada")
    jo = network.ssh(server.invite, key="lab").sees("I am not Ada")
    jo.send(END + UP * 3 + ENTER)
    named(jo, "Joe\x7f").sees("Password:").send("open sesame\r")
    jo.sees("Jo · 2 here")
    ada.sees("Ada · 2 here").send(END + UP * 2 + ENTER)
    ada.sees("Password:").send("at home\r")
    ada.until(lambda: "Password:" not in ada.text)
    at_home = named(network.ssh(server.invite), "Ada")
    at_home.sees("Password:").send("a wrong guess\r")
    at_home.sees("That password is wrong")
    at_home.until(lambda: at_home.text.count("Password:") == 2)
    at_home.send("at home\r")
    at_home.sees("Ada · 2 here")
    everything = b"".join(p.output for p in (ada, jo, at_home)) + server.log.read_bytes()
    assert not any(secret in everything for secret in (b"sesame", b"at home", b"wrong guess"))
    assert (
        "stop it first"
        in subprocess.run(
            [COMMAND, "club", "restore", "."],
            env=network.environment("club"),
            capture_output=True,
            text=True,
        ).stderr
    )
    assert len([*network.data("club").glob("club/backups/*/club.db")]) == 1


def test_with_no_terminal_a_club_is_played_line_by_line(network):
    server = network.serve()

    def visit(key, *lines):
        ran = network.run(server.invite, "-T", key=key, lines="".join(f"{n}\n" for n in lines))
        assert (ran.returncode, "\x1b" in ran.stdout, "is lost" in ran.stdout) == (
            0,
            False,
            False,
        ), ran
        return ran.stdout

    kim = named(network.ssh(server.invite, "-T"), "Kim")
    kim.sees("Password:").send("open sesame\r")
    kim.sees("It is not your turn in any game.")
    assert "1. Your challenge to Kim: Classic" in visit(
        "ann", "Ann", "challenge classic kim", "list"
    )
    kim.sees("1. Ann challenges you: Classic untimed.").send("1\r")
    if "You play X" in kim.sees("X to move").text:
        kim.send("5\r")
        kim.sees("O to move")
    kim.send("9\r")
    kim.sees("It is not your turn.")
    visit("cy", "Cy", "challenge super Kim")
    kim.sees("Cy challenges you: Super untimed. Type lobby")
    assert ". Cy challenges" not in kim.text
    said = visit("ann", "1", "1")
    assert "1. It is your turn against Kim: Classic untimed." in said
    kim.sees(" plays 1: the top-left cell.")
    assert b"sesame" not in kim.output
    assert (
        "A password would show here"
        in network.run(server.invite, "-T", key="x", lines="Kim\n").stdout
    )
    network.club("ban", "Kim")
    kim.leaves("banned")
    eventually(lambda: not server.apps)


def test_with_no_terminal_a_hosted_game_is_played_and_watched(network):
    host, invite, to_watch = network.host("classic", "--moves", "1 4", "--as", "o")
    said = network.run(invite, "-T", lines="Ann\n2\n5\n").stdout
    assert all(words in said for words in ("X is Ann.", "X plays 2", "It is not your turn."))
    host.sees("X 2")
    assert "You are watching." in network.run(to_watch, "-T").stdout
