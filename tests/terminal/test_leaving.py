"""Ctrl+C and signals end the app and put the terminal right, whatever its event loop is doing."""

import signal
import sys

import pytest

if sys.platform == "win32":
    pytest.skip("needs a pty", allow_module_level=True)

from tests.support.terminal import CTRL_C, eventually

#: This makes a paste Python code, which the app's event loop executes.
PATCH = """
import atexit, pathlib, threading, time
from tictactoe_tui.ui.app import TicTacToeApp
from tictactoe_tui.ui.terminal import watchdog

admit = TicTacToeApp._admit

def admit_or_execute(app, event):
    if not hasattr(event, "text"):
        return admit(app, event)
    pathlib.Path("started").touch()
    exec(event.text)

TicTacToeApp._admit = admit_or_execute
watchdog._TIMEOUT = {timeout}
watchdog._SECONDS_TO_RESTORE = {seconds_to_restore}
watchdog._SECONDS_FOR_EARLIER_KEYS = 0
atexit.register(print, "orderly exit")
"""
SPINNING, BLOCKED = "while True: pass", "threading.Event().wait()"
SIGNALS = {name: 128 + getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGINT")}


@pytest.fixture
def running(launch, home):
    """Starts a game whose event loop is executing `code`."""

    def running(code, timeout=0.1, seconds_to_restore=600, **options):
        patch = PATCH.format(timeout=timeout, seconds_to_restore=seconds_to_restore)
        game = launch("classic", patch=patch, **options)
        game.wait_for("X to move")
        game.send(f"\x1b[200~{code}\x1b[201~")
        game.wait_until((home / "started").exists)
        return game

    return running


def end(game, how):
    game.send(CTRL_C) if how == "Ctrl+C" else game.process.send_signal(getattr(signal, how))


@pytest.mark.parametrize(("how", "status"), [*SIGNALS.items(), ("Ctrl+C", 0)])
def test_leaving_restores_the_terminal(launch, how, status):
    game = launch("super", "--moves", "53")
    game.wait_for("O to move")
    end(game, how)
    assert game.wait_for_exit() == status
    assert game.is_restored
    assert b"Traceback" not in game.output


@pytest.mark.parametrize(
    ("code", "how"),
    [(SPINNING, "SIGHUP"), *((c, h) for c in (SPINNING, BLOCKED) for h in ("SIGTERM", "Ctrl+C"))],
)
def test_a_stuck_loop_is_ended_and_the_terminal_restored(running, code, how):
    game = running(code)
    end(game, how)
    assert game.wait_for_exit() == SIGNALS.get(how, 130)
    assert game.is_restored
    assert b"orderly exit" not in game.output


@pytest.mark.parametrize("controlling", [True, False])
def test_a_stuck_loop_does_not_outlive_its_terminal(running, controlling):
    game = running(SPINNING, controlling=controlling)
    game.hang_up()
    assert game.wait_for_exit() == SIGNALS["SIGHUP"]


def test_an_orderly_exit_that_gets_stuck_is_ended_too(running):
    game = running(f"app.exit = lambda **_: {BLOCKED}")
    end(game, "SIGTERM")
    assert game.wait_for_exit() == SIGNALS["SIGTERM"]
    assert game.is_restored


def test_a_terminal_that_has_stopped_reading_does_not_hold_up_the_exit(running):
    game = running("while True: app._driver.write('x' * 4096)", seconds_to_restore=0.1)
    end(game, "SIGTERM")
    assert eventually(game.process.poll) == SIGNALS["SIGTERM"]


@pytest.mark.parametrize(("how", "status"), [("SIGTERM", SIGNALS["SIGTERM"]), ("Ctrl+C", 0)])
def test_a_loop_that_is_busy_for_a_moment_exits_in_good_order(running, how, status):
    busy = "while not app._driver._watchdog._is_running: time.sleep(0.01)"
    game = running(busy, timeout=600)
    end(game, how)
    assert game.wait_for_exit() == status
    assert game.is_restored
    assert b"orderly exit" in game.output


def test_ctrl_c_overtakes_keys_that_are_held_up(running):
    game = running("app.gate.holds = lambda event: hasattr(event, 'key')", timeout=600)
    end(game, "Ctrl+C")
    assert game.wait_for_exit() == 0
    assert b"orderly exit" in game.output
