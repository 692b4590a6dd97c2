"""Each visitor's app is a process of its own, so that none can hold up another.

It runs on a pty, or for a visitor with no terminal on a socket, which can pass on the end of input.
"""

from __future__ import annotations

import asyncio
import fcntl
import json
import os
import signal
import site
import socket
import struct
import subprocess
import termios
import tty
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

from ..game_server import Visitor

#: Only these variables, with only these values, are taken from a visitor's environment.
_PASSED_ON = {
    b"COLORTERM": (b"truecolor", b"24bit"),
    b"NO_COLOR": (b"1", b"true", b"yes"),
    b"LC_ALL": (b"C", b"POSIX"),
}
_SECONDS_TO_ARRIVE = 20


class AppProcess:
    """The forker signals the app, and reports its exit status, over the `control` socket."""

    def __init__(self, control: socket.socket, terminal: int, in_flight: ExitStack) -> None:
        self._control, self.terminal, self._in_flight = control, terminal, in_flight
        control.setblocking(False)
        self.ended = asyncio.create_task(self._status())

    async def _status(self) -> int:
        receive = partial(asyncio.get_running_loop().sock_recv, self._control, 1)
        with self._control, suppress(OSError, asyncio.TimeoutError):
            # macOS may flush a socket that is only in flight, so ours stay open until they arrive.
            with self._in_flight:
                await asyncio.wait_for(receive(), _SECONDS_TO_ARRIVE)
            if status := await receive():
                return status[0]
        return 1

    def resize(self, size: tuple[int, int]) -> None:
        _set_size(self.terminal, size)

    def end_input(self) -> None:
        with suppress(OSError), socket.socket(fileno=os.dup(self.terminal)) as plain:
            plain.shutdown(socket.SHUT_WR)

    async def stop(self, seconds: float) -> int:
        """Send SIGTERM, then SIGKILL after `seconds`, and return the exit status."""
        for number in (signal.SIGTERM, signal.SIGKILL):
            with suppress(OSError):
                self._control.send(bytes([number]))
            await asyncio.wait([self.ended], timeout=seconds)
        return self.ended.result() if self.ended.done() else 1

    def close(self) -> None:
        self.ended.cancel()
        self._in_flight.close()
        os.close(self.terminal)


class Launcher:
    """Starts visitors' apps through the forker, and restarts the forker if it has died."""

    def __init__(self, command: Sequence[str]) -> None:
        self._command = command
        self._forker: tuple[subprocess.Popen[bytes], socket.socket] | None = None

    def start_forker(self) -> socket.socket:
        """Return the socket that takes requests to the forker. Raises `OSError`."""
        if self._forker and self._forker[0].poll() is None:
            return self._forker[1]
        self.close()
        environment = {"LANG": "C.UTF-8", "PYTHONUTF8": "1", "PYTHONUSERBASE": site.getuserbase()}
        # These are how this Python finds its own parts.
        for own in ("PYTHONPATH", "PYTHONHOME", "LD_LIBRARY_PATH"):
            if own in os.environ:
                environment[own] = os.environ[own]
        ours, theirs = socket.socketpair()
        with theirs:
            # Its stderr is our log, so that a failed import shows no visitor a path.
            process = subprocess.Popen(
                [*self._command, str(theirs.fileno())],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                env=environment,
                pass_fds=[theirs.fileno()],
                cwd=Path(__file__).parents[3],
                start_new_session=True,
            )
        ours.setblocking(False)
        self._forker = process, ours
        return ours

    def start(
        self, environment: Mapping[str, str], link: socket.socket, size: tuple[int, int] | None
    ) -> AppProcess:
        """Have the forker start an app, on a new pty if there is a `size`. Raises `OSError`."""
        requests = self.start_forker()
        with ExitStack() as if_it_fails, ExitStack() as in_flight:
            terminal, app_end = _new_pty() if size else (s.detach() for s in socket.socketpair())
            if_it_fails.callback(os.close, terminal)
            in_flight.callback(os.close, app_end)
            os.set_blocking(terminal, False)
            if size:
                _set_size(terminal, size)
            ours, theirs = socket.socketpair()
            if_it_fails.enter_context(ours)
            in_flight.enter_context(theirs)
            variables, pipe = os.pipe()
            in_flight.callback(os.close, variables)
            with open(pipe, "w") as file:
                json.dump(environment, file)
            link = in_flight.enter_context(link.dup())
            socket.send_fds(requests, [b"+"], [variables, app_end, link.fileno(), theirs.fileno()])
            if_it_fails.pop_all()
            return AppProcess(ours, terminal, in_flight.pop_all())

    def close(self) -> None:
        if self._forker:
            (process, requests), self._forker = self._forker, None
            requests.close()
            process.kill()
            process.wait()


def environment_of(visitor: Visitor, term: str, wanted: Mapping[bytes, bytes]) -> dict[str, str]:
    assert visitor.folder is not None
    passed = {
        name: wanted[name] for name, values in _PASSED_ON.items() if wanted.get(name) in values
    }
    own = {"TERM": term, "HOME": str(visitor.folder.absolute())}
    return own | {name.decode(): value.decode() for name, value in passed.items()}


def _set_size(terminal: int, size: tuple[int, int]) -> None:
    fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))


def _new_pty() -> tuple[int, int]:
    """Return both ends of a pty on which no key is echoed, stops output or sends a signal."""
    terminal, app_end = os.openpty()
    modes = termios.tcgetattr(app_end)
    modes[tty.LFLAG] &= ~(termios.ECHO | termios.ICANON | termios.ISIG | termios.IEXTEN)
    modes[tty.IFLAG] &= ~(termios.IXON | termios.ICRNL)
    termios.tcsetattr(app_end, termios.TCSANOW, modes)
    return terminal, app_end
