"""Play between terminals, by key presses."""

import socket
import sys
from dataclasses import replace

import pytest

from tests.support.positions import match_after
from tests.ui.servers import INVITE
from tictactoe_tui.records.record import Record
from tictactoe_tui.remote import hosting
from tictactoe_tui.remote.link import LinkError
from tictactoe_tui.ui import navigation as go

NO_ADVICE_YET = "Hints and analysis are off until the game ends."

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot host")


def pair(server, moves="", **terms):
    host, guest = server.host(**terms), server.guest()
    host.wait_for("Bo is here")
    play(host, guest, moves)
    return host, guest


def play(x, o, moves):
    for move in moves.split():
        ply = x.game.ply
        (o if ply % 2 else x).enter_move(move)
        for app in (x, o):
            wait_for_ply(app, ply + 1)


def wait_for_ply(app, ply):
    app.wait_until(lambda: app.game.ply == ply)


def footer(app):
    return app.text.split("\n")[-1]


def test_the_invite_is_unbroken_and_one_key_copies_it(server):
    host = server.host()
    assert INVITE in [row.strip() for row in host.text.split("\n")]
    assert "SHA256:key" in host.text
    host.press("c")
    assert host.app.clipboard == INVITE
    host.press("x")
    assert f"{server.server.state.watch_code}@" in host.app.clipboard
    assert INVITE in host.press("escape")
    guest = server.guest("")
    assert "enter Go in" in footer(guest)
    assert "You play O" in guest.press("C y enter")
    host.wait_for("Cy is here")
    assert "SHA256:key" in host.press("f")
    assert "SHA256" not in guest.press("f")


def test_offers_are_answered_with_y_or_escape(server):
    host, guest = pair(server, "5 1")
    assert "Waiting for Bo" in host.press("u")
    assert "y Accept" in guest.wait_for("Ada asks for a takeback")
    assert "Answer the offer first" in guest.press("n")
    guest.press("escape")
    host.wait_for("Bo declines the takeback")
    guest.press("u")
    host.wait_for("Bo asks for")  # with no key pressed to clear the notice
    host.press("y")
    wait_for_ply(guest, 1)
    guest.press("e d")
    host.wait_for("Bo offers a draw")
    assert "Draw" in host.press("y")
    host.press("enter")
    guest.wait_for("Ada offers another game, with sides swapped")
    assert "You play X" in guest.press("y")


def test_an_offer_is_announced_on_the_analysis_board_over_the_game(server):
    host, guest = pair(server, "1 4 2 5 3")
    guest.press("s")
    host.press("enter enter")
    guest.wait_for("Ada offers another game, with sides swapped. Esc goes back to answer.")
    assert "You play X" in guest.press("escape y")


def test_the_clock_of_a_rematch_that_starts_behind_the_analysis_board_is_in_sight(server):
    host, guest = pair(server, "1 4 2 5 3", clock="30+0")
    assert ":" not in host.press("enter enter s").split("\n")[-1]
    guest.wait_for("Ada offers")
    guest.press("y 5")
    host.wait_until(lambda: footer(host).startswith(" X 30:00 O "))


@pytest.mark.parametrize(("key", "answer"), ["er", "ny"])
def test_end_and_new_resign(server, key, answer):
    host, guest = pair(server, "5")
    assert "needs a" in guest.press(key)
    assert "X wins" in guest.press(answer)
    assert "Bo resigned" in host.wait_for("X wins")


def test_new_during_a_game_offers_the_same_sides(server):
    host, guest = pair(server, "5")
    guest.press("n y")
    host.wait_for("Bo offers a rematch on the same sides")


def test_a_timed_game_can_be_claimed_from_someone_who_has_gone(server, monkeypatch):
    monkeypatch.setattr("tictactoe_tui.server.limits.CLAIM_SECONDS", 0)
    host, guest = pair(server, "5", clock="30+0")
    guest.press("q")
    host.wait_for("Claim the game? y claims it")
    assert "X wins" in host.press("y")


def test_there_is_no_advice_until_the_game_ends(server):
    host, guest = pair(server, "1 4")
    watcher = server.watcher()
    for app in (host, guest, watcher):
        for is_looking_back in (False, True):
            assert "Engine" not in app.text
            assert all(NO_ADVICE_YET in app.press(key) for key in "ia")
            assert "Grading" not in app.press("v p")
            if not is_looking_back:
                assert "Looking back" in app.click_on("X 1")
        app.press("escape")
    play(host, guest, "2 5 3")
    for app in (guest, watcher):
        app.wait_for("X wins")
        app.press("v")
        assert "Accuracy" in app.finish()


def test_a_visitor_is_shown_only_the_keys_that_they_can_use(server):
    host, guest = pair(server, "53", variant="super")
    watcher = server.watcher()
    assert "esc Menu" in footer(host)
    assert "esc" not in footer(guest)
    assert "q leaves" in guest.press("escape")
    assert footer(watcher).split() == ["←↑↓→", "Move", "?", "Rules", "q", "Quit"]
    assert "only watching" in watcher.press("u n e 1")
    assert "─ Key ─" not in guest.text
    assert "─ Key ─" in guest.resize(120, 40)
    assert "the bell" in guest.press("? end")


def test_the_reason_for_a_lost_link_shows_in_full(server):
    host = server.host()
    host.press("escape")
    server.run(server.server.disconnect_all("Something " * 11 + "happened."))
    host.wait_for("happened.")


def test_the_bell_rings_for_a_turn_after_a_wait_unless_it_is_off(server, monkeypatch):
    def ring_after(seconds):
        monkeypatch.setattr("tictactoe_tui.ui.online.remote_play.SECONDS_BEFORE_THE_BELL", seconds)

    (host, guest), rings = pair(server, variant="super"), []
    guest.app.bell = lambda: rings.append(guest.screen.match.game.ply)
    ring_after(3600)
    play(host, guest, "53 36")
    ring_after(0)
    play(host, guest, "61 12")
    assert rings == [3]
    assert "The bell is off" in guest.press("b")
    play(host, guest, "24")
    assert (rings, guest.app.context.settings.bell) == ([3], "off")


def test_the_menu_warns_of_the_port_before_it_opens_one(start, monkeypatch):
    asked = []

    def refuse(profile, options, command):
        asked.append(options.listening)
        raise LinkError("that port is taken")

    monkeypatch.setattr(hosting, "host", refuse)
    monkeypatch.delenv("TICTACTOE_TUI_BIND", raising=False)
    assert "opens port 2333 on every address" in start().choose("Play a friend")
    monkeypatch.setenv("TICTACTOE_TUI_BIND", "127.0.0.1")
    app = start()
    app.choose("Play a friend")
    assert "opens port 70000 on 127.0.0.1" in app.press("up 7 0 0 0 0")
    assert "A port is a number" in app.press("enter")
    assert "enter Host" in app.press("backspace")
    assert not asked
    app.press("enter")
    app.wait_for("That port is taken.")
    assert asked == [(7000, "127.0.0.1", None)]


def test_the_menu_hosts_a_game(start, monkeypatch):
    pytest.importorskip("asyncssh")
    monkeypatch.setenv("TICTACTOE_TUI_BIND", "127.0.0.1")
    app = start()
    app.choose("Play a friend")
    app.press("up 0 enter")
    port = app.wait_for("Send your friend this line").partition("ssh -p ")[2].split()[0]
    with socket.create_connection(("127.0.0.1", int(port)), timeout=60) as connection:
        assert connection.recv(4) == b"SSH-"
    app.press("q")


def test_a_remote_game_is_replayed_and_not_resumed(start, profile):
    record = replace(Record.new(match_after("classic", "5")), members=("host", "guest"))
    profile.games.new_file().save(record)
    app = start()
    assert "▸ Resume" not in app.text
    assert "where it is hosted" in app.choose("Saved games")
    assert "Analysis" in app.press("enter")


def test_a_member_gets_no_advice_on_their_own_position(server):
    ada, bo = server.member("Ada"), server.member("Bo")
    ada.press("n left down right enter")
    bo.wait_for("Ada: Classic untimed")
    bo.press("down enter")
    for app in (ada, bo):
        app.wait_for("You play")
    play(ada, bo, "5")
    bo.press("escape")
    bo.wait_for("Your turn with Ada")
    for entry in ("While you wait", "Classic"):
        bo.choose(entry)
    assert NO_ADVICE_YET in bo.press("right enter 5 i")
    assert NO_ADVICE_YET in bo.press("1 i")
    bo.press("u u 1 i i")
    bo.wait_for("★")


def test_a_refused_challenge_says_why(server, monkeypatch):
    monkeypatch.setattr("tictactoe_tui.server.limits.TABLES_A_MEMBER", 0)
    app = server.member()
    app.press("n enter")
    app.wait_for("finish one first")


def test_a_visitor_reaches_only_what_is_listed(server, monkeypatch):
    class OpenSomethingNew(go.Open):
        pass

    app = server.member()
    for request in (OpenSomethingNew(), go.OpenHosting()):
        assert "The club" in app.post(request)
    assert not {go.OpenInvite, go.OpenPasted, go.Suspend} & go.OPEN_TO_VISITORS
    app.choose("While you wait")
    menu = app.point_at("Saved games")
    assert "esc Lobby" in menu
    assert not any(words in menu for words in ("Play a friend", "paste"))
    assert app.paste("53 36") == menu
    app.press("escape")
    monkeypatch.setattr(go, "OPEN_TO_VISITORS", go.OPEN_TO_VISITORS | {OpenSomethingNew})
    assert "The club" not in app.post(OpenSomethingNew())


@pytest.mark.parametrize(("key", "side"), [("enter", "O"), ("n", "X")])
def test_the_hosts_clock_is_the_first_and_follows_them_into_a_rematch(server, key, side):
    host, guest = pair(server, "1 4 2 5 3", clock="30+0/20+0")
    guest.press(f"right {key}")
    host.wait_for("y accepts")
    host.press("y")
    guest.wait_for("X to move")
    table = host.screen.table
    assert (table.our_side, table.match.seat(table.our_side).name) == (side, "Ada")
    assert table.match.clock.left.of(table.our_side) == 30 * 60


def test_an_offer_is_withdrawn_with_d(server):
    host, guest = pair(server, "5")
    assert "d Withdraw" in host.press("e d")
    guest.wait_for("offers a draw")
    assert "d Withdraw" not in host.press("d")
    assert "y Accept" not in guest.wait_for("withdraws the offer")


def test_resigning_the_last_game_of_a_series_offers_no_other(server):
    host, guest = pair(server, "1 4 2 5 3", best_of=3)
    host.press("enter enter")
    guest.wait_for("y accepts")
    guest.press("y 5 n y")
    host.wait_for("won the series 2–0")
    assert not guest.screen.match.offer


def test_the_hosts_game_is_graded_unasked_and_an_ssh_guests_is_not(server, profile):
    host, guest = pair(server, "1 4 2 5 3")
    for app in (host, guest):
        app.wait_for("Result")
        app.finish()
    assert len(profile.progress.logged("errors", "classic")) == 1
    assert not guest.app.context.profile.progress.logged("errors", "classic")
