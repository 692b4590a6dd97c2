"""A club's files: damage, backups, and the first schema.

Version 1.4.0 wrote `schema_1_club/`. Ann beat Bob in an arena, and both have their names for keys.
Kim has a personal invite, and Fay came by a private one. Eve is banned, and the code was changed.
"""

import random
import resource
import shutil
import signal
import sqlite3
from contextlib import closing
from itertools import product
from pathlib import Path

import pytest

from tictactoe_tui.remote.protocol import Welcome
from tictactoe_tui.server.address import CannotStart
from tictactoe_tui.server.club.folder import back_up, keep_a_copy, restore
from tictactoe_tui.server.game_server import NotAdmitted

from .in_process import admitted, club_in, command, in_a_loop, member_of, pair, play
from .test_club import CLASSIC, X_WINS, club_of_two, own_row
from .test_running_a_club import RELEASED

FIRST_SCHEMA = Path(__file__).with_name("schema_1_club")
INVITE, RETIRED = "7u6k-bg7q-2v08", "vv2w-tkbn-s6cp"
KIMS_LINE, USED_LINE, UNUSED_LINE = "t7wv-tas0-tv7f-bt6f-xxfa", "2s9v-hpcv-28ac", "cnxr-use0-rjre"


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@in_a_loop
async def test_a_club_of_the_first_schema_opens_whole_and_names_whom_to_recover(home, caplog):
    folder = shutil.copytree(FIRST_SCHEMA, home / "club")
    club = await club_in(home)
    assert club.state.code == INVITE
    assert "Fay may have no other way in" in caplog.text
    ann, kim = (
        await member_of(club, "Ann", code=RETIRED),
        await member_of(club, None, code=KIMS_LINE),
    )
    assert own_row(ann).ratings[2] == 1516
    assert [game.moves for game in kim.lobby.own_games] == [["1-2", "2-3"]]
    assert [challenge.name for challenge in kim.lobby.challenges.values()] == ["Ann"]
    assert (await command(club, "standings", 1))["result"] == "Ann wins, with 2 points."
    assert [game["points"] for game in await command(club, "games")] == [{"X": 2, "O": 0}]
    assert (await member_of(club, "Gus", code=UNUSED_LINE)).received[Welcome].challenge
    for code, key, name in ((INVITE, "Eve", ""), (USED_LINE, None, "Fay"), (RETIRED, None, "Zed")):
        with pytest.raises(NotAdmitted):
            await admitted(club, code, key, name)
    (before,) = folder.glob("backups/*/club.db")
    with closing(sqlite3.connect(before)) as copy:
        assert copy.execute("PRAGMA user_version").fetchone() == (1,)
    await command(club, "recover", "Fay")
    caplog.clear()
    await club_in(home)
    assert "Fay" not in caplog.text


@pytest.mark.parametrize("source", [RELEASED, FIRST_SCHEMA], ids=["state.json", "schema 1"])
@in_a_loop
async def test_on_a_full_disk_a_migration_leaves_the_old_files_as_they_were(home, source):
    folder = shutil.copytree(source, home / "club")
    before, limit = contents(folder), resource.getrlimit(resource.RLIMIT_FSIZE)
    handler = signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, limit[1]))
    try:
        with pytest.raises(CannotStart, match="stays shut"):
            await club_in(home)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limit)
        signal.signal(signal.SIGXFSZ, handler)
    assert contents(folder) == before
    assert len([*(await club_in(home)).state.members]) >= 3


@pytest.mark.parametrize("damage", ["cut off", "emptied", "deleted"])
@pytest.mark.parametrize("source", [RELEASED, FIRST_SCHEMA], ids=["state.json", "schema 1"])
@in_a_loop
async def test_a_damaged_club_stays_shut_changes_nothing_and_says_what_to_do(home, source, damage):
    folder = shutil.copytree(source, home / "club")
    (path,) = (path for path in folder.iterdir() if path.is_file())
    path.unlink() if damage == "deleted" else path.write_bytes(
        path.read_bytes()[: 90 * (damage == "cut off")]
    )
    before = contents(folder)
    with pytest.raises(CannotStart, match=r"stays shut.*start afresh.*club restore"):
        await club_in(home)
    assert contents(folder) == before


@in_a_loop
async def test_a_flipped_bit_is_refused_in_words_or_does_no_harm_to_any_command(home):
    folder, rng, refused = shutil.copytree(FIRST_SCHEMA, home / "club"), random.Random(1), 0
    (await club_in(home)).state.database.close()
    whole = (folder / "club.db").read_bytes()
    for place in rng.sample([n for n, byte in enumerate(whole) if byte], 150):
        flipped = bytearray(whole)
        flipped[place] ^= 1 << rng.randrange(8)
        for log in folder.glob("club.db-*"):
            log.unlink()
        (folder / "club.db").write_bytes(flipped)
        try:
            club = await club_in(home)
        except CannotStart:
            refused += 1
            continue
        for action in ("status", "members", "games"):
            await command(club, action)
        club.state.database.close()
    assert refused > 50


@in_a_loop
async def test_a_backup_of_a_running_club_is_restored_over_a_crash_with_every_game_kept(home):
    club, ann, bob = await club_of_two(home)
    await pair(ann, bob, CLASSIC)
    await play(ann, bob, "1 4")
    invite, folder = club.state.code, club.folder
    keep_a_copy(folder)
    back_up(folder, home / "backup")
    with pytest.raises(CannotStart, match="not empty"):
        back_up(folder, home / "backup")
    await play(ann, bob, "2 5 3")
    await command(club, "ban", "Bob")
    crashed = shutil.copytree(folder, home / "crashed" / "club")
    assert (crashed / "club.db-wal").stat().st_size
    copies = contents(crashed / "backups")

    assert "bans and invites are as they were then" in restore(crashed, home / "backup")
    assert copies.items() <= contents(crashed / "backups").items()
    club = await club_in(home / "crashed")
    assert club.state.code == invite
    assert own_row(await member_of(club, "Bob")).ratings[2] == 1484

    (home / "elsewhere" / "club").mkdir(parents=True)
    restore(home / "elsewhere" / "club", home / "backup")
    moved = await member_of(await club_in(home / "elsewhere"), "Ann")
    assert [game.moves for game in moved.lobby.own_games] == [["1", "4"]]


@in_a_loop
async def test_a_damaged_backup_restores_nothing(home):
    club, *_ = await club_of_two(home)
    back_up(club.folder, backup := home / "backup")
    club.state.database.close()
    (backup / "club.db").write_bytes((backup / "club.db").read_bytes()[:9000])
    before = contents(club.folder)
    for source in (backup, home / "nowhere", club.folder):
        with pytest.raises(CannotStart, match="nothing is restored"):
            restore(club.folder, source)
    assert contents(club.folder) == before


@in_a_loop
async def test_the_club_keeps_its_last_daily_copies_and_names_the_newest_when_damaged(home):
    club, ann, bob = await club_of_two(home)
    await pair(ann, bob, CLASSIC)
    backups = club.folder / "backups"
    for day, hour in product(range(10, 20), range(8, 13)):
        keep_a_copy(club.folder)
        (today,) = (path for path in backups.iterdir() if not path.name.startswith("2001"))
        today.rename(backups / f"2001-01-{day}-{hour:02}0000")
    kept = sorted(path.name[8:13] for path in backups.iterdir())
    assert kept == [*(f"{day}-08" for day in range(14, 20)), "19-10", "19-11", "19-12"]
    await play(ann, bob, X_WINS)
    club.state.database.close()
    (club.folder / "club.db").write_text("nonsense")
    before = contents(backups)
    with pytest.raises(CannotStart):
        keep_a_copy(club.folder)
    assert contents(backups) == before
    with pytest.raises(CannotStart, match=r"restore .*2001-01-19-120000"):
        await club_in(home)
    restore(club.folder, backups / "2001-01-19-120000")
    assert own_row(await member_of(await club_in(home), "Ann")).ratings[2] == 1516


@in_a_loop
async def test_a_restore_over_an_older_copy_takes_the_game_that_went_further(home):
    club, ann, bob = await club_of_two(home)
    await pair(ann, bob, CLASSIC)
    await play(ann, bob, "1 4")
    back_up(club.folder, home / "standby" / "club")
    await play(ann, bob, "2 5 3")
    back_up(club.folder, home / "later")
    restore(home / "standby" / "club", home / "later")
    assert (await command(await club_in(home / "standby"), "status"))["tables"] == []


@in_a_loop
async def test_a_ban_outlasts_the_loss_of_the_log_beside_the_database(home):
    club, *_ = await club_of_two(home)
    await command(club, "ban", "Bob")
    shutil.copytree(club.folder, home / "copy" / "club", ignore=shutil.ignore_patterns("*.db-*"))
    members = await command(await club_in(home / "copy"), "members")
    assert [member["banned"] for member in members] == [False, True]


@in_a_loop
async def test_a_damaged_hash_of_a_password_keeps_the_club_shut(home):
    club = await club_in(home)
    await member_of(club, None, "Jo")
    club.state.database.change("UPDATE members SET password = '1' || password")
    with pytest.raises(CannotStart, match="stays shut"):
        await club_in(home)


@in_a_loop
async def test_the_latest_copy_has_those_who_joined_on_the_first_day(home):
    club, *_ = await club_of_two(home)
    await club.close()
    club.state.database.close()
    assert "2 members" in restore(club.folder, max(club.folder.glob("backups/2*")))
