"""A visitor's app, as a process of its own on a pty. So one visitor cannot hold up another."""

from __future__ import annotations

import asyncio
import os
import signal
import site
import socket
import struct
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from .client import Visitor

if sys.platform != "win32":
    import fcntl
    import termios
    import tty

#: All that a visitor's own environment can say, and the only values that it can give.
_PASSED_ON = {
    b"COLORTERM": (b"truecolor", b"24bit"),
    b"NO_COLOR": (b"1", b"true", b"yes"),
    b"LC_ALL": (b"C", b"POSIX"),
}


class Child:
    def __init__(self, process: asyncio.subprocess.Process, terminal: int) -> None:
        self._process, self.terminal = process, terminal
        self.ended = asyncio.create_task(process.wait())

    @staticmethod
    async def start(
        visitor: Visitor,
        link: socket.socket,
        term: str,
        size: tuple[int, int],
        wanted: Mapping[bytes, bytes],
    ) -> Child:
        """Raises `OSError`."""
        assert visitor.folder is not None
        folder = visitor.folder.absolute()
        environment = {"TERM": term, "LANG": "C.UTF-8", "HOME": str(folder), "PYTHONUTF8": "1"}
        for name, values in _PASSED_ON.items():
            if wanted.get(name) in values:
                environment[name.decode()] = wanted[name].decode()
        # Not the visitor's: these are how this Python finds its own parts.
        for own in ("PYTHONPATH", "PYTHONHOME", "LD_LIBRARY_PATH"):
            if own in os.environ:
                environment[own] = os.environ[own]
        environment["PYTHONUSERBASE"] = site.getuserbase()  # which would follow HOME
        terminal, inside = _new_pty()
        try:
            _set_size(terminal, size)
            process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", "tictactoe_tui.cli.visitor"),
                *(str(link.fileno()), str(folder)),
                stdin=inside,
                stdout=inside,
                stderr=None,  # our log, so that a failed import shows the visitor no path
                env=environment,
                pass_fds=(link.fileno(),),
                cwd=Path(__file__).parents[2],
                start_new_session=True,
            )
        except BaseException:
            os.close(terminal)
            raise
        finally:
            os.close(inside)
        return Child(process, terminal)

    def resize(self, size: tuple[int, int]) -> None:
        _set_size(self.terminal, size)

    async def stop(self, seconds: float) -> int:
        """Its exit status. It is given so long to leave in good order."""
        with suppress(ProcessLookupError):
            if not self.ended.done():
                self._process.send_signal(signal.SIGTERM)
                await asyncio.wait([self.ended], timeout=seconds)
            if not self.ended.done():
                self._process.kill()
        return await self.ended

    def close(self) -> None:
        os.close(self.terminal)


def _set_size(terminal: int, size: tuple[int, int]) -> None:
    if sys.platform != "win32":
        fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))


def _new_pty() -> tuple[int, int]:
    """Its two ends. Even before the app is up, no key is echoed, and none stops or signals it."""
    if sys.platform != "win32":
        terminal, inside = os.openpty()
        os.set_blocking(terminal, False)
        modes = termios.tcgetattr(inside)
        modes[tty.LFLAG] &= ~(termios.ECHO | termios.ICANON | termios.ISIG | termios.IEXTEN)
        modes[tty.IFLAG] &= ~(termios.IXON | termios.ICRNL)
        termios.tcsetattr(inside, termios.TCSANOW, modes)
        return terminal, inside
    raise OSError("this system has no ptys")
