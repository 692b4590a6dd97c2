"""Ctrl+C and signals end the app, even when its event loop is stuck."""

import asyncio
import os
import time
from collections.abc import Callable
from contextlib import suppress
from contextvars import copy_context
from threading import Event, Thread

from textual import events
from textual.message import Message

#: The loop has this long to answer, and then as long again to finish an orderly exit.
_TIMEOUT = 3.0
#: Ctrl+C waits its turn behind earlier keys for this long, and then overtakes them.
_SECONDS_FOR_EARLIER_KEYS = 1.5
#: Writing to a terminal that has stopped reading blocks, so it is given up after this long.
_SECONDS_TO_RESTORE = 1.0
_CTRL_C_STATUS = 130


class ExitWatchdog:
    """Asks the event loop for an orderly exit, and ends the process if that takes too long.

    `leave` is called in the loop, with an exit status. `restore` is called in another thread, to
    put the terminal right before a forced exit.
    """

    def __init__(self, leave: Callable[[int], None], restore: Callable[[], None]) -> None:
        self._leave, self._restore = leave, restore
        self._loop, self._context = asyncio.get_running_loop(), copy_context()
        self._loop_has_answered = Event()
        self._is_running = False

    def on_signal(self, number: int, _frame: object) -> None:
        self._start(128 + number, delay=0, forced_status=128 + number)

    def on_input(self, message: Message) -> None:
        if isinstance(message, events.Key) and message.key == "ctrl+c":
            self._start(0, delay=_SECONDS_FOR_EARLIER_KEYS, forced_status=_CTRL_C_STATUS)

    def _start(self, status: int, delay: float, forced_status: int) -> None:
        if self._is_running:
            return
        self._is_running = True
        Thread(target=self._force_exit, args=[forced_status], daemon=True).start()
        with suppress(RuntimeError):  # The loop may have closed already.
            self._loop.call_soon_threadsafe(self._answer, status, delay, context=self._context)

    def _answer(self, status: int, delay: float) -> None:
        self._loop_has_answered.set()
        self._loop.call_later(delay, self._leave, status)

    def _force_exit(self, status: int) -> None:
        """An orderly exit ends this daemon thread while it is still waiting."""
        if self._loop_has_answered.wait(_TIMEOUT):
            time.sleep(_TIMEOUT)
        restoring = Thread(target=self._restore, daemon=True)
        restoring.start()
        restoring.join(_SECONDS_TO_RESTORE)
        os._exit(status)
