"""A visitor's engine process. Only a few visitors' engines may think at once."""

from __future__ import annotations

import asyncio
from functools import partial
from pathlib import Path

from tictactoe_tui.engines.process import EngineProcess, T, WorkerFailed

from .engine_slots import in_a_slot

_IDLE_SECONDS = 30


class SharedEngineProcess(EngineProcess):
    """Each job waits for one of the slots in `folder`."""

    def __init__(self, folder: Path) -> None:
        super().__init__(may_compile=False)  # The kernel would triple each worker's memory.
        self._folder, self._jobs = folder, 0
        self._idle_timer: asyncio.TimerHandle | None = None
        self._closing: asyncio.Task[None] | None = None

    async def run(self, job: partial[T]) -> T:
        self._jobs += 1
        try:
            self._folder.mkdir(exist_ok=True)
            return await super().run(partial(in_a_slot, self._folder, job))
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
