"""Reads lines and prints sentences, until the input ends, a write fails or a signal comes."""

from __future__ import annotations

import asyncio
import os
import signal
import sys
import unicodedata
from collections.abc import Awaitable, Callable
from contextlib import suppress
from threading import Thread

from tictactoe_tui.text import printable

#: The rest of a line is dropped. No command comes near it.
_LONGEST_LINE = 200
_CHUNK = 1 << 16


class Console:
    def __init__(self, ascii_only: bool = False) -> None:
        self._ascii_only, self._unread, self._has_ended = ascii_only, b"", False
        self._task: asyncio.Task[object] | None = None
        self._write_error: OSError | None = None
        self._exit_status = 0
        #: Whether the lines come from a pipe or a file, and so may be ahead of the game.
        self.is_scripted = not os.isatty(0)
        #: Whether anything has been said or typed since the last status line.
        self.owes_a_status = True

    def run(self, session: Callable[[], Awaitable[None]]) -> int:
        """Runs `session` and returns the exit status. A signal or a failed write cancels it."""
        asyncio.run(self._run(session))
        if self._write_error:
            raise self._write_error
        return self._exit_status

    async def _run(self, session: Callable[[], Awaitable[None]]) -> None:
        self._task = asyncio.current_task()
        if sys.platform != "win32":
            for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
                asyncio.get_running_loop().add_signal_handler(number, self.stop, 128 + number)
        with suppress(asyncio.CancelledError):
            await session()

    def stop(self, exit_status: int) -> None:
        if self._task and not self._exit_status:
            self._exit_status = exit_status
            self._task.cancel()

    def say(self, *lines: str) -> None:
        """Prints each line that is not empty."""
        self.write(*filter(None, map(str.strip, lines)))

    def say_status(self, line: str) -> None:
        self.say(line)
        self.owes_a_status = False

    def ring(self) -> None:
        with suppress(OSError):  # The line that goes with it reports a failure to write.
            print(end="\a", flush=True)

    def write(self, *lines: str) -> None:
        """Prints the lines with their indents and gaps, for a record that will be copied."""
        for line in map(printable, lines):
            self.owes_a_status = True
            if self._ascii_only:
                parts = unicodedata.normalize("NFKD", line)
                letters = "".join(part for part in parts if not unicodedata.combining(part))
                line = letters.encode("ascii", "replace").decode()
            try:
                print(line, flush=True)
            except OSError as error:
                self._write_error = error
                self.stop(1)

    async def read(self) -> str | None:
        """Returns the next line in lower case, or None at the end of input."""
        if (text := await self.read_as_typed()) is None:
            return None
        # An input method may type full-width signs, or the digits of another script.
        text = unicodedata.normalize("NFKC", text).strip().lower()
        return "".join(str(int(c)) if c.isdecimal() else c for c in text)

    async def read_as_typed(self) -> str | None:
        await asyncio.sleep(0)  # or input that never pauses would shut out signals and the clock
        while b"\n" not in self._unread and not self._has_ended:
            chunk = await _next_chunk()
            self._unread, self._has_ended = self._unread[:_LONGEST_LINE] + chunk, not chunk
        if not self._unread:
            return None
        line, _, self._unread = self._unread.partition(b"\n")
        self.owes_a_status = True
        return printable(line[:_LONGEST_LINE].decode(errors="replace"))


async def _next_chunk() -> bytes:
    """Reads stdin in a daemon thread, which works on any system and does not hold up the exit."""
    loop = asyncio.get_running_loop()
    chunks: asyncio.Queue[bytes] = asyncio.Queue()

    def read() -> None:
        chunk = b""
        with suppress(OSError):
            # With no stdin, its number belongs to some other file.
            chunk = os.read(0, _CHUNK) if sys.stdin else b""
        with suppress(RuntimeError):  # the loop has closed
            loop.call_soon_threadsafe(chunks.put_nowait, chunk)

    Thread(target=read, daemon=True).start()
    return await chunks.get()
