"""The club's rules: who is who, challenges, results, and what a restart keeps."""

import pytest

from tictactoe_tui.remote import protocol
from tictactoe_tui.remote.protocol import Farewell, Lobby, Rename, Sit, TakeUp, TermsText
from tictactoe_tui.server import codes, limits
from tictactoe_tui.server.game_server import NotAdmitted

from .in_process import club_in, in_a_loop, member_of, pair, play

CLASSIC = TermsText("classic")


def own_results(lobby):
    return next((you.won, you.drawn, you.lost) for you in lobby.players if you.is_you)


async def club_of_two(home):
    club = await club_in(home)
    return club, await member_of(club, "ann's key"), await member_of(club, "bob's key")


@in_a_loop
async def test_codes(home):
    club, other = await club_in(home), await club_in(home / "other")
    code, personal = club.state["code"], codes.personal_code(club.state["secret"])
    assert all(map(club.accepts, (code, code.upper(), code.replace("-", ""), personal)))
    assert not any(map(club.accepts, ("", "play", code[:-1], personal[:-1], "é", "\udc80")))
    assert not other.accepts(personal)
    assert (await club_in(home, is_open=True)).accepts("play")
    assert club.admit(code, None, []).member != club.admit(code, None, []).member
    assert club.admit(personal, None, []).member == club.admit(personal, "a key", []).member


@in_a_loop
async def test_a_full_club_still_lets_a_member_replace_their_dead_link(home, monkeypatch):
    monkeypatch.setattr(limits, "VISITORS", 1)
    club, ann, _ = await club_of_two(home)
    here = [club.clients[0].visitor]
    with pytest.raises(NotAdmitted, match="full"):
        club.admit(club.state["code"], "eve's key", here)
    club.admit(club.state["code"], "ann's key", here)
    await member_of(club, "ann's key")
    assert "taken your place" in (await ann.receives(Farewell)).text


@in_a_loop
async def test_challenges_are_checked(home):
    _, ann, bob = await club_of_two(home)
    for terms in ("chess",), ("super", "?"), ("super", "", "0+0"), ("super", "", "", -1):
        assert await ann.ask(TermsText(*terms))
    ann.send(CLASSIC)
    (challenge,) = (await bob.receives(Lobby, lambda lobby: lobby.challenges)).challenges
    assert await ann.ask(TakeUp(challenge.id))
    await ann.drop()
    assert await bob.ask(TakeUp(challenge.id)) == "that challenge is gone"
    assert await bob.ask(Sit("nowhere"))


@in_a_loop
async def test_two_cannot_take_one_challenge(home):
    club, ann, bob = await club_of_two(home)
    eve = await member_of(club, "eve's key")
    ann.send(CLASSIC)
    (challenge,) = (await bob.receives(Lobby, lambda lobby: lobby.challenges)).challenges
    for app in (bob, eve):
        app.send(TakeUp(challenge.id))
    for app in (bob, eve):
        await app.receives(protocol.Paired | protocol.Answer)
    assert len(club.state["tables"]) == 1


@in_a_loop
async def test_names_are_unique_and_no_id_is_shown(home):
    club, ann, bob = await club_of_two(home)
    assert not await ann.ask(Rename("Ann"))
    assert await bob.ask(Rename(" aNN\u200b ")) == "someone in this club has that name"
    await pair(ann, bob, CLASSIC)
    assert not any(member in repr(bob.received) for member in club.state["members"])
    assert str(home) not in repr(bob.received)


@in_a_loop
async def test_a_member_has_only_so_many_games(home, monkeypatch):
    monkeypatch.setattr(limits, "TABLES_A_MEMBER", 1)
    _, ann, bob = await club_of_two(home)
    await pair(ann, bob, CLASSIC)
    assert "finish one first" in await ann.ask(CLASSIC)


@in_a_loop
async def test_a_game_that_a_restart_would_not_find_is_not_started(home):
    _, ann, bob = await club_of_two(home)
    ann.send(CLASSIC)
    (challenge,) = (await bob.receives(Lobby, lambda lobby: lobby.challenges)).challenges
    (home / "state.json").unlink()
    (home / "state.json").mkdir()
    assert "cannot save" in await bob.ask(TakeUp(challenge.id))


@in_a_loop
async def test_a_game_that_ends_while_one_is_away_waits_to_be_seen(home):
    club, ann, bob = await club_of_two(home)
    table = await pair(ann, bob, CLASSIC)
    await play(ann, bob, "1 4 2 5")
    await bob.drop()
    await ann.act("Play", "3")
    ann.send(Sit(""))
    assert not (await ann.receives(Lobby, lambda lobby: own_results(lobby) == (1, 0, 0))).games
    bob = await member_of(club, "bob's key")
    assert [(game.table, game.mover) for game in bob.received[Lobby].games] == [(table, "")]
    await bob.sit(table)
    await bob.drop()
    assert club.state["tables"] == []


@in_a_loop
async def test_a_series_and_the_results_outlast_a_crash(home):
    _, ann, bob = await club_of_two(home)
    await pair(ann, bob, TermsText("classic", best_of=3))
    await play(ann, bob, "1 4 2 5 3")
    _, ann, bob = await club_of_two(home)
    assert [own_results(app.received[Lobby]) for app in (ann, bob)] == [(1, 0, 0), (0, 0, 1)]
    assert [(game.side, game.mover) for game in ann.received[Lobby].games] == [("O", "X")]


@in_a_loop
async def test_a_visitor_with_no_name_game_or_file_is_forgotten(home):
    club = await club_in(home)
    club.on_app_ended(club.admit(club.state["code"], None, []), [])
    assert club.state["members"] == {}


def test_the_fullest_lobby_fits_in_a_message():
    name, terms = (
        "🎲" * 24,
        TermsText("quantum", "half-points", "1439.123456789+3599.123456789", 99),
    )
    players = [protocol.Standing(name, True, False, 9999, 9999, 9999)]
    game = protocol.ListedGame("0" * 8, terms, name, name, "X", "X", ["55"] * 81)
    lobby = Lobby(
        players * (limits.VISITORS + limits.LOBBY_ROWS),
        [protocol.Challenge("0" * 8, name, terms, False)] * limits.VISITORS,
        [game] * (limits.LOBBY_ROWS + limits.TABLES_A_MEMBER),
    )
    assert len(protocol.encode(lobby)) < protocol.MOST_FROM_SERVER
