"""One visitor's time here: the ordinary app as a child process, on a pty that SSH is wired to."""

from __future__ import annotations

import asyncio
import os
import re
import socket
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

import asyncssh

from .. import limits
from ..client import Visitor
from ..game_server import GameServer, TurnedAway
from .app_process import AppProcess, Launcher, environment_of

#: Leaves every mode that the app may have set: synchronised output, paste, mouse, focus, no
#: wrapping, the other screen, colours and the hidden cursor.
_RESET = b"\x18\x1b[?2026;2004;1000;1002;1003;1015;1006;1004l\x1b[?7h\x1b[?1049l\x1b[0m\x1b[?25h"
_NO_TERMINAL = "The game needs a terminal: add -t to the ssh command."
_CRASHED = "The game stopped unexpectedly. Nothing is lost: come back the same way."
_TOO_MUCH = "That was more input than a game can use. Nothing is lost: come back the same way."
_POLL_SECONDS, _SECONDS_TO_LEAVE = 0.05, 2.0
#: The exit statuses of an app that has left the terminal as it found it, and said what it had to.
_ORDERLY = (0, 2)


class SshSession(asyncssh.SSHServerSession[bytes]):
    def __init__(
        self,
        venue: GameServer,
        launcher: Launcher,
        visits: list[SshSession],
        code: str,
        key: str | None,
        transport: asyncio.WriteTransport,
        began: Callable[[asyncio.Task[None]], None],
    ) -> None:
        self._venue, self._visits, self._code, self._key = venue, visits, code, key
        self._launcher, self._transport, self._began = launcher, transport, began
        self.visitor: Visitor | None = None
        self._term: str | None = None
        self._size = limits.DEFAULT_WINDOW
        self._child: AppProcess | None = None
        self._typed, self._allowance = b"", limits.Allowance(limits.INPUT_BYTES)
        self._last_words = ""
        self._is_paused = self._is_reading = False
        self._poll: asyncio.TimerHandle | None = None
        self._over = asyncio.Event()

    # What asyncssh calls. A command or a subsystem is refused, since neither is overridden.

    def connection_made(self, chan: Any) -> None:
        self._channel: asyncssh.SSHServerChannel[bytes] = chan
        self._channel.set_write_buffer_limits(limits.OUTPUT_BACKLOG)

    def pty_requested(
        self, term_type: str, term_size: tuple[int, int, int, int], term_modes: Mapping[int, int]
    ) -> bool:
        self._term = term_type if re.fullmatch(r"[\w.+-]{1,40}", term_type, re.ASCII) else "xterm"
        self.terminal_size_changed(*term_size)
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        most, default = limits.LARGEST_WINDOW, limits.DEFAULT_WINDOW
        self._size = min(width or default[0], most[0]), min(height or default[1], most[1])
        self._poll_soon()

    def shell_requested(self) -> bool:
        return not hasattr(self, "_task")

    def session_started(self) -> None:
        self._task = asyncio.create_task(self._run())
        self._began(self._task)

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if len(self._typed) + len(data) > limits.INPUT_BACKLOG:
            self._typed, self._last_words = b"", _TOO_MUCH
            # Or the rest of a long paste would have the link cut before the terminal is put right.
            self._channel.pause_reading()
            self._over.set()
        elif not self._over.is_set():
            self._typed += data
            self._pass_input_on()

    def eof_received(self) -> bool:
        return True  # as at a real terminal, the end of input is not the end of output

    def pause_writing(self) -> None:
        self._is_paused = True

    def resume_writing(self) -> None:
        self._is_paused = False
        self._poll_soon()

    def connection_lost(self, exc: Exception | None) -> None:
        self._over.set()

    async def finish(self) -> None:
        self._leave_soon()  # an app that has been dismissed is about to say why
        await asyncio.wait([self._task])

    # The visit

    async def _run(self) -> None:
        status = 1
        try:
            if not self._term:
                raise TurnedAway(_NO_TERMINAL)
            self.visitor = self._venue.admit(self._code, self._key, self._others)
            self._visits.append(self)
            try:
                status = await self._run_app(self.visitor)
            finally:
                self._visits.remove(self)
                self._venue.seen_off(self.visitor, self._others)
        except TurnedAway as refusal:
            self._last_words = str(refusal)
        except OSError:
            self._last_words = "The game cannot be started just now. Try again later."
        with suppress(OSError, asyncssh.Error):
            if self._last_words:
                self._channel.write(f"{self._last_words}\r\n".encode())
            self._channel.exit(status)

    @property
    def _others(self) -> list[Visitor]:
        return [visit.visitor for visit in self._visits if visit.visitor]

    async def _run_app(self, visitor: Visitor) -> int:
        if sum(other.member == visitor.member for other in self._others) >= limits.LINKS_A_MEMBER:
            raise TurnedAway("You are connected several times already. Try again in a moment.")
        ours, theirs = socket.socketpair()
        try:
            with theirs:
                wanted = self._channel.get_environment_bytes()
                environment = environment_of(visitor, str(self._term), wanted)
                child = self._launcher.start(environment, theirs, self._size)
        except OSError:
            ours.close()
            raise
        self._child, link = child, asyncio.create_task(self._venue.serve(ours, visitor))
        link.add_done_callback(lambda _: self._leave_soon())
        child.ended.add_done_callback(lambda _: self._over.set())
        self._catch_up()
        await self._over.wait()
        was_stopped = not child.ended.done()
        status = await child.stop(_SECONDS_TO_LEAVE)
        while self._pass_output_on(however_full=True):
            pass
        self._read(False)
        self._child = None
        child.close()
        if status not in _ORDERLY:
            self._write(_RESET)
            self._last_words = self._last_words or ("" if was_stopped else _CRASHED)
        await asyncio.wait([link])
        return status if status in _ORDERLY else 1

    def _leave_soon(self) -> None:
        """An app ends by itself when its link does. One that is stuck is ended."""
        if not self._over.is_set():
            asyncio.get_running_loop().call_later(_SECONDS_TO_LEAVE, self._over.set)

    def _poll_soon(self) -> None:
        if self._child and not self._poll:
            self._poll = asyncio.get_running_loop().call_later(_POLL_SECONDS, self._catch_up)

    def _catch_up(self) -> None:
        """With whatever had to wait: a new size, input past its rate, output with no room."""
        self._poll = None
        if self._child:
            self._child.resize(self._size)
            self._pass_input_on()
            self._read(True)

    def _pass_input_on(self) -> None:
        if self._child and self._typed:
            with suppress(OSError):
                allowed = self._typed[: self._allowance.take(len(self._typed))]
                self._typed = self._typed[os.write(self._child.terminal, allowed) :]
            if self._typed:
                self._poll_soon()

    def _read(self, wanted: bool) -> None:
        loop = asyncio.get_running_loop()
        if self._child and wanted and not self._is_reading:
            loop.add_reader(self._child.terminal, self._pass_output_on)
        elif self._child and not wanted:
            loop.remove_reader(self._child.terminal)
        self._is_reading = wanted

    def _pass_output_on(self, however_full: bool = False) -> bool:
        """Whether there was any."""
        assert self._child is not None
        is_full = self._is_paused or self._transport.get_write_buffer_size() > limits.OUTPUT_BACKLOG
        if is_full and not (however_full or self._over.is_set()):
            self._read(False)
            self._poll_soon()
            return False
        try:
            data = os.read(self._child.terminal, 1 << 16)
        except BlockingIOError:
            return False
        except OSError:
            data = b""
        if data:
            self._write(data)
        else:
            self._read(False)
        return bool(data)

    def _write(self, data: bytes) -> None:
        with suppress(OSError, asyncssh.Error):
            self._channel.write(data)
