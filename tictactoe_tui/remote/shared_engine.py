"""A visitor's engine process. Only a few visitors' engines may think at once.

A slot is taken in the engine's process. If the app held it, a visitor who stopped reading their
output would stall it there, and keep the slot for ever.
"""

from __future__ import annotations

import asyncio
import os
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from tictactoe_tui.engines.process import EngineProcess, WorkerFailed
from tictactoe_tui.storage.files import try_to_lock

T = TypeVar("T")

SLOTS = 2
_POLL_SECONDS = 0.03
_freed_at = 0.0


def in_a_slot(folder: Path, job: Callable[[], T]) -> T:
    """A slot is a locked file in `folder`, which the system frees even if the process is killed."""
    global _freed_at
    # Another engine that is waiting goes first.
    time.sleep(max(_freed_at + _POLL_SECONDS - time.monotonic(), 0))
    while True:
        for number in range(SLOTS):
            with open(os.open(folder / str(number), os.O_CREAT | os.O_RDWR, 0o600)) as slot:
                if try_to_lock(slot.fileno()):
                    try:
                        return job()
                    finally:
                        _freed_at = time.monotonic()
        time.sleep(_POLL_SECONDS)


_IDLE_SECONDS = 30


class SharedEngineProcess(EngineProcess):
    """An engine process whose jobs each wait for one of the slots in `folder`."""

    def __init__(self, folder: Path) -> None:
        super().__init__(may_compile=False)  # The kernel would triple each worker's memory.
        self._folder, self._jobs = folder, 0
        self._idle_timer: asyncio.TimerHandle | None = None
        self._closing: asyncio.Task[None] | None = None

    async def _run(self, job: partial[T]) -> T:
        self._jobs += 1
        try:
            self._folder.mkdir(exist_ok=True)
            return await super()._run(partial(in_a_slot, self._folder, job))
        except OSError as error:
            raise WorkerFailed from error
        finally:
            self._jobs -= 1
            if self._idle_timer:
                self._idle_timer.cancel()
            self._idle_timer = asyncio.get_running_loop().call_later(
                _IDLE_SECONDS, self._close_if_idle
            )

    def _close_if_idle(self) -> None:
        """An idle worker holds as much memory as the app."""
        if not self._jobs:
            self._closing = asyncio.create_task(self.close())
