"""One SSH session: any questions that remain, and then the visitor's app."""

from __future__ import annotations

import asyncio
import os
import re
import socket
from collections.abc import Callable, Coroutine, Mapping
from contextlib import suppress
from typing import Any

import asyncssh

from tictactoe_tui.text import printable

from .. import limits
from ..game_server import PASSWORD, Ask, Errand, GameServer, NotAdmitted, Visitor
from .app_process import AppProcess, Launcher, environment_of

#: What asyncssh takes for a question: a name, some text, a language and (prompt, echo) pairs.
Challenge = tuple[str, str, str, list[tuple[str, bool]]]
_ESCAPES = re.compile(r"\x1b(\[[ -?]*[@-~]?|O?.?)")


class Interview:
    """SSH asks for each question in turn, where `identify` would rather wait for each answer."""

    def __init__(self, identify: Callable[[Ask], Coroutine[Any, Any, Visitor]]) -> None:
        self._questions: asyncio.Queue[Challenge | None] = asyncio.Queue()
        self._answers: asyncio.Queue[str] = asyncio.Queue()
        self.outcome = asyncio.create_task(identify(self._ask))
        self.outcome.add_done_callback(self._ended)

    async def _ask(self, text: str, prompt: str) -> str:
        self._questions.put_nowait(("", text, "", [(prompt, prompt != PASSWORD)]))
        return await self._answers.get()

    def _ended(self, outcome: asyncio.Task[Visitor]) -> None:
        if not outcome.cancelled():
            outcome.exception()  # A refusal that the visitor does not stay for is no error.
        self._questions.put_nowait(None)

    async def next(self, answer: str | None = None) -> Challenge | None:
        """Return the next question, or None once there is an outcome."""
        if answer is not None:
            self._answers.put_nowait(answer)
        return await self._questions.get()


def edited(typed: bytes) -> str:
    """Return what stands on a line after these keys, of which only Backspace and Ctrl+U edit."""
    line = ""
    for key in _ESCAPES.sub("", typed.decode(errors="ignore")).rpartition("\x15")[2]:
        line = line[:-1] if key in "\b\x7f" else line + key * (key >= " ")
    return line


def echo(prompt: str, typed: bytes) -> str:
    """Return what draws the line again. A password does not show, nor does its length."""
    return f"\r\x1b[K{prompt}{'' if prompt == PASSWORD else printable(edited(typed))[-24:]}"


_WHEEL = re.compile(rb"\x1b\[<(?:6[4-9]|[78][0-9]|9[0-5]);[0-9]+;[0-9]+M")
#: Some terminals send the wheel as arrows.
_HELD_ARROW = re.compile(rb"(\x1b[\[O][A-D])\1+")
#: The start of a run may be the rest of an escape sequence, and its end may be a move.
_LONG_RUN = re.compile(rb"([^\x1b\x03]{16})[^\x1b\x03]+([^\x1b\x03]{8})")


def thinned(typed: bytes) -> bytes:
    """No sequence is ever cut, since its tail is mostly digits, and digits are moves."""
    return _LONG_RUN.sub(rb"\1\2", _HELD_ARROW.sub(rb"\1", _WHEEL.sub(b"", typed)))


#: This resets every mode that the app may have set: synchronised output, paste, mouse, focus, no
#: wrapping, the other screen, colours and the hidden cursor.
_RESET = b"\x18\x1b[?2026;2004;1000;1002;1003;1015;1006;1004l\x1b[?7h\x1b[?1049l\x1b[0m\x1b[?25h"
_WOULD_ECHO = "A password would show here. Add -o PubkeyAuthentication=no, and ssh asks for it."
_CRASHED = "The game stopped unexpectedly. Nothing is lost: come back the same way."
_TOO_MUCH = "That was more input than a game can use. Nothing is lost: come back the same way."
_POLL_SECONDS = 0.05
#: An app that exits with one of these has restored the terminal and printed its own message.
_ORDERLY = (0, 2)


class SshSession(asyncssh.SSHServerSession[bytes]):
    """A visitor's session. `wait` is told how long a question may take, or None for an app."""

    def __init__(
        self,
        game_server: GameServer,
        launcher: Launcher,
        sessions: list[SshSession],
        identify: Errand,
        transport: asyncio.WriteTransport,
        wait: Callable[[float | None], None],
        on_ended: Callable[[str], None],
    ) -> None:
        self._game_server, self._launcher, self._sessions = game_server, launcher, sessions
        self._identify, self._transport = identify, transport
        self._wait, self._on_ended = wait, on_ended
        self.visitor: Visitor | None = None
        self._term: str | None = None
        self._size = limits.DEFAULT_WINDOW
        self._app: AppProcess | None = None
        self._flood_bucket = limits.TokenBucket(limits.RAW_INPUT_BYTES)
        self._typed, self._input_bucket = b"", limits.TokenBucket(limits.INPUT_BYTES)
        self._closing_message = ""
        self._is_paused = self._is_reading = False
        self._poll: asyncio.TimerHandle | None = None
        self._is_gone = self._input_has_ended = False
        self._over, self._has_news = asyncio.Event(), asyncio.Event()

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

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        is_a_flood = self._flood_bucket.take(len(data)) < len(data)
        if is_a_flood or len(self._typed) > limits.INPUT_BACKLOG:
            self._typed, self._closing_message = b"", _TOO_MUCH
            # Otherwise the rest of a long paste would cut the link before the terminal is reset.
            self._channel.pause_reading()
            self.connection_lost(None)
        elif not self._is_gone:
            self._has_news.set()
            self._typed += data
            if len(self._typed) > self._input_bucket.left:
                self._typed = thinned(self._typed)
            self._forward_input()

    def eof_received(self) -> bool:
        self._input_has_ended = True
        self._has_news.set()
        self._forward_input()
        return True  # As at a real terminal, output goes on after the end of input.

    def pause_writing(self) -> None:
        self._is_paused = True

    def resume_writing(self) -> None:
        self._is_paused = False
        self._poll_soon()

    def connection_lost(self, exc: Exception | None) -> None:
        self._is_gone = True
        self._over.set()
        self._has_news.set()
        if hasattr(self, "_task") and not (self.visitor or self._closing_message):
            self._task.cancel()  # Its place in a queue of guesses is given up.

    async def finish(self) -> None:
        self._stop_soon()  # A disconnected app needs a moment to say why.
        await asyncio.wait([self._task])

    # Running the app

    async def _run(self) -> None:
        status, refusal = 1, ""
        errand: Errand | None = self._identify
        try:
            while errand:
                self._wait(limits.LOGIN_SECONDS)
                status, visitor = 1, await errand(self._ask)
                self._game_server.admit(visitor, self._others)
                self._wait(None)
                self.visitor = visitor
                self._sessions.append(self)
                try:
                    status, errand = await self._run_app(visitor)
                finally:
                    self.visitor = None
                    self._sessions.remove(self)
                    self._game_server.on_app_ended(visitor, self._others)
        except NotAdmitted as not_admitted:
            refusal = str(not_admitted)
        except OSError:
            self._closing_message = "The game cannot be started just now. Try again later."
        except EOFError:
            self._say("")
        finally:
            if last_words := self._closing_message or refusal:
                self._say(last_words)
            with suppress(OSError, asyncssh.Error):
                self._channel.exit(status)
            self._on_ended(refusal)

    def _say(self, text: str) -> None:
        self._write(
            f"{text}\n".replace("\n", "\r\n" if self._term else "\n").encode(errors="replace")
        )

    async def _ask(self, text: str, prompt: str) -> str:
        """With no terminal, the client edits the line. Raises `EOFError` if they leave."""
        if prompt == PASSWORD and not self._term:
            raise NotAdmitted(_WOULD_ECHO)
        self._say(text)
        if not self._term:
            self._say(prompt)
        while True:
            self._has_news.clear()
            line, *rest = re.split(rb"\r\n?|\n", self._typed, maxsplit=1)
            if self._term:
                self._write(echo(prompt, line).encode())
            if (
                self._is_gone
                or re.search(rb"[\x03\x04]", line)
                or (self._input_has_ended and not rest)
            ):
                raise EOFError
            if rest:
                self._typed = rest[0]
                self._write(b"\r\n" if self._term else b"")
                return edited(line)
            await self._has_news.wait()

    @property
    def _others(self) -> list[Visitor]:
        return [session.visitor for session in self._sessions if session.visitor]

    async def _run_app(self, visitor: Visitor) -> tuple[int, Errand | None]:
        """Return its exit status, and what the game server wants asked next."""
        over = self._over = asyncio.Event()
        if self._is_gone:
            raise EOFError
        ours, theirs = socket.socketpair()
        try:
            with theirs:
                wanted = self._channel.get_environment_bytes()
                environment = environment_of(visitor, self._term or "", wanted)
                app = self._launcher.start(environment, theirs, self._size if self._term else None)
        except OSError:
            ours.close()
            raise
        self._app, link = app, asyncio.create_task(self._game_server.serve(ours, visitor))
        link.add_done_callback(lambda _: self._stop_soon())
        app.ended.add_done_callback(lambda _: over.set())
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
            self._write(_RESET if self._term else b"")
            self._closing_message = self._closing_message or ("" if was_stopped else _CRASHED)
        await asyncio.wait([link])
        return (status, link.result()) if status in _ORDERLY else (1, None)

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
            if self._term:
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
        if self._app and self._input_has_ended and not (self._typed or self._term):
            self._app.end_input()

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
