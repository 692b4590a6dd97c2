"""`serve`, with the real ssh."""

import signal

from tests.support.matches import random_game
from tests.support.ssh import (
    children_of,
    descendants_of,
    descriptors_of,
    eventually,
    invites_in,
    is_running,
)
from tests.support.terminal import DOWN, ENTER, ESCAPE

from .steps import in_the_lobby, open_the_menu, start_a_club_game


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
    (way_back,) = invites_in(in_the_lobby(bob, "Bob").sees("@127.0.0.1").text)
    assert not invites_in(ann.text)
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
        bob: network.ssh(way_back),
    }
    for person in back.values():
        person.sees("Your games").send(ENTER)
        person.sees("X 55")
    back[o].send("1")
    back[x].sees("O 51")

    again.process.send_signal(signal.SIGTERM)
    for person in back.values():
        assert person.leaves("The club is closing") == 0
    assert way_back.code.encode() not in back[bob].output
    assert again.process.wait(60) == 0


def test_a_visitor_plays_the_computer_in_a_folder_of_their_own(network):
    server = network.serve("--open")
    assert server.invite.code == "play"
    ann = in_the_lobby(network.ssh(server.invite, key="ann"), "Ann")
    assert "Play a friend" not in open_the_menu(ann).text
    ann.send(ENTER)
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
    assert network.ssh(server.invite, key="eve").leaves("ask for the new invite") == 1
    (personal,) = invites_in(network.club("recover", "Ann"))
    ann = network.ssh(personal).sees("Ann ·")
    network.club("ban", "Ann")
    ann.leaves("banned")
    log = server.log.read_text()
    assert all(words in log for words in ("Ann arrived from 127.0.0.1", "refused a", "is banned"))
    assert not any(invite.code in log for invite in (server.invite, new, personal))
