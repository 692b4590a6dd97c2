"""What a club's member sees and does."""

import re

import pytest

from tests.ui.test_friends import play
from tictactoe_tui.ui.terminal.glyphs import told_apart

from .test_friends import pytestmark  # noqa: F401

_LINE = re.compile(r"ssh -p 2333 (\S+)@")


def start_a_game(poster, taker):
    poster.press("n left down right enter")
    taker.wait_for("Classic untimed")
    taker.click_on("Classic untimed")
    for app in (poster, taker):
        app.wait_for("You play")


def test_a_member_is_challenged_from_the_list_of_players_and_told_wherever_they_are(server):
    ada, bo = server.member("Ada"), server.member("Bo")
    bo.choose("While you wait")
    ada.wait_for("● Bo")
    ada.press("tab")
    ada.point_at("● Bo")
    assert "Challenge Bo" in ada.press("enter")
    ada.press("enter")
    ada.wait_for("Yours, to Bo")
    assert " Challenge " in bo.wait_for("Ada challenges you: Super untimed.").split("\n")[0]
    bo.press("escape")
    assert "d declines" in bo.point_at("Ada, to you")
    bo.press("d")
    ada.wait_for("Bo declines your challenge.")


def test_a_member_is_told_of_their_turn_and_finds_the_game_in_their_saved_games(server):
    ada, bo = server.member("Ada"), server.member("Bo")
    start_a_game(ada, bo)
    bo.press("escape")
    bo.choose("While you wait")
    bo.press("?")
    ada.press("1")
    assert " Your turn " in bo.wait_for("It is your turn against Ada.").split("\n")[0]
    bo.press("escape escape")
    bo.choose("Your turn with Ada")
    assert "Your turn" not in bo.wait_for("You play").split("\n")[0]
    for app, move in ((bo, "4"), (ada, "2"), (bo, "5"), (ada, "3")):
        app.wait_until(lambda app=app: app.screen.table.is_ours(app.game.state.turn))
        app.press(move)
    bo.wait_for("X wins")
    bo.press("escape left")
    assert re.search("Ada +1516 +1 +0 +0", bo.wait_for("1516"))
    bo.wait_until(lambda: bo.app.context.profile.games.entries())
    bo.choose("While you wait")
    assert "Ada beat Bo" in bo.choose("Saved games")
    assert "Analysis" in bo.press("enter")


def test_a_private_invite_brings_a_friend_straight_to_the_table(server):
    ada = server.member("Ada")
    ada.press("n")
    ada.point_at("Against")
    ada.press("left enter")
    code = _LINE.search(ada.wait_for("Send your friend this line"))[1]
    friend = server.member("Fay", code=code)
    for words in ("You play", " is here"):
        for app in (friend, ada):
            app.wait_for(words)


@pytest.mark.parametrize("size", [(80, 24), (36, 14)])
def test_an_arena_takes_its_players_from_game_to_game(server, monkeypatch, size):
    monkeypatch.setattr("tictactoe_tui.server.limits.ARENA_PAUSE_SECONDS", 0)
    monkeypatch.setattr("tictactoe_tui.ui.visitor_app.SECONDS_TO_READ", 0.01)
    apps = server.member("Ada"), server.member("Bo")
    server.command("arena", ["classic", "", "3+2", 0, ""], 10)
    for app in apps:
        app.resize(*size)
        app.wait_for("▸ Join the arena")
        app.press("enter")
        app.wait_for("You are in")
    apps[0].choose("While you wait")
    for _ in range(2):
        server.run(server.server.run_the_arena())
        for app in apps:
            app.wait_until(lambda app=app: app.screen.table and app.screen.match.mover)
        x, o = sorted(apps, key=lambda app: app.screen.table.our_side, reverse=True)
        play(x, o, "1 4 2 5 3")
        o.wait_for("The arena is finding")
    o.press("escape tab")
    o.wait_until(lambda: len(re.findall(r" 2 +1 +0 +1", o.text)) == 2)
    server.command("say", "Pencils down")
    x.wait_for("Club: Pencils down")
    server.command("close", "arena")
    x.wait_for("The arena is over")
    x.press("escape tab")
    x.wait_until(lambda: len(re.findall(r" 2 +1 +0 +1", x.text)) == 2)


def test_long_names_are_told_apart():
    names = ["Christopher Adams", "Christopher Brown", "Christopher Browne", "Bartholomew the Bold"]
    short = [told_apart(name, names, 13) for name in names]
    assert short[0] == "Christo…Adams"
    assert short[3] == "Bartholomew …"
    assert len({*short}) == 4


def test_a_challenge_with_no_name_puts_the_cursor_on_the_name(server):
    ada, bo = server.member("Ada"), server.member("Bo")
    ada.press("n")
    ada.point_at("Against")
    assert "Type the name" in ada.press("right enter")
    ada.press("b o enter")
    bo.wait_for("Ada, to you")


def test_during_a_timed_game_there_is_no_engine_for_that_variant(server, engine):
    ada, bo = server.member("Ada"), server.member("Bo")
    ada.press("n left")
    ada.point_at("Clock")
    ada.press("left enter")
    bo.wait_for("Classic 30+0")
    bo.click_on("Classic 30+0")
    bo.wait_for("You play")
    bo.press("escape")
    for entry in ("While you wait", "Classic"):
        bo.choose(entry)
    assert "the engine is off" in bo.press("enter 5")
    assert bo.moves == ""
    bo.press("escape")
    bo.choose("While you wait")
    bo.choose("Classic")
    assert all("the engine is off" in bo.press(keys) for keys in ("right enter 9 i", "a"))
    assert bo.moves == "9"


def test_an_arenas_game_has_no_stop(server):
    apps = server.member("Ada"), server.member("Bo")
    server.command("arena", ["classic", "", "3+2", 0, ""], 10)
    for app in apps:
        app.wait_for("▸ Join the arena")
        app.press("enter")
        app.wait_for("You are in")
    server.run(server.server.run_the_arena())
    apps[0].wait_for("You play")
    assert "r Resign" in apps[0].press("e")
    assert "y Stop" not in apps[0].text


@pytest.mark.parametrize("size", [(80, 24), (36, 14)])
def test_each_thing_that_is_said_can_be_read_in_full(server, monkeypatch, size):
    ada, bo = server.member("Ada"), server.member("Bo")
    start_a_game(ada, bo)
    ada.resize(*size)
    monkeypatch.setattr(ada.app, "set_timer", lambda *_: None)
    long = " ".join(f"word{n}" for n in range(10, 27))
    for text in ("Pencils down", long, "Thank you"):
        server.command("say", text)
    news, seen = ada.app, ""
    ada.wait_until(lambda: "Club: Thank you" in news._unread)
    while news._unread:
        seen += ada.post()
        with ada.app._context():
            news._show_the_next()
    assert re.findall(r"Pencils|word\d\d|Thank", seen) == ["Pencils", *long.split(), "Thank"]


def test_a_key_acts_on_the_row_in_sight_though_news_is_being_gathered(server, monkeypatch):
    monkeypatch.setattr("tictactoe_tui.ui.online.lobby._SECONDS_TO_GATHER", 600)
    ada, _ = server.member("Ada"), server.member("Bo")
    ada.wait_for("2 here")
    assert "▸ Post a challenge" in ada.press("end pageup pageup")
    server.member("Cy")
    ada.wait_for("3 here")
    server.command("arena", ["classic", "", "3+2"], 10)
    ada.wait_until(lambda: ada.app.context.link.lobby.arena)
    assert "Best of" in ada.press("enter")


def test_a_game_that_is_stopped_asks_for_no_move(server):
    ada, bo = server.member("Ada"), server.member("Bo")
    start_a_game(ada, bo)
    server.command("close", ada.screen.table.id)
    assert "to move" not in ada.wait_for("Stopped")
