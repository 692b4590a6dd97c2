"""Ctrl+Z, under a shell and without one."""

import os
import shlex
import signal
import sys

import pytest

if sys.platform == "win32":
    pytest.skip("needs a pty", allow_module_level=True)

from tests.support.terminal import COMMAND, patched_command

CTRL_Z = "\x1a"
PLAIN, WRAPPED = f"'{COMMAND}' classic", f"sh -c \"'{COMMAND}' classic; true\""
#: With this, an hour passes whenever the job is stopped.
STOPS_FOR_AN_HOUR = """
import time
from tictactoe_tui.ui.terminal import job

stop, now = job.stop, time.monotonic

def stop_for_an_hour():
    stop()
    time.monotonic = lambda: now() + 3600

job.stop = stop_for_an_hour
"""


@pytest.fixture
def shell(launch):
    session = launch("--norc", "-i", command="bash", PS1="ready> ")
    session.send("set -b\n")
    return session


def clear_then(shell, command, words):
    shell.send("clear; echo $((6 * 7))x\n")
    shell.wait_for("42x")
    shell.send(f"clear; {command}\n")
    shell.wait_for(words)


@pytest.mark.parametrize(
    ("how", "command"),
    [
        *((how, PLAIN) for how in ("Ctrl+Z", "bg", "SIGTSTP", "SIGSTOP")),
        *((how, WRAPPED) for how in ("Ctrl+Z", "bg")),
    ],
    ids=lambda value: {PLAIN: "plain", WRAPPED: "wrapped"}.get(value),
)
def test_the_job_stops_and_fg_carries_on(shell, command, how):
    shell.send(f"{command}\n")
    shell.wait_for("X to move")
    if how.startswith("SIG"):
        os.killpg(os.tcgetpgrp(shell.master), getattr(signal, how))
    else:
        shell.send(CTRL_Z)
    shell.wait_for("Stopped")
    assert how == "SIGSTOP" or b"\x1b[?1049l" in shell.output
    if how == "bg":
        clear_then(shell, "bg; until jobs | grep Stop[p]ed; do sleep 0.1; done", "Stopped")
    clear_then(shell, "fg", "X to move")
    shell.send("5")
    shell.wait_for("O to move")
    shell.send("q")


def test_a_stopped_game_can_be_killed(shell):
    shell.send(f"{PLAIN}\n")
    shell.wait_for("X to move")
    game = os.tcgetpgrp(shell.master)
    shell.send(CTRL_Z)
    shell.wait_for("Stopped")
    # Asked of the process, since bash may keep its news of a job until the next prompt.
    until_gone = f"while kill -0 {game}; do sleep 0.1; done"
    clear_then(shell, f"kill %1; {until_gone}; echo $((6 * 7))y", "42y")


def test_the_clock_is_paused_while_stopped(shell, home):
    shell.send(f"{shlex.join(patched_command(home, STOPS_FOR_AN_HOUR))} classic --clock 30+0\n")
    shell.wait_for("X to move")
    shell.send(f"5{CTRL_Z}")
    shell.wait_for("Stopped")
    clear_then(shell, "fg", "O to move")
    shell.send("1")
    shell.wait_for("X to move")
    shell.send("q")


@pytest.mark.parametrize("script", [f"exec {PLAIN}", f"{PLAIN}; true"], ids=["alone", "wrapped"])
def test_ctrl_z_is_ignored_with_no_shell_to_resume_it(launch, script):
    game = launch("-c", script, command="sh")
    game.wait_for("X to move")
    game.send(f"{CTRL_Z}5")
    game.wait_for("O to move")
    assert b"\x1b[?1049l" not in game.output
    game.send("q")
    assert game.wait_for_exit() == 0
