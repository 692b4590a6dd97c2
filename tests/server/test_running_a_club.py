"""The operator's commands, and a club that an earlier version left.

Version 1.1.0 wrote `released_club/`. José, with "ann's key", has beaten Eve, and is in a timed game
against a member with no key, whose name is José with a combining accent.
"""

import csv
import json
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.terminal import COMMAND, environment
from tictactoe_tui.coach.lessons import course
from tictactoe_tui.match import Refused
from tictactoe_tui.remote.protocol import Farewell, Propose, Rename, Said, TableView
from tictactoe_tui.server import codes
from tictactoe_tui.server.address import CannotStart
from tictactoe_tui.server.game_server import NotAdmitted
from tictactoe_tui.storage.progress import Progress

from .in_process import club_in, command, in_a_loop, member_of, pair, play
from .test_club import CLASSIC, club_of_two, own_row

RELEASED = Path(__file__).with_name("released_club")
STATE = json.loads((RELEASED / "state.json").read_text("utf-8"))
PERSONAL = "tnzy-zc73-jrku-w95q-d56g"


@pytest.fixture
def released(home):
    return Path(shutil.copytree(RELEASED, home / "club"))


@in_a_loop
async def test_a_released_club_carries_on(home, released):
    for _ in range(2):
        club = await club_in(home)
        assert (club.state.code, club.state.database.setting("port")) == (STATE["code"], 2333)
        ann, bob = await member_of(club, "ann's key"), await member_of(club, None, code=PERSONAL)
        assert [own_row(app).name for app in (ann, bob)] == ["José", "Jose\u0301"]
        assert (own_row(ann).results[2], own_row(ann).ratings[2]) == ([1, 0, 0], 1516)
        assert not await bob.ask(Rename("Jose\u0301"))
        await club.sweep()
    for app in (ann, bob):
        await app.sit(ann.lobby.own_games[0].id)
    assert not await ann.act("Play", "3-4")
    assert (bob.match.game.ply, bob.view.running) == (3, "O")
    assert len([*ann.visitor.folder.glob("games/*.ttt")]) == 1
    assert (
        await command(club, "rename", "Jose\u0301", "Pepe")
        == "Jose\u0301 is now called Pepe, and cannot change it."
    )


@in_a_loop
async def test_an_absurd_port_is_dropped_and_a_later_versions_database_is_left_alone(
    home, released
):
    (released / "state.json").write_text(json.dumps(STATE | {"port": 99999}))
    club = await club_in(home)
    assert (club.state.code, club.state.database.setting("port")) == (STATE["code"], None)
    club.state.database.change("PRAGMA user_version = 99")
    with pytest.raises(CannotStart, match="a later version"):
        await club_in(home)


@in_a_loop
async def test_a_ban_shuts_a_member_out_and_frees_their_opponent(home):
    club, ann, bob = await club_of_two(home)
    await pair(ann, bob, CLASSIC._replace(best_of=3))
    await play(ann, bob, "5 1")
    await command(club, "ban", "bob")
    assert "banned" in (await bob.receives(Farewell)).text
    await ann.receives(Said)
    assert ann.match.stopped
    assert "closed" in await ann.act("Resign")
    club = await club_in(home)
    with pytest.raises(NotAdmitted, match="banned"):
        await member_of(club, "Bob")
    await command(club, "unban", "Bob")
    assert not (await member_of(club, "Bob")).lobby.own_games


@in_a_loop
async def test_rename_say_status_and_close(home):
    club, ann, bob = await club_of_two(home)
    table = await pair(ann, bob, CLASSIC)
    await ann.act("Play", "5")
    await command(club, "rename", "Bob", "Robert")
    await ann.receives(TableView, lambda view: "Robert" in view.record)
    await command(club, "say", "Five \x1b[2J minutes")
    assert (await ann.receives(Said)).text == "Club: Five ?[2J minutes"
    status = await command(club, "status")
    assert [each["name"] for each in status["here"]] == ["Ann", "Robert"]
    assert [(each["table"], each["moves"]) for each in status["tables"]] == [(table, ["5"])]
    await command(club, "close", table)
    assert (await command(club, "status"))["tables"] == []
    for wrong in (("close", table), ("ban", "Bob"), ("rename", "Ann", "robert"), ("say", "")):
        with pytest.raises(Refused):
            await command(club, *wrong)
    assert not await ann.ask(Propose(CLASSIC))


def run(home, *arguments):
    command = [COMMAND, "club", *arguments]
    return subprocess.run(command, env=environment(home), capture_output=True, encoding="utf-8")


def test_the_commands_work_on_a_club_that_is_not_running(home):
    assert "there is no club" in run(home, "status").stderr
    shutil.copytree(RELEASED, home / "data" / "tictactoe-tui" / "club")
    assert "Eve is banned" in run(home, "ban", "eve").stdout
    eve = json.loads(run(home, "members", "--json").stdout)[0]
    assert eve.keys() - {"lessons", "puzzles"} == {
        "name",
        "ratings",
        "won",
        "drawn",
        "lost",
        "last_seen",
        "banned",
    }
    assert (eve["name"], eve["ratings"]["classic"], eve["lost"], eve["banned"]) == (
        "Eve",
        1484,
        1,
        True,
    )
    (game,) = json.loads(run(home, "games", "--json").stdout)
    assert (game["result"], game["abandoned"], Path(game["path"]).exists()) == ("X", False, True)
    for action, words in {"status": "not running", "members": "1484", "games": "X won"}.items():
        assert words in run(home, action).stdout
    for arguments in (["say", "hello"], ["arena", "super", "--minutes", "5"]):
        refused = run(home, *arguments)
        assert (refused.returncode, refused.stderr.count("\n")) == (2, 1)
        assert "needs the club to be running" in refused.stderr


@in_a_loop
async def test_a_name_from_the_operator_holds(home):
    club, _, bob = await club_of_two(home)
    await command(club, "rename", "Bob", "Ben")
    bob = await member_of(await club_in(home), "Bob")
    assert "only they can change it" in await bob.ask(Rename("Bob"))


@in_a_loop
async def test_a_member_who_is_removed_is_forgotten_and_their_opponent_loses_nothing(home):
    club, ann, bob = await club_of_two(home)
    await pair(ann, bob, CLASSIC)
    await play(ann, bob, "1 4 2 5 3")
    await club.state.results.copy_games_to(club.state.members[bob.visitor.member])
    await command(club, "remove", "Bob")
    await bob.served
    assert not bob.visitor.folder.exists()
    club = await club_in(home)
    assert [
        (m["name"], m["won"], m["ratings"]["classic"]) for m in await command(club, "members")
    ] == [("Ann", 1, 1516)]
    assert (await command(club, "games"))[0]["players"] == {"X": "Ann", "O": "A former member"}
    assert own_row(await member_of(club, "Bob")).results[2] == [0, 0, 0]


def test_a_teacher_gets_standings_progress_and_tables_in_which_a_name_stays_text(home):
    club = home / "data" / "tictactoe-tui" / "club"
    shutil.copytree(Path(__file__).with_name("schema_1_club"), club)
    progress = Progress(club / "visitors" / codes.hashed("Ann") / "progress.json")
    for step in (*course("classic"), course("super")[0]):
        progress.add("lessons", step.variant, step.name)
    progress.add("puzzles", "super", "a")
    assert "club recover" in run(home, "rename", "Ann", "=1+1").stderr

    def table(*arguments):
        return [*csv.DictReader(run(home, *arguments, "--csv").stdout.splitlines())]

    first = table("members")[0]
    assert (first["name"], first["lessons"], first["puzzles"]) == ("'=1+1", "1", "1")
    assert [(row["players_X"], row["points_X"]) for row in table("games")] == [("'=1+1", "2")]
    assert [(row["name"], row["points"]) for row in table("standings", "1")] == [
        ("'=1+1", "2"),
        ("Bob", "0"),
    ]
    assert "=1+1 wins, with 2 points" in run(home, "standings").stdout
    assert "the arenas are 1 to 1" in run(home, "standings", "2").stderr
    assert "is copied" in run(home, "backup", str(home / "copy")).stdout
    run(home, "remove", "Bob")
    assert "is back at its copy of 2" in run(home, "restore", str(home / "copy")).stdout
    assert "Bob" in run(home, "members").stdout
