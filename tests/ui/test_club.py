"""What a club's member sees and does."""

import re

import pytest

from tests.ui.test_friends import play
from tictactoe_tui.ui.terminal.glyphs import told_apart

from .test_friends import pytestmark  # noqa: F401

_LINE = re.compile(r"ssh -p 2333 (\S+)@")


def member(server, name, **options):
    app = server.member(**{"key": name} | options)
    app.paste(name)
    app.press("enter")
    return app


def start_a_game(poster, taker):
    poster.press("n left down right enter")
    taker.wait_for("Classic untimed")
    taker.click_on("Classic untimed")
    for app in (poster, taker):
        app.wait_for("You play")


def test_a_member_is_challenged_from_the_list_of_players_and_told_wherever_they_are(server):
    ada, bo = member(server, "Ada"), member(server, "Bo")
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
    ada, bo = member(server, "Ada"), member(server, "Bo")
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
    assert "step 0 of 5" in bo.press("enter")


def test_a_private_line_brings_a_friend_straight_to_the_table(server):
    ada = member(server, "Ada")
    ada.press("n")
    ada.point_at("Against")
    ada.press("left enter")
    code = _LINE.search(ada.wait_for("Send your friend this line"))[1]
    friend = member(server, "Fay", code=code)
    for words in ("You play", " is here"):
        for app in (friend, ada):
            app.wait_for(words)


def test_a_personal_line_shows_when_it_is_given_and_when_it_is_asked_for(server):
    app = member(server, "Kim", key=None)
    code = _LINE.search(app.text)[1]
    assert code not in app.press("down")
    assert code in app.choose("Your personal line")
    assert code not in server.member(None, code=code).wait_for("Post a challenge")


@pytest.mark.parametrize("size", [(80, 24), (36, 14)])
def test_an_arena_takes_its_players_from_game_to_game(server, monkeypatch, size):
    monkeypatch.setattr("tictactoe_tui.server.limits.ARENA_PAUSE_SECONDS", 0)
    apps = member(server, "Ada"), member(server, "Bo")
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
    ada, bo = member(server, "Ada"), member(server, "Bo")
    ada.press("n")
    ada.point_at("Against")
    assert "Type the name" in ada.press("right enter")
    ada.press("b o enter")
    bo.wait_for("Ada, to you")
