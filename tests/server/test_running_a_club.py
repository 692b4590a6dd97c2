"""The operator's commands, and a club that an earlier version left or that is damaged.

Version 1.1.0 wrote `released_club/`. José, with "ann's key", has beaten Eve, and is in a timed game
against a member with no key, whose name is José with a combining accent.
"""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.terminal import COMMAND, environment
from tictactoe_tui.match import Refused
from tictactoe_tui.remote.protocol import Farewell, Propose, Rename, Said, TableView, Welcome
from tictactoe_tui.server.address import CannotStart
from tictactoe_tui.server.game_server import NotAdmitted

from .in_process import club_in, command, in_a_loop, member_of, pair, play
from .test_club import CLASSIC, club_of_two, code_in, own_row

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
    assert await command(club, "rename", "Jose\u0301", "Pepe") == "Jose\u0301 is now called Pepe."


@pytest.mark.parametrize("damage", ["cut off", "deleted", "cut off database", "deleted database"])
@in_a_loop
async def test_a_damaged_club_is_rebuilt_from_its_games_and_says_so(home, released, caplog, damage):
    path = released / "state.json"
    if "database" in damage:
        (await club_in(home)).state.database.close()
        path = released / "club.db"
    path.write_bytes(path.read_bytes()[:90]) if "cut off" in damage else path.unlink()
    club = await club_in(home)
    assert "rebuilt from the saved games" in caplog.text
    assert path.with_name(f"{path.name}.broken").exists() == ("cut off" in damage)
    ann, bob = await member_of(club, "ann's key"), await member_of(club, None, code=PERSONAL)
    assert (own_row(ann).name, own_row(ann).results[2]) == ("José", [1, 0, 0])
    assert [game.moves for game in bob.lobby.own_games] == [["1-2", "2-3"]]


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
async def test_a_new_code_shuts_out_strangers_and_no_member(home):
    club, *_ = await club_of_two(home)
    old = club.state.code
    personal = code_in((await member_of(club, None, "Kim")).visitor.personal_invite)
    new = code_in(await command(club, "new_code"))
    assert new != old
    assert (club.takes_key(old, "Ann"), club.takes_key(old, "Eve")) == (True, False)
    for key in ("Eve", None):
        with pytest.raises(NotAdmitted, match="new invite"):
            club.admit(old, key, [])
    for key, code, name in (("Ann", old, "Ann"), (None, personal, "Kim"), ("Eve", new, "Eve")):
        assert club.accepts(code)
        assert own_row(await member_of(club, key, code=code)).name == name


@in_a_loop
async def test_recover_gives_an_identity_back_and_ends_the_lost_one(home):
    club, ann, bob = await club_of_two(home)
    await pair(ann, bob, CLASSIC)
    first = code_in(await command(club, "recover", "Ann"))
    second = code_in(await command(club, "recover", "Ann"))
    assert not club.accepts(first)
    assert (await member_of(club, None, code=second)).lobby.own_games
    assert (await member_of(club, "Ann", name=False)).received[Welcome].needs_name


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
    assert eve.keys() == {"name", "ratings", "won", "drawn", "lost", "last_seen", "banned"}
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
