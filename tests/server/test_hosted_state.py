"""Whether a hosted game carries on.

Version 1.1.0 wrote `released/`: `host classic --clock 30+2 --best-of 3 --as o` was killed after two
moves against a guest with an SSH key.
"""

import json
import shutil
from pathlib import Path

import pytest

from tictactoe_tui.games import Player
from tictactoe_tui.match import Controls, Terms
from tictactoe_tui.remote.address import Listening
from tictactoe_tui.remote.hosted_state import HostedState, unfinished_hosted_game
from tictactoe_tui.remote.hosting import HostOptions, Start, hosting_folder
from tictactoe_tui.remote.protocol import Goodbye, Role
from tictactoe_tui.server.address import CannotStart
from tictactoe_tui.server.game_server import NotAdmitted
from tictactoe_tui.server.hosted_game import HostedGame
from tictactoe_tui.storage import json_file

from .in_process import admitted, enter, in_a_loop

RELEASED = Path(__file__).with_name("released")
STORED = json.loads((RELEASED / "hosting" / "state.json").read_text())
TERMS = Terms("classic", None, Controls.parse("30+2"), 3, Player.O)
SAME_COMMAND = HostOptions(Start.NEW_UNLESS_INTERRUPTED, TERMS)


@pytest.fixture
def folder(profile):
    shutil.copytree(RELEASED, profile.data_folder, dirs_exist_ok=True)
    return hosting_folder(profile)


async def start(folder, options):
    game = HostedGame(folder, HostOptions.from_json(options.to_json()))
    await game.set_up()
    return game


@pytest.mark.parametrize("options", [HostOptions(Start.CARRY_ON), SAME_COMMAND])
@in_a_loop
async def test_a_released_state_carries_on_and_is_written_back_whole(folder, options):
    game = await start(folder, options)
    assert [*map(str, game.table.match.game.moves)] == ["5", "1"]
    assert game.options.listening == (STORED["port"], STORED["bind"], STORED["advertise"])
    assert (await admitted(game, STORED["code"], STORED["key"])).role is Role.GUEST
    assert (await admitted(game, STORED["watch"])).role is Role.WATCHER
    with pytest.raises(NotAdmitted):
        await admitted(game, STORED["code"], "another key")
    assert json_file.load(folder / "state.json") == STORED | {"terms": [*STORED["terms"], ""]}


@pytest.mark.parametrize(
    "options",
    [
        HostOptions(Start.NEW, TERMS),
        SAME_COMMAND._replace(terms=TERMS._replace(best_of=5)),
        SAME_COMMAND._replace(guest_user="ann"),
    ],
    ids=["asked for", "other terms", "another guest"],
)
@in_a_loop
async def test_a_new_game_has_a_new_invite_and_the_old_game_is_kept(folder, profile, options):
    game = await start(folder, options)
    assert not game.table.match.game.line
    assert not any(game.accepts(STORED[name]) for name in ("code", "watch"))
    assert game.table.id != STORED["table"]
    assert (game.state.guest_key, game.table.vacant) == (None, "guest")
    assert (profile.games.folder / STORED["game"]).exists()


@in_a_loop
async def test_after_the_host_has_quit_the_same_command_starts_a_new_game(folder, profile):
    game = await start(folder, SAME_COMMAND)
    host = await enter(game, Role.HOST)
    host.send(Goodbye())
    await host.drop()
    await game.close()
    assert unfinished_hosted_game(profile)
    assert HostedGame(folder, SAME_COMMAND).options.start is Start.NEW


@in_a_loop
async def test_terms_are_the_same_with_their_defaults_spelt_out(home):
    await start(home / "hosting", HostOptions(Start.NEW, Terms("super")))
    again = SAME_COMMAND._replace(terms=Terms("super", side=Player.X).checked())
    assert HostedGame(home / "hosting", again).options.start is Start.CARRY_ON


@in_a_loop
async def test_a_deleted_game_cannot_carry_on(folder, profile):
    (profile.games.folder / STORED["game"]).unlink()
    with pytest.raises(CannotStart, match="no hosted game"):
        await start(folder, HostOptions(Start.CARRY_ON))
    assert not (await start(folder, SAME_COMMAND)).accepts(STORED["code"])


def test_a_local_guest_carries_on_unless_a_port_is_asked_for(profile):
    state, options = HostedState(guest_user="ann"), HostOptions(Start.CARRY_ON)
    assert state.resolve(options, profile.games).guest_user == "ann"
    assert not state.resolve(options._replace(listening=Listening(0)), profile.games).guest_user


@pytest.mark.parametrize("odd", [None, 1.5, [], [[]], ["super", 1, 2], {"a": 1}])
def test_a_value_of_the_wrong_type_falls_back_to_its_default(odd):
    state = HostedState.from_values(dict.fromkeys(STORED, odd))
    assert state == HostedState(table_id=state.table_id)


@pytest.mark.parametrize("text", ['{"game": "2026', None, json.dumps(STORED | {"port": 99999})])
@in_a_loop
async def test_a_game_carries_on_though_its_state_is_cut_off_lost_or_absurd(folder, profile, text):
    (folder / "lock").touch()
    (folder / "state.json").write_text(text) if text else (folder / "state.json").unlink()
    assert unfinished_hosted_game(profile)
    game = await start(folder, HostOptions(Start.CARRY_ON))
    assert [*map(str, game.table.match.game.moves)] == ["5", "1"]
    assert game.options.listening.port is None
    assert game.accepts(game.state.code)
