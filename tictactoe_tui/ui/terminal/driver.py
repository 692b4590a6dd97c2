"""Textual's POSIX driver, made fit for links that drop, lag and garble."""

import asyncio
import os
import select
import signal
import sys
import time
from typing import Any

from textual.app import App
from textual.drivers.linux_driver import LinuxDriver

from . import job
from .modes import wanted
from .output import FrameDiff
from .parser import InputParser

assert sys.platform != "win32"

_POLL = 0.1


class TerminalDriver(LinuxDriver):
    def __init__(self, app: App[Any], *, frame_diff: FrameDiff, **options: Any) -> None:
        job.wait_for_the_foreground()
        may_stop = signal.getsignal(signal.SIGTSTP) is not signal.SIG_IGN
        super().__init__(app, **options)
        self._frame_diff = frame_diff
        # Textual's own handlers stop even where nothing can resume, and start twice on a SIGCONT.
        loop = asyncio.get_running_loop()
        loop.add_signal_handler(signal.SIGCONT, app.call_later, _take_the_terminal_back, app)
        if may_stop:
            loop.add_signal_handler(signal.SIGTSTP, app.call_later, app.action_suspend_process)
        else:
            signal.signal(signal.SIGTSTP, signal.SIG_IGN)

    def start_application_mode(self) -> None:
        self._frame_diff.forget()
        super().start_application_mode()  # type: ignore[no-untyped-call]

    def write(self, data: str) -> None:
        if data := self._frame_diff.shorten(wanted(data)):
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
                self.process_message(event)


def _take_the_terminal_back(app: App[Any]) -> None:
    """After a SIGSTOP, which gives no chance to hand the terminal over."""
    if app.return_code is None:
        job.wait_for_the_foreground()
        if job.is_cooked():
            with app.suspend():
                pass


def _read(terminal: int) -> bytes | None:
    """None once the terminal is gone."""
    try:
        return os.read(terminal, 4096) or None
    except BlockingIOError:
        return b""
    except OSError:
        return None


def _hang_up() -> None:
    """Only a controlling terminal sends the signal itself, and writing to a dead one may block."""
    nowhere = os.open(os.devnull, os.O_WRONLY)
    for stream in (1, 2):
        os.dup2(nowhere, stream)
    os.kill(os.getpid(), signal.SIGHUP)
