import subprocess
import sys
import threading

import pytest

COMMAND = [sys.executable, "-m", "tictactoe_tui"]
PATIENCE = 60


@pytest.fixture
def start():
    """Starts the real command with `--plain`, on pipes."""
    started = []

    def start(arguments):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        started.append(subprocess.Popen([*COMMAND, *arguments.split(), "--plain"], **pipes))
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()


def send(process, lines):
    process.stdin.write("".join(f"{line}\n" for line in lines).encode())
    process.stdin.flush()


def read_until(process, words):
    deadline = threading.Timer(PATIENCE, process.kill)
    deadline.start()
    is_said = any(words in line.decode() for line in process.stdout)
    deadline.cancel()
    assert is_said, f"{words!r} was never said"


def finish(process, data=b""):
    out, errors = process.communicate(data, PATIENCE)
    assert (process.returncode, errors) == (0, b"")
    lines = out.decode("ascii").splitlines()
    assert all(line.isprintable() and line for line in lines)
    return lines


@pytest.fixture
def play(start):
    """What the command says to these lines, checked to be plain ASCII."""

    def play(arguments, *lines):
        return finish(start(arguments), "".join(f"{line}\n" for line in lines).encode())

    return play
