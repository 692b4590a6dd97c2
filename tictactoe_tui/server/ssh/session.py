"""One SSH session, which connects a visitor's channel to the pty that their app runs on."""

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
from ..game_server import GameServer, NotAdmitted
from ..log import log
from .app_process import AppProcess, Launcher, environment_of
from .backlog import thinned

#: This resets every mode that the app may have set: synchronised output, paste, mouse, focus, no
#: wrapping, the other screen, colours and the hidden cursor.
_RESET = b"\x18\x1b[?2026;2004;1000;1002;1003;1015;1006;1004l\x1b[?7h\x1b[?1049l\x1b[0m\x1b[?25h"
_NO_TERMINAL = "The game needs a terminal: add -t to the ssh command."
_CRASHED = "The game stopped unexpectedly. Nothing is lost: come back the same way."
_TOO_MUCH = "That was more input than a game can use. Nothing is lost: come back the same way."
_POLL_SECONDS = 0.05
#: An app that exits with one of these has restored the terminal and printed its own message.
_ORDERLY = (0, 2)


class SshSession(asyncssh.SSHServerSession[bytes]):
    def __init__(
        self,
        game_server: GameServer,
        launcher: Launcher,
        sessions: list[SshSession],
        code: str,
        key: str | None,
        address: str,
        transport: asyncio.WriteTransport,
        on_started: Callable[[asyncio.Task[None]], None],
    ) -> None:
        self._game_server, self._sessions, self._code, self._key = game_server, sessions, code, key
        self._launcher, self._transport, self._on_started = launcher, transport, on_started
        self._address = address
        self.visitor: Visitor | None = None
        self._term: str | None = None
        self._size = limits.DEFAULT_WINDOW
        self._app: AppProcess | None = None
        self._flood_bucket = limits.TokenBucket(limits.RAW_INPUT_BYTES)
        self._typed, self._input_bucket = b"", limits.TokenBucket(limits.INPUT_BYTES)
        self._closing_message = ""
        self._is_paused = self._is_reading = False
        self._poll: asyncio.TimerHandle | None = None
        self._over = asyncio.Event()

    # asyncssh calls these. A command or a subsystem is refused, since neither is overridden.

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
        self._on_started(self._task)

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        is_a_flood = self._flood_bucket.take(len(data)) < len(data)
        if is_a_flood or len(self._typed) > limits.INPUT_BACKLOG:
            self._typed, self._closing_message = b"", _TOO_MUCH
            # Otherwise the rest of a long paste would cut the link before the terminal is reset.
            self._channel.pause_reading()
            self._over.set()
        elif not self._over.is_set():
            self._typed += data
            if len(self._typed) > self._input_bucket.left:
                self._typed = thinned(self._typed)
            self._forward_input()

    def eof_received(self) -> bool:
        return True  # As at a real terminal, output goes on after the end of input.

    def pause_writing(self) -> None:
        self._is_paused = True

    def resume_writing(self) -> None:
        self._is_paused = False
        self._poll_soon()

    def connection_lost(self, exc: Exception | None) -> None:
        self._over.set()

    async def finish(self) -> None:
        self._stop_soon()  # A disconnected app needs a moment to say why.
        await asyncio.wait([self._task])

    # Running the app

    async def _run(self) -> None:
        status = 1
        try:
            if not self._term:
                raise NotAdmitted(_NO_TERMINAL)
            self.visitor = self._game_server.admit(
                self._code, self._key, self._others, self._address
            )
            self._sessions.append(self)
            try:
                status = await self._run_app(self.visitor)
            finally:
                self._sessions.remove(self)
                self._game_server.on_app_ended(self.visitor, self._others)
        except NotAdmitted as refusal:
            log.info("refused a visitor from %s: %s", self._address, refusal)
            self._closing_message = str(refusal)
        except OSError:
            self._closing_message = "The game cannot be started just now. Try again later."
        with suppress(OSError, asyncssh.Error):
            if self._closing_message:
                self._channel.write(f"{self._closing_message}\r\n".encode())
            self._channel.exit(status)

    @property
    def _others(self) -> list[Visitor]:
        return [session.visitor for session in self._sessions if session.visitor]

    async def _run_app(self, visitor: Visitor) -> int:
        if sum(other.member == visitor.member for other in self._others) >= limits.LINKS_A_MEMBER:
            raise NotAdmitted("You are connected several times already. Try again in a moment.")
        ours, theirs = socket.socketpair()
        try:
            with theirs:
                wanted = self._channel.get_environment_bytes()
                environment = environment_of(visitor, str(self._term), wanted)
                app = self._launcher.start(environment, theirs, self._size)
        except OSError:
            ours.close()
            raise
        self._app, link = app, asyncio.create_task(self._game_server.serve(ours, visitor))
        link.add_done_callback(lambda _: self._stop_soon())
        app.ended.add_done_callback(lambda _: self._over.set())
        self._catch_up()
        await self._over.wait()
        was_stopped = not app.ended.done()
        status = await app.stop(limits.SECONDS_TO_EXIT)
        while self._forward_output(even_if_full=True):
            pass
        self._watch_output(False)
        self._app = None
        app.close()
        if status not in _ORDERLY:
            self._write(_RESET)
            self._closing_message = self._closing_message or ("" if was_stopped else _CRASHED)
        await asyncio.wait([link])
        return status if status in _ORDERLY else 1

    def _stop_soon(self) -> None:
        """An app ends by itself when its link does. One that is stuck is ended."""
        if not self._over.is_set():
            asyncio.get_running_loop().call_later(limits.SECONDS_TO_EXIT, self._over.set)

    def _poll_soon(self) -> None:
        if self._app and not self._poll:
            self._poll = asyncio.get_running_loop().call_later(_POLL_SECONDS, self._catch_up)

    def _catch_up(self) -> None:
        """Apply what had to wait: a new size, input beyond its rate, and output with no room."""
        self._poll = None
        if self._app:
            self._app.resize(self._size)
            self._forward_input()
            self._watch_output(True)

    def _forward_input(self) -> None:
        if self._app and self._typed:
            with suppress(OSError):
                allowed = self._typed[: self._input_bucket.take(len(self._typed))]
                self._typed = self._typed[os.write(self._app.terminal, allowed) :]
            if self._typed:
                self._poll_soon()

    def _watch_output(self, wanted: bool) -> None:
        loop = asyncio.get_running_loop()
        if self._app and wanted and not self._is_reading:
            loop.add_reader(self._app.terminal, self._forward_output)
        elif self._app and not wanted:
            loop.remove_reader(self._app.terminal)
        self._is_reading = wanted

    def _forward_output(self, even_if_full: bool = False) -> bool:
        """Send the app's output to the visitor, and return whether there was any."""
        assert self._app is not None
        is_full = self._is_paused or self._transport.get_write_buffer_size() > limits.OUTPUT_BACKLOG
        if is_full and not (even_if_full or self._over.is_set()):
            self._watch_output(False)
            self._poll_soon()
            return False
        try:
            data = os.read(self._app.terminal, 1 << 16)
        except BlockingIOError:
            return False
        except OSError:
            data = b""
        if data:
            self._write(data)
        else:
            self._watch_output(False)
        return bool(data)

    def _write(self, data: bytes) -> None:
        with suppress(OSError, asyncssh.Error):
            self._channel.write(data)
