"""The server's rules at one table."""

import asyncio
import errno
import threading
from contextlib import asynccontextmanager
from random import Random
from unittest.mock import patch

import pytest

from tests.support.positions import terms_of
from tictactoe_tui.games import Player
from tictactoe_tui.match import Match, OfferKind, Result, Termination
from tictactoe_tui.records.reader import parse_record
from tictactoe_tui.remote.protocol import (
    SHARED_ACTIONS,
    Act,
    Farewell,
    FreeSeat,
    Hello,
    Rename,
    Role,
    TableView,
)
from tictactoe_tui.server import hosted_game, limits
from tictactoe_tui.server.game_server import NotAdmitted
from tictactoe_tui.server.shared_table import LAG_SECONDS
from tictactoe_tui.storage.saved_games import SaveFile
from tictactoe_tui.words.status import match_status

from .in_process import PATIENCE, admitted, enter, hosted, hosted_for_two, in_a_loop, play

CLASSIC, TIMED, X_WINS = terms_of("classic"), terms_of("classic", clock="5+2"), "1 4 2 5 3"


def on_disk(game):
    return parse_record(game.table.file.path.read_text()).match


@asynccontextmanager
async def while_writing(action, namespace, name):
    """Start `action`, and hold it inside the function `name` until the block ends."""
    is_writing, may_finish, write = threading.Event(), threading.Event(), getattr(namespace, name)

    def held(*arguments):
        is_writing.set()
        may_finish.wait(PATIENCE)
        write(*arguments)

    with patch.object(namespace, name, held):
        task = asyncio.create_task(action)
        assert await asyncio.to_thread(is_writing.wait, PATIENCE)
        try:
            yield
        finally:
            may_finish.set()
        await task


def disk_is_full(*_):
    raise OSError(errno.ENOSPC, "No space left on device")


@in_a_loop
async def test_nobody_moves_for_another_seat(home):
    game, host, guest = await hosted_for_two(home, CLASSIC)
    watcher = await enter(game, Role.WATCHER)
    assert await guest.act("Play", "5") == "it is not your turn"
    for action in ("Play", *SHARED_ACTIONS):
        assert await watcher.act(action, "5")
    for app in (guest, watcher):
        assert await app.ask(FreeSeat())
    assert await watcher.ask(Rename("Host"))
    assert await guest.act("Stop")
    for action in ("Undo", "Redo", "Flag", "PauseClock", "NextGame", "__class__"):
        assert "remote opponent" in await host.act(action)
    assert on_disk(game).mover is Player.X
    assert not on_disk(game).game.line


@in_a_loop
async def test_a_stale_action_is_refused(home):
    _, host, guest = await hosted_for_two(home, CLASSIC)
    at_the_start = host.view
    await play(host, guest, "5 1")
    assert await host.act("Play", "9", at_the_start) == "the game has moved on"
    # The same ply is not the same position, after a takeback.
    before = host.view
    await guest.act("OfferTakeback")
    await host.act("Accept", "takeback")
    await guest.act("Play", "2")
    assert await host.act("Play", "9", before) == "the game has moved on"
    assert not await host.act("Resign", view=at_the_start)
    await host.act("OfferRematch")
    await guest.act("Accept", "rematch")
    assert await host.act("Resign", view=at_the_start) == "the game has moved on"


@in_a_loop
async def test_an_offer_takes_two(home):
    game, host, guest = await hosted_for_two(home, CLASSIC)
    await play(host, guest, "5 1")
    assert await host.act("Stop") == "a game against a remote opponent needs a result"
    assert await guest.act("Accept", "draw")
    await host.act("OfferDraw")
    assert guest.view.offer == ("X", OfferKind.DRAW)
    assert await host.act("Accept", "draw")
    assert await guest.act("Accept", "takeback") == "that offer no longer stands"
    await guest.act("Decline", "draw")
    assert "already declined" in await host.act("OfferDraw")
    await guest.act("OfferDraw")
    await host.act("Accept", "draw")
    assert on_disk(game).result == Result(None, Termination.AGREEMENT)


@in_a_loop
async def test_a_move_is_on_disk_before_anyone_sees_it(home):
    game, host, guest = await hosted_for_two(home, CLASSIC)
    async with while_writing(host.act("Play", "5"), SaveFile, "save"):
        assert not guest.received.pop(TableView).action
        game.table.announce()
        await guest.receives(TableView)
        assert not guest.match.game.line
    assert guest.match.game.ply == on_disk(game).game.ply == 1


@in_a_loop
async def test_a_failed_save_counts_for_nothing_and_costs_no_time(home, clock):
    game, host, guest = await hosted_for_two(home, TIMED)
    await host.act("Play", "5")
    with patch.object(SaveFile, "save", disk_is_full):
        assert "does not count: no space left" in await guest.act("Play", "1")
    assert host.match.game.ply == on_disk(game).game.ply == 1
    clock.now += 3600
    assert not await guest.act("Play", "1")
    assert (host.match.game.ply, host.view.running) == (2, "X")


@in_a_loop
async def test_clocks_start_with_the_first_move_and_forgive_lag(home, clock):
    _, host, guest = await hosted_for_two(home, TIMED)
    clock.now += 1000
    await host.act("Play", "5")
    assert (guest.view.times, guest.view.running) == ((300, 300), "O")
    clock.now += 300 + LAG_SECONDS / 2
    await guest.act("Play", "1")
    assert host.view.times == pytest.approx([300, 2 + LAG_SECONDS / 2])
    clock.now += 300 + 2 * LAG_SECONDS
    await host.act("Play", "9")
    assert guest.match.result == Result(Player.O, Termination.TIME)
    assert guest.match.game.ply == 2


@in_a_loop
async def test_the_flag_falls_by_itself_after_the_grace(home, clock, monkeypatch):
    game, host, _ = await hosted_for_two(home, terms_of("classic", clock="0.0001+0"))
    await host.act("Play", "5")
    clock.now += LAG_SECONDS
    verdicts, is_out_of_time = asyncio.Queue(), Match.is_out_of_time

    def watched(match, now):
        verdicts.put_nowait(verdict := is_out_of_time(match, now))
        return verdict

    monkeypatch.setattr(Match, "is_out_of_time", watched)
    assert not await verdicts.get()
    clock.now += 0.01
    await host.receives(TableView, lambda view: not view.running)
    assert on_disk(game).result == Result(Player.X, Termination.TIME)


@in_a_loop
async def test_a_collapse_is_on_its_choosers_time_and_earns_nothing(home, clock):
    _, host, guest = await hosted_for_two(home, terms_of("quantum", clock="5+2"))
    await play(host, guest, "1-2 1-2")
    clock.now += 10 + LAG_SECONDS
    assert not await host.act("Play", "@1")
    assert (host.view.times, host.view.running) == (pytest.approx([290, 302]), "X")


@pytest.mark.parametrize("terms", [TIMED, CLASSIC], ids=["timed", "untimed"])
@in_a_loop
async def test_a_game_is_claimed_after_a_minute_or_if_untimed_a_week(home, clock, terms):
    game, host, guest = await hosted_for_two(home, terms)
    await host.act("Play", "5")
    for _ in range(2):  # Coming back starts the minute again.
        guest = await enter(game, Role.GUEST)
        assert await host.act("Claim")
        await guest.drop()
        clock.now += limits.CLAIM_SECONDS - 1
        assert await host.act("Claim")
    clock.now += 1
    await host.act("Claim")
    if not terms.clock:
        assert on_disk(game).result is None
        clock.now += limits.CLAIM_SECONDS_UNTIMED
        await host.act("Claim")
    assert on_disk(game).result == Result(Player.X, Termination.TIME, is_abandoned=True)


@in_a_loop
async def test_while_its_clocks_wait_a_game_is_claimed_only_after_a_week(home, clock):
    await play(*(await hosted_for_two(home, TIMED))[1:], "5 1")
    host = await enter(await hosted(home), Role.HOST)
    assert host.view.claim_in is None
    await host.act("Play", "9")
    clock.now += limits.CLAIM_SECONDS_UNTIMED - 60
    assert await host.act("Claim")
    clock.now += 60
    assert not await host.act("Claim")
    assert match_status(host.match).text == "Host won: Guest left the game."


@in_a_loop
async def test_an_untimed_game_is_claimed_after_a_week_from_someone_who_sits_and_waits(home, clock):
    _, host, guest = await hosted_for_two(home, CLASSIC)
    await host.act("Play", "5")
    clock.now += limits.CLAIM_SECONDS_UNTIMED
    assert await guest.act("Claim")
    assert not await host.act("Claim")


@in_a_loop
async def test_a_game_from_a_position_begins_there(home):
    game, host, guest = await hosted_for_two(home, TIMED._replace(moves="1 4"))
    assert (host.view.running, host.view.claim_in) == (None, None)
    assert await guest.act("OfferTakeback") == "you have no move to take back"
    await play(host, guest, "2 5 3")
    await host.act("OfferRematch")
    await guest.act("OfferRematch")
    assert [*map(str, on_disk(game).game.moves)] == ["1", "4"]
    assert not await host.act("Stop")


@in_a_loop
async def test_only_whoever_made_an_offer_withdraws_it(home):
    _, host, guest = await hosted_for_two(home, CLASSIC)
    await host.act("OfferDraw")
    assert await guest.act("Withdraw") == "you have no offer to withdraw"
    assert not await host.act("Withdraw")
    assert await guest.act("Accept", "draw") == "that offer no longer stands"


@in_a_loop
async def test_after_a_restart_the_clocks_wait_for_both(home, clock):
    _, host, guest = await hosted_for_two(home, TIMED)
    await play(host, guest, "5 1")
    game = await hosted(home)
    host = await enter(game, Role.HOST)
    clock.now += 3600
    assert await host.act("Claim")
    await host.act("Play", "9")
    assert (host.view.times, host.view.running) == ((300, 302), None)
    assert (await enter(game, Role.GUEST)).view.running == "O"


@in_a_loop
async def test_a_series_swaps_sides_and_survives_a_crash_between_games(home):
    game, host, guest = await hosted_for_two(home, terms_of("classic", best_of=3))
    await play(host, guest, X_WINS)
    first = host.view.game
    await host.act("OfferRematch")
    async with while_writing(guest.act("OfferRematch"), hosted_game, "write_atomically"):
        assert host.view.game == first
    assert host.view.game != first
    game, host, guest = await hosted_for_two(home)
    assert (host.view.side, guest.view.side) == ("O", "X")
    await guest.act("Resign")
    assert on_disk(game).series_winner is Player.O
    assert len([*game.table.file.path.parent.glob("*.ttt")]) == 2


@in_a_loop
async def test_freeing_the_seat_stops_the_clock_and_leaves_the_next_guest_nothing(home, clock):
    game, host, guest = await hosted_for_two(home, TIMED)
    code = game.state.code
    folder = (await admitted(game, code, "one key")).folder
    folder.mkdir(parents=True)
    for other in ("another key", None):
        with pytest.raises(NotAdmitted):
            await admitted(game, code, other)
    await host.act("Play", "5")
    host.send(FreeSeat())
    assert not (await guest.receives(Farewell)).may_return
    await host.receives(TableView, lambda view: view.vacant and not view.running)
    clock.now += 3600
    assert await host.act("Claim")
    assert not folder.exists()
    assert not game.accepts(code)
    await admitted(game, game.state.code, "another key")
    assert (await enter(game, Role.GUEST)).view.running == "O"


@in_a_loop
async def test_a_name_stays_text(home):
    game, host, guest = await hosted_for_two(home, CLASSIC)
    for name in ("\x1b]0;x\x07\x9b2J", '"]\n[Result "O"]', "Computer (master)", "Host", "é" * 200):
        assert not await guest.ask(Rename(name))
        saved = on_disk(game)
        assert saved.o.name.isprintable()
        assert len(saved.o.name) <= 24
        assert (saved.o.level, saved.result) == (None, None)
        assert host.match.o.name != host.match.x.name


@pytest.mark.parametrize(
    "data", [b"\x80\x04.\n", b"x" * 2000, b'{"type": "Hello", "version": 2, "name": ""}\n', None]
)
@in_a_loop
async def test_a_bad_message_ends_that_link_alone(home, data):
    _, host, guest = await hosted_for_two(home, CLASSIC)
    guest.socket.sendall(data) if data else guest.send(Hello(1))
    await guest.receives(Farewell)
    await guest.served
    assert not await host.act("Play", "5")


@pytest.mark.parametrize("variant", ["super", "quantum", "classic"])
@in_a_loop
async def test_whatever_is_asked_the_disk_agrees_with_the_table(home, clock, monkeypatch, variant):
    monkeypatch.setattr("tictactoe_tui.server.limits.MESSAGES", (10**6, 10**6))
    game, *players = await hosted_for_two(home, terms_of(variant, clock="1+1", best_of=3))
    rng = Random(variant)
    actions = [*["Play"] * 12, *(action for action in SHARED_ACTIONS if action != "Stop")]
    for _ in range(120):
        app, match = rng.choice(players), game.table.match
        junk = "".join(rng.choices("0159-@x ²٣\0", k=rng.randrange(5)))
        details = [
            *map(str, match.game.state.legal_moves()[:4]),
            junk,
            "draw",
            "takeback",
            "rematch",
        ]
        view = app.view
        await app.ask(Act(view.game, view.position, rng.choice(actions), rng.choice(details)))
        clock.now += rng.random()
        saved, match = on_disk(game), game.table.match
        assert (saved.game.moves, saved.result) == (match.game.moves, match.result)
