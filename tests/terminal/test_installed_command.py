"""The installed command in a real pseudo-terminal."""

import os
import random
import re
import signal
import sys
from contextlib import suppress
from pathlib import Path

import pytest

if sys.platform == "win32":
    pytest.skip("needs a pty", allow_module_level=True)

from tests.support.positions import LOOP
from tests.support.terminal import COMMAND, DOWN, ENTER, ESCAPE, UP, eventually


def processes():
    """Each live process and its parent."""
    parents = {}
    for path in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            state, parent, *_ = (path / "stat").read_bytes().rpartition(b")")[2].split()
            if state != b"Z":
                parents[int(path.name)] = int(parent)
    return parents


def workers(game):
    return {pid for pid, parent in processes().items() if parent == game.process.pid}


def test_keys_typed_before_the_first_frame_all_arrive_in_order(launch):
    game = launch()
    game.send(f"3{ENTER}142?{ESCAPE}53")
    game.wait_for("X wins")
    game.send("q")
    assert game.wait_for_exit() == 0
    assert game.is_restored


def test_after_kill_9_resume_brings_back_the_game_and_its_undo_history(launch):
    game = launch("quantum", "--moves", LOOP)
    game.send("2")
    game.wait_for("X to move")
    game.send("u")
    game.wait_for("X to collapse")
    game.process.kill()
    resumed = launch("resume")
    resumed.wait_for("X to collapse")
    resumed.send("r")
    resumed.wait_for("X to move")
    resumed.wait_for("2-3 @2")


@pytest.mark.parametrize("controlling", [True, False])
def test_a_vanished_terminal_ends_the_process(launch, controlling):
    game = launch("super", controlling=controlling)
    game.wait_for("X to move")
    game.hang_up()
    assert game.wait_for_exit() is not None


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGTERM])
def test_a_dead_worker_is_replaced_and_none_outlives_the_app(launch, ending):
    game = launch("super", "--vs", "master", "--as", "o")
    game.wait_until(lambda: workers(game), "a worker")
    (first,) = workers(game)
    os.kill(first, signal.SIGKILL)
    game.wait_for("O to move")
    game.send(ENTER)
    game.wait_until(lambda: workers(game) - {first}, "a second worker")
    (second,) = workers(game) - {first}
    game.process.send_signal(ending)
    game.wait_for_exit()
    assert eventually(lambda: second not in processes())


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_stopped_worker_holds_up_no_key_and_is_replaced(launch):
    patch = "from tictactoe_tui.engines import process; process._TIMEOUTS = (0.5, 60)"
    game = launch("classic", "--vs", "master", patch=patch)
    game.send("1")
    game.wait_for("2. O 5")
    (worker,) = workers(game)
    os.kill(worker, signal.SIGSTOP)
    try:
        game.send("2u" * 30 + "3")
        game.wait_for("3. X 3", timeout=120)
        game.wait_for("4. O 2")
        assert eventually(lambda: worker not in processes())
    finally:
        if worker in workers(game):
            os.kill(worker, signal.SIGKILL)


def test_a_storm_of_screens_and_resizes_is_caught_up_with(launch):
    game, rng = launch("super"), random.Random(1)
    game.wait_for("X to move")
    for key in ["?", ESCAPE] * 30:
        game.send(key)
        game.resize(rng.randint(60, 130), rng.randint(22, 40))
        game.read(rng.uniform(0, 0.012))
    ends_up_like_a_calm_game(game, launch)


def ends_up_like_a_calm_game(game, launch):
    game.resize(80, 24)
    game.send("53")
    calm = launch("super")
    calm.wait_for("X to move")
    calm.send("53")

    def look_the_same():
        calm.read(0)
        return "O to move" in calm.text and game.text == calm.text

    game.wait_until(look_the_same, "what the calm game shows")
    game.send("q")
    assert game.wait_for_exit() == 0


SLOW_TO_READ_THE_SIZE = """
import pathlib, time
from textual.drivers.linux_driver import LinuxDriver
read = LinuxDriver._get_terminal_size
def read_slowly(self):
    size = read(self)
    if size == (120, 40):
        pathlib.Path("reading").touch()
        while read(self) == size:
            time.sleep(0.001)
    return size
LinuxDriver._get_terminal_size = read_slowly
"""


def test_a_resize_that_comes_while_the_last_is_being_read_wins(launch, home):
    game = launch("super", patch=SLOW_TO_READ_THE_SIZE)
    game.wait_for("X to move")
    game.resize(120, 40)
    game.wait_until((home / "reading").exists)
    ends_up_like_a_calm_game(game, launch)


def test_stray_bytes_are_ignored(launch):
    game = launch("classic")
    game.wait_for("X to move")
    game.send(b"\xff\xc3\xfe5")
    game.wait_for("O to move")
    assert game.process.poll() is None


def test_a_paste_opens_the_record_and_replay_reads_stdin(launch):
    game = launch()
    game.wait_for("Settings")
    game.send(f"\x1b[200~{LOOP}\x1b[201~")
    game.wait_for("X to collapse")
    piped = launch("-c", f"echo 53 36 | '{COMMAND}' replay -", command="sh")
    piped.wait_for("· start")
    piped.send(DOWN)
    piped.wait_for("2nd move of 2")
    piped.send("q")
    assert piped.wait_for_exit() == 0


@pytest.mark.parametrize(("flags", "variables"), [(["--ascii"], {}), ([], {"LC_ALL": "C"})])
def test_ascii_sends_nothing_else(launch, flags, variables):
    game = launch("quantum", "--moves", LOOP, *flags, **variables)
    for keys, words in [("", "X to collapse"), ("e", "End this"), ("n?", "How to play")]:
        game.send(keys)
        game.wait_for(words)
    assert game.output.isascii()


@pytest.mark.parametrize(
    ("variables", "forbidden"),
    [
        ({"COLORTERM": None}, rb"[34]8;2;"),
        ({"COLORTERM": None, "TERM": "linux"}, rb"[34]8;[25];|\xe2\x82"),
        ({"NO_COLOR": "1"}, rb"[\[;](?:[349][0-7]|[34]8;[0-9;]+)(?:;[0-9]+)*m"),
    ],
)
def test_a_terminal_gets_only_what_it_has(launch, variables, forbidden):
    game = launch("quantum", "--moves", LOOP, COLUMNS="30", LINES="10", **variables)
    game.send(f"{UP}{ENTER}")
    game.wait_for("X to move")
    assert not re.search(forbidden, game.output)


@pytest.mark.parametrize(
    "variables",
    [
        *({"TERM": term} for term in ("alacritty", "foot", "wezterm", "xterm-ghostty")),
        *({"TERM": term} for term in ("xterm-direct", "vte-256color")),
        {"TERM": "screen", "COLORTERM": "truecolor", "STY": "1.pts-0.box"},
        {"TEXTUAL_COLOR_SYSTEM": "standard"},
    ],
    ids=str,
)
def test_textual_draws_in_the_256_colours_that_we_chose(launch, variables):
    game = launch("super", **{"COLORTERM": None} | variables)
    game.wait_for("X to move")
    assert b"38;5;" in game.output
    assert not re.search(rb"[34]8;2;", game.output)


@pytest.mark.parametrize("language", ["C", None])
def test_no_locale_keeps_unicode(launch, language):
    game = launch("super", LANG=language)
    game.wait_for("X to move")
    assert not game.output.isascii()


def test_a_dumb_terminal_is_refused_in_one_line(launch):
    game = launch("super", TERM="dumb")
    assert game.wait_for_exit() == 2
    assert game.output.count(b"\n") == 1
    assert b"TERM=dumb" in game.output


def test_plain_play_warns_of_low_time_and_rings(launch):
    game = launch("classic", "--plain", "--clock", "30+0/0.16+0")
    game.wait_for("X to move")
    game.send(f"5{ENTER}")
    game.wait_for("Player 2, your time is low.")
    game.wait_until(lambda: b"\a" in game.output)


@pytest.mark.parametrize(
    ("flags", "keys", "is_said"),
    [([], "5", True), (["--best-of", "3"], "14253", True), ([], "", False), ([], "14253", False)],
)
def test_quitting_a_game_under_way_says_how_to_carry_on(launch, flags, keys, is_said):
    game = launch("classic", *flags)
    game.wait_for("X to move")
    game.send(f"{keys}q")
    assert game.wait_for_exit() == 0
    assert (
        b"is saved. Choose Resume next time, or run: tictactoe-tui resume" in game.output
    ) == is_said
