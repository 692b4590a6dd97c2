"""The club's rules: who is who, challenges, results, limits, and what a restart keeps."""

import sqlite3
import time
from contextlib import closing

import pytest

from tests.support.positions import terms_of
from tictactoe_tui.match import Controls
from tictactoe_tui.records.reader import read_record
from tictactoe_tui.remote import protocol
from tictactoe_tui.remote.link import Lobby
from tictactoe_tui.remote.protocol import (
    LobbyNews,
    Paired,
    Propose,
    Rename,
    Said,
    Sit,
    TakeUp,
    Welcome,
)
from tictactoe_tui.server import limits
from tictactoe_tui.server.club.members import is_same_name
from tictactoe_tui.server.game_server import NotAdmitted
from tictactoe_tui.storage.saved_games import SavedGames

from .in_process import club_in, command, in_a_loop, member_of, pair, play

CLASSIC, X_WINS = terms_of("classic"), "1 4 2 5 3"


def own_row(app):
    return app.lobby.players[app.received[Welcome].id]


def code_in(line):
    return line.split()[-1].partition("@")[0]


async def club_of_two(home):
    club = await club_in(home)
    return club, await member_of(club, "Ann"), await member_of(club, "Bob")


async def only_challenge(app):
    (challenge,) = (await app.receives(Lobby, lambda lobby: lobby.challenges)).challenges.values()
    return challenge


@in_a_loop
async def test_challenges_are_checked(home):
    _, ann, bob = await club_of_two(home)
    assert "nobody in this club" in await ann.ask(Propose(CLASSIC, "Zed"))
    assert "cannot challenge" in await ann.ask(Propose(CLASSIC, "ann"))
    ann.send(Propose(CLASSIC))
    challenge = await only_challenge(bob)
    assert await ann.ask(TakeUp(challenge.id))
    await ann.drop()
    assert await bob.ask(TakeUp(challenge.id)) == "that challenge is gone"
    assert await bob.ask(Sit("nowhere"))


@in_a_loop
async def test_two_cannot_take_one_challenge(home):
    club, ann, bob = await club_of_two(home)
    eve = await member_of(club, "Eve")
    ann.send(Propose(CLASSIC))
    challenge = await only_challenge(bob)
    for app in (bob, eve):
        app.send(TakeUp(challenge.id))
    for app in (bob, eve):
        app.received.pop(protocol.Answer, None)
    for app in (bob, eve):
        await app.receives(Paired | protocol.Answer)
    assert len([*club.state.tables]) == 1


@in_a_loop
async def test_a_challenge_to_one_member_waits_for_them_through_a_restart(home):
    _, ann, bob = await club_of_two(home)
    await bob.drop()
    assert not await ann.ask(Propose(CLASSIC, "bob"))
    club = await club_in(home)
    eve, bob = await member_of(club, "Eve"), await member_of(club, "Bob")
    challenge = await only_challenge(bob)
    assert (challenge.name, challenge.opponent, eve.lobby.challenges) == ("Ann", "Bob", {})
    assert await eve.ask(TakeUp(challenge.id)) == "that challenge is gone"
    bob.send(TakeUp(challenge.id))
    assert (await bob.receives(Paired)).opponent == "Ann"


@in_a_loop
async def test_a_challenge_can_be_declined(home):
    club, ann, bob = await club_of_two(home)
    await ann.ask(Propose(CLASSIC, "Bob"))
    bob.send(protocol.Withdraw((await only_challenge(bob)).id))
    assert (await ann.receives(Said)).text == "Bob declines your challenge."
    assert not [*(await club_in(home)).state.challenges, *club.state.challenges]


@in_a_loop
async def test_a_timed_challenge_cannot_be_claimed_from_a_poster_who_has_not_yet_come(home):
    _, ann, bob = await club_of_two(home)
    await bob.sit(await pair(bob, ann, CLASSIC._replace(clock=Controls.parse("10+0")), sits=False))
    assert not await bob.act("Play", "5")
    assert bob.view.claim_in > limits.CLAIM_SECONDS_UNTIMED - 600


@pytest.mark.parametrize("name", [" jOSÉ\u200b ", "Jose\u0301", "J\u043esé", "Ｊosé", "José\u3164"])
@in_a_loop
async def test_a_name_that_looks_like_another_is_refused(home, name):
    _, ann, bob = await club_of_two(home)
    assert not await ann.ask(Rename("José"))
    assert "has that name" in await bob.ask(Rename(name))
    assert "a character that shows" in await bob.ask(Rename("\u3164"))


@pytest.mark.parametrize(
    "two",
    ["Alice A1ice", "Alice AIice", "Sam Sarn", "SAM Sarn", "O'Neil O’Neil", "Bob B0B", "Hope Норе"],
)
def test_names_that_unicode_calls_confusable_are_the_same(two):
    assert is_same_name(*two.split())


def test_names_that_only_resemble_each_other_differ():
    pairs = [("José", "Jose"), ("Ада", "Ada"), ("Al", "A l"), ("Ian", "Lan"), ("小明", "小朋")]
    assert not any(is_same_name(*two) for two in pairs)


@in_a_loop
async def test_one_address_gets_two_thirds_of_the_seats_and_a_member_a_spare_one(home):
    club = await club_in(home, seats=3)
    for name in ("P1", "P2"):
        await member_of(club, name, address="pest")
    with pytest.raises(NotAdmitted, match="full for your address"):
        await member_of(club, "P3", address="pest")
    await member_of(club, "Ann")
    with pytest.raises(NotAdmitted, match="full, with 3 visitors"):
        await member_of(club, "Bob")
    for _ in range(limits.SPARE_SEATS):
        await member_of(club, "P1", address="pest")
    with pytest.raises(NotAdmitted, match="full"):
        await member_of(club, "P1", address="pest")


@in_a_loop
async def test_a_lock_on_the_database_gets_a_refusal_without_a_wait(home):
    club, ann, _ = await club_of_two(home)
    with closing(sqlite3.connect(club.folder / "club.db")) as shell:
        shell.execute("BEGIN IMMEDIATE")
        assert "cannot save" in await ann.ask(Rename("Anna"))
    assert club.state.database.rows("PRAGMA busy_timeout") == [(10,)]


@in_a_loop
async def test_no_id_or_path_is_shown_and_a_change_sends_only_its_row(home):
    club, ann, bob = await club_of_two(home)
    await ann.ask(Rename("Anna"))
    news = await bob.receives(LobbyNews, lambda news: "Anna" in repr(news))
    assert [player.name for player in news.players] == ["Anna"]
    await pair(ann, bob, CLASSIC)
    everything = repr([bob.received, vars(bob.lobby)])
    assert not any(member.id in everything for member in club.state.members)
    assert str(home) not in everything


@in_a_loop
async def test_a_game_that_a_restart_would_not_find_is_not_started(home):
    club, ann, bob = await club_of_two(home)
    ann.send(Propose(CLASSIC))
    challenge = await only_challenge(bob)
    club.state.database.change("PRAGMA query_only = 1")
    assert "cannot save" in await bob.ask(TakeUp(challenge.id))
    assert not [*club.state.games.folder.glob("*.ttt")]
    club.state.database.change("PRAGMA query_only = 0")
    bob.send(TakeUp(challenge.id))
    await bob.receives(Paired)


@in_a_loop
async def test_a_game_that_ends_while_one_is_away_waits_to_be_seen(home):
    club, ann, bob = await club_of_two(home)
    table = await pair(ann, bob, CLASSIC)
    await play(ann, bob, "1 4 2 5")
    await bob.drop()
    await ann.act("Play", "3")
    ann.leave()
    await ann.receives(Lobby, lambda lobby: lobby.players and not lobby.games)
    bob = await member_of(club, "Bob")
    assert [(game.id, game.mover) for game in bob.lobby.own_games] == [(table, None)]
    await bob.sit(table)
    await bob.drop()
    assert not [*club.state.tables]


@in_a_loop
async def test_a_series_the_results_and_the_ratings_outlast_a_crash(home):
    _, ann, bob = await club_of_two(home)
    await pair(ann, bob, terms_of("classic", best_of=3))
    await play(ann, bob, X_WINS)
    _, ann, bob = await club_of_two(home)
    assert [own_row(app).results[2] for app in (ann, bob)] == [[1, 0, 0], [0, 0, 1]]
    assert [own_row(app).ratings for app in (ann, bob)] == [[None, None, 1516], [None, None, 1484]]
    assert [(game.side, game.mover) for game in ann.lobby.own_games] == [("O", "X")]


@in_a_loop
async def test_what_the_database_missed_is_found_in_the_records(home):
    club, ann, bob = await club_of_two(home)
    await pair(ann, bob, CLASSIC)
    club.state.database.change("PRAGMA query_only = 1")
    await play(ann, bob, X_WINS)
    await ann.act("OfferRematch")
    await bob.act("OfferRematch")
    await bob.act("Play", "5")
    _, ann, _ = await club_of_two(home)
    assert own_row(ann).results == [[0, 0, 0], [0, 0, 0], [1, 0, 0]]
    assert [game.moves for game in ann.lobby.own_games] == [["5"]]


@in_a_loop
async def test_a_member_gets_each_finished_game_once(home):
    club, ann, bob = await club_of_two(home)
    await pair(ann, bob, CLASSIC)
    await play(ann, bob, X_WINS)
    member = club.state.members[bob.visitor.member]
    await club.state.results.copy_games_to(member)
    (copy,) = SavedGames(bob.visitor.folder).folder.iterdir()
    assert read_record(copy).members == ("-", "you")
    copy.unlink()
    await club.state.results.copy_games_to(member)
    assert not copy.exists()


@in_a_loop
async def test_resigning_in_a_loop_is_capped_and_earns_no_rating(home, monkeypatch):
    monkeypatch.setattr(limits, "GAMES_A_PAIR", 3)
    club, ann, bob = await club_of_two(home)
    await pair(ann, bob, CLASSIC)
    for _ in range(2):
        await bob.act("Resign")
        await ann.act("OfferRematch")
        await bob.act("OfferRematch")
    await bob.act("Resign")
    assert "3 games in a day" in await ann.act("OfferRematch")
    assert [m["ratings"]["classic"] for m in await command(club, "members")] == [1500, 1500]


@in_a_loop
async def test_only_a_pairs_first_games_of_a_day_are_rated(home, monkeypatch):
    monkeypatch.setattr(limits, "RATED_GAMES_A_PAIR", 1)
    club, ann, bob = await club_of_two(home)
    for _ in range(2):
        await pair(ann, bob, CLASSIC)
        await play(ann, bob, X_WINS)
        bob.leave()
    assert [game["rated"] for game in await command(club, "games")] == [False, True]


@in_a_loop
async def test_a_deserted_game_lapses_and_frees_its_players(home, monkeypatch):
    monkeypatch.setattr(limits, "TABLES_A_MEMBER", 1)
    club, ann, bob = await club_of_two(home)
    await pair(ann, bob, CLASSIC)
    await ann.act("Play", "5")
    assert "finish one first" in await ann.ask(Propose(CLASSIC))
    for app in (ann, bob):
        await app.drop()
    await club.sweep()
    (table,) = club.state.tables
    table.changed_at = time.time() - limits.LAPSE_SECONDS - 1
    await club.sweep()
    match = read_record(table.file.path).match
    assert (match.stopped, match.result, match.game.ply) == (True, None, 1)
    assert not await (await member_of(club, "Ann")).ask(Propose(CLASSIC))


@pytest.mark.parametrize("clock", ["", "5+0"])
@in_a_loop
async def test_a_seat_is_kept_for_whoever_is_in_a_game(home, clock):
    club = await club_in(home, seats=2)
    ann, bob = await member_of(club, "Ann"), await member_of(club, "Bob")
    await pair(ann, bob, CLASSIC._replace(clock=clock))
    await ann.act("Play", "5")
    await bob.drop()
    if clock:
        with pytest.raises(NotAdmitted, match="full"):
            await member_of(club, "Eve", address="there")
    else:
        await member_of(club, "Eve", address="there")
    assert (await member_of(club, "Bob")).lobby.own_games


@in_a_loop
async def test_one_address_gets_two_thirds_of_the_tables(home, monkeypatch):
    monkeypatch.setattr(limits, "TABLES", 3)
    club, ann, bob = await club_of_two(home)
    for _ in range(2):
        await pair(ann, bob, CLASSIC, sits=False)
    await ann.ask(Propose(CLASSIC))
    eve = await member_of(club, "Eve", address="there")
    challenge = await only_challenge(eve)
    assert "no free table for your address" in await bob.ask(TakeUp(challenge.id))
    eve.send(TakeUp(challenge.id))
    await eve.receives(Paired)


@in_a_loop
async def test_nobody_who_has_played_makes_way_for_a_throwaway_name(home, monkeypatch):
    monkeypatch.setattr(limits, "MEMBERS", 3)
    monkeypatch.setattr(limits, "NEW_MEMBERS_AN_ADDRESS", 4)
    club, ann, bob = await club_of_two(home)
    await pair(ann, bob, CLASSIC)
    await play(ann, bob, X_WINS)
    for app in (ann, bob):
        await app.drop()
    for number in range(4):
        await (await member_of(club, f"Pest {number}", address="pest")).drop()
    assert [m["name"] for m in await command(club, "members")] == ["Ann", "Bob", "Pest 3"]
    with pytest.raises(NotAdmitted, match="Too many have joined"):
        await member_of(club, "Pest 4", address="pest")


def test_the_fullest_lobby_fits_in_a_message():
    name, most = "🎲" * 24, 1000
    terms = terms_of("quantum", "earliest", "1439.123456789+3599.123456789", 99)
    player = protocol.Standing("0" * 10, name, True, [[9999] * 3] * 3, [9999] * 3, [9999] * 4)
    challenge = protocol.Challenge("0" * 8, name, terms, False, name, "")
    game = protocol.ListedGame("0" * 8, terms, name, name, "X", "X", ["55"] * 81)
    news = LobbyNews([player] * most, [challenge] * (most + 25), [game] * 200, [], [])
    assert len(protocol.encode(news)) < protocol.MOST_FROM_SERVER
