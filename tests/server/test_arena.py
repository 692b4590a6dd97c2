"""The arena: its pairing by simulation, and its course at a club."""

import asyncio
import time
from collections import Counter
from itertools import pairwise
from random import Random
from statistics import mean
from types import SimpleNamespace

import pytest

from tictactoe_tui.match import Refused
from tictactoe_tui.remote.link import Lobby
from tictactoe_tui.remote.protocol import (
    Act,
    EnterArena,
    Paired,
    Said,
    TableView,
    Welcome,
)
from tictactoe_tui.server import limits
from tictactoe_tui.server.club.arena import PATIENCE_AFTER_A_GAME, Waiting, pair_up

from .in_process import club_in, command, in_a_loop, member_of, play

TERMS = ["classic", "", "3+2", 0, ""]


def simulate(players, seed, minutes=40):
    """Games take one to five minutes, and a third of the players come late."""
    rng, games, waits = Random(seed), [], []
    arrives = {str(n): rng.randrange(600) * (n % 3 == 2) for n in range(players)}
    free_at, points = dict(arrives), Counter()
    for now in range(0, 60 * minutes, 2):
        waiting = [Waiting(m, points[m], now - at) for m, at in free_at.items() if at <= now]
        busy = [m for m, at in free_at.items() if arrives[m] <= now < at]
        pairs = pair_up(waiting, busy, games) if waiting[1:] else []
        seated = [member for pair in pairs for member in pair]
        assert len({*seated}) == len(seated)
        assert {*seated} <= {player.member for player in waiting}
        left = [player for player in waiting if player.member not in seated]
        assert sum(player.seconds >= PATIENCE_AFTER_A_GAME for player in left) <= 1
        for pair in pairs:
            waits += [now - free_at[member] for member in pair]
            free_at |= dict.fromkeys(pair, now + rng.randrange(60, 300))
            points[rng.choice(pair)] += 2
        games += pairs
    return games, waits


@pytest.mark.parametrize("players", [2, 3, 4, 5, 7, 12, 30, 31])
@pytest.mark.parametrize("seed", range(3))
def test_everyone_plays_on_with_sides_balanced_and_few_repeats(players, seed):
    games, waits = simulate(players, seed)
    by_member = {m: [game for game in games if m in game] for m in map(str, range(players))}
    leads = [abs(sum(1 if x == m else -1 for x, _ in own)) for m, own in by_member.items()]
    assert min(map(len, by_member.values())) >= 5
    assert (max(leads) <= 3, mean(leads) <= 1.5) == (True, True)
    repeats = sum({*a} == {*b} for own in by_member.values() for a, b in pairwise(own)) / 2
    if players >= 12:
        assert repeats <= (0.1 if players < 30 else 0.02) * len(games)
    if players >= 30:
        assert len({*map(frozenset, games)}) >= 0.85 * len(games)
        assert mean(waits) <= 15


def test_two_who_have_just_met_wait_only_if_there_is_anyone_to_wait_for():
    both = [Waiting("a", 2, 0), Waiting("b", 0, 0)]
    assert pair_up(both, [], [("a", "b")]) == [("b", "a")]
    assert pair_up(both, ["c", "d"], [("a", "b"), ("c", "d")]) == []
    four = [*both, Waiting("c", 2, 0), Waiting("d", 0, 0)]
    assert {*pair_up(four, [], [("a", "b"), ("c", "d")])} == {("d", "a"), ("b", "c")}


@pytest.fixture
def later(monkeypatch):
    """Moves the arena's calendar on by so many seconds, and has it act."""
    skipped = []
    clock = SimpleNamespace(time=lambda: time.time() + sum(skipped), monotonic=time.monotonic)
    for module in ("club", "arena"):
        monkeypatch.setattr(f"tictactoe_tui.server.club.{module}.time", clock)

    async def later(club, seconds):
        skipped.append(seconds)
        await club.run_the_arena()

    return later


async def entrant(club, name):
    app = await member_of(club, name)
    app.send(EnterArena(True))
    await app.receives(Lobby, lambda lobby: lobby.arena and lobby.arena.is_in)
    return app


async def seated(*apps):
    """They go to their next table, and are returned with X first."""
    for app in apps:
        paired = await app.receives(Paired)
        del app.received[Paired]
        assert paired.is_in_the_arena
        await app.sit(paired.table)
    return sorted(apps, key=lambda app: app.view.side, reverse=True)


async def standings(club):
    return {
        row["name"]: row["points"] for row in (await command(club, "status"))["arena"]["standings"]
    }


@in_a_loop
async def test_an_arena_with_a_late_arrival_a_restart_and_a_winner(home, later):
    club = await club_in(home)
    await command(club, "arena", TERMS, 10)
    with pytest.raises(Refused, match="under way"):
        await command(club, "arena", TERMS, 10)
    ann, bob = await entrant(club, "Ann"), await entrant(club, "Bob")
    await later(club, 0)
    x, o = await seated(ann, bob)
    winner, loser = (app.received[Welcome].name for app in (x, o))
    eve = await entrant(club, "Eve")
    await later(club, 1)
    assert "needs a result" in await x.act("Stop")
    await play(x, o, "1 4 2 5 3")
    assert "arena chooses" in await o.act("OfferRematch")
    await eve.receives(
        Lobby, lambda lobby: [2, 1, 0, 0] in [p.arena for p in lobby.players.values()]
    )
    await later(club, 0)
    await later(club, limits.ARENA_PAUSE_SECONDS)
    opponent = (await eve.receives(Paired)).opponent
    assert opponent == loser

    club = await club_in(home)
    eve, other = await member_of(club, "Eve"), await member_of(club, opponent)
    for app in (eve, other):
        await app.sit(app.received[Welcome].table)
    x, o = sorted((eve, other), key=lambda app: app.view.side, reverse=True)
    await play(x, o, "1 2 3 5 4 6 8 7 9")
    assert await standings(club) == {winner: 2, loser: 1, "Eve": 1}
    await later(club, 600)
    assert (await eve.receives(Said)).text == f"The arena is over. {winner} wins, with 2 points."
    assert await eve.ask(EnterArena(True)) == "the arena is over"
    assert (await club_in(home)).state.arena.result.startswith(winner)


@in_a_loop
async def test_whoever_does_not_come_forfeits_and_is_not_paired_again(home, later):
    club = await club_in(home)
    await command(club, "arena", TERMS, 10)
    ann, bob = await entrant(club, "Ann"), await entrant(club, "Bob")
    await later(club, 0)
    await seated(ann)
    await later(club, 0)
    await later(club, limits.ARENA_NO_SHOW_SECONDS)
    assert await standings(club) == {"Ann": 2, "Bob": 0}
    await ann.receives(TableView, lambda view: "[Abandoned" in view.record)
    await bob.receives(Lobby, lambda lobby: not lobby.arena.is_in)
    await bob.receives(Said, lambda said: "waited too long" in said.text)
    for _ in range(2):
        await later(club, 60)
    assert (await command(club, "status"))["tables"] == []


@in_a_loop
async def test_someone_whose_link_has_dropped_is_paired_only_once_they_are_back(home, later):
    club = await club_in(home)
    await command(club, "arena", TERMS, 10)
    ann, bob = await entrant(club, "Ann"), await entrant(club, "Bob")
    await bob.drop()
    await later(club, 60)
    assert Paired not in ann.received
    bob = await member_of(club, "Bob")
    await later(club, 1)
    await seated(ann, bob)


@in_a_loop
async def test_a_first_move_that_is_being_saved_at_the_deadline_is_not_forfeited(home, later):
    club = await club_in(home)
    await command(club, "arena", TERMS, 10)
    apps = await entrant(club, "Ann"), await entrant(club, "Bob")
    await later(club, 0)
    x, _ = await seated(*apps)
    await later(club, 0)
    (table,) = club.state.tables
    (client,) = club.clients_of(x.visitor.member)
    move = table.act(client, Act(x.view.game, x.view.position, "Play", "5"))
    await asyncio.gather(move, later(club, limits.ARENA_NO_SHOW_SECONDS))
    assert (table.match.game.ply, table.match.result) == (1, None)


@in_a_loop
async def test_a_game_that_has_not_begun_is_closed_when_the_arena_ends(home, later):
    club = await club_in(home)
    await command(club, "arena", TERMS, 1)
    await entrant(club, "Ann"), await entrant(club, "Bob")
    await later(club, 50)
    assert (await command(club, "status"))["tables"]
    await later(club, 11)
    assert not (await command(club, "status"))["tables"]


@in_a_loop
async def test_the_operator_can_end_an_arena_early(home):
    club = await club_in(home)
    await command(club, "arena", TERMS, 1440)
    assert "The arena is over" in await command(club, "close", "arena")
    with pytest.raises(Refused, match="no arena"):
        await command(await club_in(home), "close", "arena")


async def arena_game(home, later, terms=TERMS):
    club = await club_in(home)
    await command(club, "arena", terms, 10)
    apps = await entrant(club, "Ann"), await entrant(club, "Bob")
    await later(club, 0)
    return club, *await seated(*apps)


def test_someone_new_to_the_queue_plays_before_two_who_have_just_met():
    waiting = [Waiting("a", 2, 25), Waiting("b", 0, 25), Waiting("d", 2, 0)]
    ((*pair,),) = pair_up(waiting, [], [("a", "b"), ("c", "d")])
    assert "d" in pair


@in_a_loop
async def test_short_games_give_no_points_and_the_cap_on_a_pair_holds(home, later, monkeypatch):
    monkeypatch.setattr(limits, "GAMES_A_PAIR", 2)
    club, x, o = await arena_game(home, later)
    await x.act("OfferDraw")
    await o.act("Accept", "draw")
    for _ in range(2):
        await later(club, 5)
    x, o = await seated(x, o)
    await play(x, o, "1 4 2")
    await o.act("Resign")
    for _ in range(3):
        await later(club, 70)
    assert Paired not in x.received
    assert await standings(club) == {"Ann": 0, "Bob": 0}
    assert [game["points"] for game in await command(club, "games")] == [{"X": 0, "O": 0}] * 2


@in_a_loop
async def test_a_game_begun_in_time_counts_and_the_arena_waits_for_it(home, later):
    club, x, o = await arena_game(home, later)
    await play(x, o, "1 4 2 5")
    await later(club, 601)
    await x.receives(Lobby, lambda lobby: lobby.arena.is_closed)
    assert (await command(club, "standings", None))["result"] is None
    await x.act("Play", "3")
    await later(club, 1)
    winner = x.received[Welcome].name
    assert (await o.receives(Said)).text == f"The arena is over. {winner} wins, with 2 points."
    assert [game["points"] for game in await command(club, "games")] == [{"X": 2, "O": 0}]


@pytest.mark.parametrize("action", ["ban", "remove"])
@in_a_loop
async def test_a_leader_who_is_sent_away_is_out_of_the_standings(home, later, action):
    club, x, o = await arena_game(home, later)
    await play(x, o, "1 4 2 5 3")
    await command(club, action, x.received[Welcome].name)
    assert await standings(club) == {o.received[Welcome].name: 0}
    assert await command(club, "close", "arena") == "The arena is over. Nobody scored."


@in_a_loop
async def test_after_a_restart_nobody_wins_an_arenas_game_by_coming_first(home, later):
    _, x, o = await arena_game(home, later)
    await play(x, o, "1 4 2 5")
    club = await club_in(home)
    first = await member_of(club, "Ann")
    await first.sit(first.received[Welcome].table)
    await later(club, limits.ARENA_RESTART_SECONDS)
    assert (await command(club, "games"), (await command(club, "status"))["tables"]) == ([], [])


@in_a_loop
async def test_an_arena_from_a_position_gives_points_and_no_rating(home, later):
    club, x, o = await arena_game(home, later, [*TERMS, "1 4"])
    await play(x, o, "2 5 3")
    assert [(g["rated"], g["points"]["X"]) for g in await command(club, "games")] == [(False, 2)]


@in_a_loop
async def test_another_arena_can_follow_one_that_is_over(home):
    club = await club_in(home)
    for number in (1, 2):
        await command(club, "arena", TERMS, 10)
        assert (await command(club, "standings", None))["number"] == number
        await command(club, "close", "arena")
