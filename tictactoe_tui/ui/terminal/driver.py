"""Adapts Textual's POSIX driver to links that drop, lag and garble."""

import asyncio
import os
import select
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from textual.app import App
from textual.drivers.linux_driver import LinuxDriver
from textual.events import Resize
from textual.geometry import Size

from . import job
from .input import InputParser
from .output import RESET, FrameDiff, without_unwanted_modes
from .watchdog import ExitWatchdog

assert sys.platform != "win32"

import termios  # noqa: E402

_POLL = 0.1


class TerminalDriver(LinuxDriver):
    def __init__(
        self, app: App[Any], *, frame_diff: FrameDiff, leave: Callable[[int], None], **options: Any
    ) -> None:
        job.wait_for_the_foreground()
        may_stop = signal.getsignal(signal.SIGTSTP) is not signal.SIG_IGN
        super().__init__(app, **options)
        self._frame_diff, self._has_the_terminal = frame_diff, False
        self._watchdog = ExitWatchdog(leave, self._restore_the_terminal)
        # The loop's own signal handlers would never run if it were stuck.
        for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
            signal.signal(number, self._watchdog.on_signal)
        # Textual's own handlers stop even where nothing can resume, and start twice on a SIGCONT.
        loop = asyncio.get_running_loop()
        loop.add_signal_handler(signal.SIGCONT, app.call_later, _take_the_terminal_back, app)
        if may_stop:
            loop.add_signal_handler(signal.SIGTSTP, app.call_later, app.action_suspend_process)
        else:
            signal.signal(signal.SIGTSTP, signal.SIG_IGN)

    def start_application_mode(self) -> None:
        self._frame_diff.forget()
        self._has_the_terminal = True
        super().start_application_mode()  # type: ignore[no-untyped-call]
        # Textual's handler can interrupt itself, and then the older size is reported last.
        asyncio.get_running_loop().add_signal_handler(signal.SIGWINCH, self._report_the_size)

    def _report_the_size(self) -> None:
        size = Size(*self._get_terminal_size())
        self._app.post_message(Resize(size, size))

    def close(self) -> None:
        super().close()
        self._has_the_terminal = False

    def _restore_the_terminal(self) -> None:
        """Textual's own way needs the main thread, and can block before it restores the echo."""
        if not self._has_the_terminal:
            return
        with suppress(termios.error, OSError):
            terminal = os.dup(2)
            _discard_output()  # No frame may follow the reset.
            if self.attrs_before:
                termios.tcsetattr(self.fileno, termios.TCSANOW, self.attrs_before)
            termios.tcflush(self.fileno, termios.TCIFLUSH)
            os.write(terminal, RESET.encode())

    def write(self, data: str) -> None:
        if data := self._frame_diff.shorten(without_unwanted_modes(data)):
            super().write(data)

    def run_input_thread(self) -> None:
        parser = InputParser()
        while not self.exit_event.is_set():
            deadline = parser.reader.deadline
            wait = _POLL if deadline is None else max(0, min(deadline - time.monotonic(), _POLL))
            if not select.select([self.fileno], [], [], wait)[0]:
                events = parser.tick()
            elif (data := _read(self.fileno)) is not None:
                events = parser.feed(data)
            else:
                _hang_up()
                return
            for event in events:
                self._watchdog.on_input(event)
                self.process_message(event)


def _take_the_terminal_back(app: App[Any]) -> None:
    """Sets the terminal up again after a SIGSTOP, during which a shell has reset it."""
    if app.return_code is None:
        job.wait_for_the_foreground()
        if job.is_cooked():
            with app.suspend():
                pass


def _read(terminal: int) -> bytes | None:
    """Returns the waiting input, or None once the terminal is gone."""
    try:
        return os.read(terminal, 4096) or None
    except BlockingIOError:
        return b""
    except OSError:
        return None


def _hang_up() -> None:
    """Sends us SIGHUP, as only a controlling terminal would. Output goes, as it might block."""
    _discard_output()
    os.kill(os.getpid(), signal.SIGHUP)


def _discard_output() -> None:
    nowhere = os.open(os.devnull, os.O_WRONLY)
    for stream in (1, 2):
        os.dup2(nowhere, stream)
