"""A visitor's engine process. Only a few visitors' engines may think at once."""

from __future__ import annotations

import asyncio
import os
from functools import partial
from pathlib import Path

from tictactoe_tui.engines.process import EngineProcess, T, WorkerFailed
from tictactoe_tui.storage.files import try_to_lock

SLOTS = 2
_POLL_SECONDS, _IDLE_SECONDS = 0.03, 30


class SharedEngineProcess(EngineProcess):
    """A slot is a locked file in `folder`, which the system frees even if the app is killed."""

    def __init__(self, folder: Path) -> None:
        super().__init__(may_compile=False)  # The kernel would triple each worker's memory.
        self._folder, self._jobs = folder, 0
        self._idle_timer: asyncio.TimerHandle | None = None
        self._closing: asyncio.Task[None] | None = None

    async def run(self, job: partial[T]) -> T:
        self._jobs += 1
        try:
            slot = await self._take_slot()
            try:
                return await super().run(job)
            finally:
                os.close(slot)
        except OSError as error:
            raise WorkerFailed from error
        finally:
            self._jobs -= 1
            if self._idle_timer:
                self._idle_timer.cancel()
            self._idle_timer = asyncio.get_running_loop().call_later(
                _IDLE_SECONDS, self._close_if_idle
            )

    async def _take_slot(self) -> int:
        self._folder.mkdir(exist_ok=True)
        if self._idle_timer:
            await asyncio.sleep(_POLL_SECONDS)  # Another app that is waiting goes first.
        while True:
            for number in range(SLOTS):
                handle = os.open(self._folder / str(number), os.O_CREAT | os.O_RDWR, 0o600)
                if try_to_lock(handle):
                    return handle
                os.close(handle)
            await asyncio.sleep(_POLL_SECONDS)

    def _close_if_idle(self) -> None:
        """An idle worker holds as much memory as the app."""
        if not self._jobs:
            self._closing = asyncio.create_task(self.close())
