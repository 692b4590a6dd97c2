"""Runs a command in a pseudo-terminal and keeps a picture of its screen.

The tests, the benchmark and the screenshots all drive the real program through this.
"""

import fcntl
import os
import re
import select
import signal
import struct
import subprocess
import sys
import termios
import time
from pathlib import Path

import pyte

COMMAND = str(Path(sys.executable).with_name("tictactoe-tui"))
UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
ENTER, ESCAPE, END, CTRL_C = "\r", "\x1b", "\x1b[F", "\x03"
#: Only a test that fails waits for this many seconds.
PATIENCE = 60


def environment(home, **changes):
    """A clean true-colour terminal whose files go under `home`. None unsets a variable."""
    variables = {
        "PATH": os.environ["PATH"],
        "HOME": str(home),
        "XDG_DATA_HOME": str(Path(home, "data")),
        "XDG_CONFIG_HOME": str(Path(home, "config")),
        "TICTACTOE_TUI_FAST": "0",
        "LANG": "C.UTF-8",
        "TERM": "xterm-256color",
        "COLORTERM": "truecolor",
    }
    return {name: value for name, value in (variables | changes).items() if value is not None}


def patched_command(home, code):
    """Writes a command that runs `code` and then the app, for a test that must not wait."""
    path = Path(home, "patched-app.py")
    path.write_text(f"{code}\nfrom tictactoe_tui.cli import main\nraise SystemExit(main())\n")
    return [sys.executable, str(path)]


def peak_megabytes(pid):
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


def eventually(condition, timeout=PATIENCE):
    """Returns the first true result of `condition`, for a change that sends no event."""
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.01)
    return result


class _Stream(pyte.ByteStream):
    def feed(self, data):
        # pyte does not know the kitty keyboard protocol, and would print the "u" that ends it.
        super().feed(data.replace(b"\x1b[<u", b""))


class Session:
    def __init__(self, command, env, size=(80, 24), controlling=True):
        self.master, self.slave = os.openpty()
        self.screen = pyte.Screen(*size)
        self._stream = _Stream(self.screen)
        self.output = b""
        self._shown = 0
        self.resize(*size)
        self.modes_before = termios.tcgetattr(self.slave)

        def take_terminal():
            # As at a login, even if the tests run under nohup or in the background.
            for number in (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT):
                signal.signal(number, signal.SIG_DFL)
            if controlling:
                fcntl.ioctl(0, termios.TIOCSCTTY, 0)

        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            command,
            env=env,
            cwd=env["HOME"],
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            start_new_session=True,
            preexec_fn=take_terminal,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGKILL)
        self.process.wait()
        self.hang_up()

    def hang_up(self):
        for end in (self.master, self.slave):
            if end is not None:
                os.close(end)
        self.master = self.slave = None

    def resize(self, width, height):
        self.screen.resize(height, width)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", height, width, 0, 0))

    def send(self, keys):
        os.write(self.master, keys if isinstance(keys, bytes) else keys.encode())

    def send_alone(self, keys):
        """Sends `keys` and waits until they are read, so that what follows is another read."""
        self.send(keys)
        self.wait_until(lambda: not select.select([self.slave], [], [], 0)[0], "the keys read")

    def read(self, timeout):
        """Whatever arrives first within `timeout`."""
        if not select.select([self.master], [], [], timeout)[0]:
            return b""
        data = os.read(self.master, 1 << 16)
        self.output += data
        return data

    def settle(self, quiet=0.15):
        """Read until nothing has come for `quiet` seconds, and return how many bytes did."""
        start = len(self.output)
        while self.read(quiet):
            pass
        return len(self.output) - start

    @property
    def text(self):
        self._stream.feed(self.output[self._shown :])
        self._shown = len(self.output)
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        return "\n".join("".join(row[x].data for x in range(self.screen.columns)) for row in rows)

    def wait_until(self, condition, what="the change", timeout=PATIENCE):
        """Reads the output until `condition` is true."""
        deadline = time.monotonic() + timeout
        while not condition():
            if time.monotonic() > deadline:
                raise TimeoutError(f"never saw {what} on this screen:\n{self.text}")
            self.read(0.02)

    def wait_for(self, words, timeout=PATIENCE):
        self.wait_until(lambda: words in self.text, repr(words), timeout)

    def wait_for_exit(self, timeout=PATIENCE):
        if self.master is not None:
            self.wait_until(lambda: self.process.poll() is not None, "the exit", timeout)
            self.settle(0)  # All that it wrote is in the pty by now.
        return self.process.wait(timeout)

    @property
    def is_restored(self):
        """Whether the terminal is back on its main screen, with its cursor and its modes."""
        tail = self.output[self.output.rindex(b"\x1b[?1049h") :]
        resets = (b"\x1b[?1049l", b"\x1b[?25h", b"\x1b[?1000l", b"\x1b[?2004l", b"\x1b[?7h")
        modes = termios.tcgetattr(self.slave)
        return all(reset in tail for reset in resets) and modes == self.modes_before
