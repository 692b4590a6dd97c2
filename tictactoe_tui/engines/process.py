"""Runs jobs in the worker process, and replaces a process that dies or goes silent.

It is a plain subprocess: a thread would slow the keys, and `multiprocessing` fails under Textual.
"""

from __future__ import annotations

import asyncio
import pickle
import sys
from asyncio.subprocess import DEVNULL, PIPE, Process
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar, cast

from .worker import LENGTH, MAY_COMPILE, framed

T = TypeVar("T")

#: How long each try waits for a sign of life. A busy box may only be slow, so it grows.
_TIMEOUTS = (3.0, 6.0, 12.0, 24.0)


class WorkerFailed(Exception):
    def __init__(self) -> None:
        super().__init__("the computer's process keeps stopping")


class EngineProcess:
    """Runs one job at a time, in the order of asking. The process starts on first use."""

    def __init__(self, may_compile: bool = True) -> None:
        self._may_compile = may_compile
        self._process: Process | None = None
        #: This task outlives a cancelled job, so that `close` can end a process that is starting.
        self._starting: asyncio.Task[Process] | None = None
        self._lock = asyncio.Lock()
        self._number = 0
        #: This task outlives a cancelled job, so that no message is ever left half read.
        self._reading: asyncio.Task[Any] | None = None
        self._idle_job: asyncio.Task[Any] | None = None

    async def run(self, job: partial[T]) -> T:
        """Cancelling the caller interrupts the job. Raises `WorkerFailed`."""
        if self._idle_job:
            self._idle_job.cancel()
        return await self._run(job)

    async def run_when_idle(self, job: partial[T]) -> T:
        """Like `run`, but any other job interrupts this one, which then starts again."""
        while True:
            task = asyncio.create_task(self._run(job))
            self._idle_job = task
            try:
                await asyncio.wait([task])
            finally:
                task.cancel()
            if not task.cancelled():
                return task.result()

    async def _run(self, job: partial[T]) -> T:
        async with self._lock:
            for timeout in _TIMEOUTS:
                try:
                    return await self._try(job, timeout)
                except (OSError, EOFError, pickle.UnpicklingError):
                    await self.close()
        raise WorkerFailed

    async def close(self) -> None:
        if self._starting and not self._starting.done():
            await asyncio.gather(self._starting, return_exceptions=True)
        process, reading = self._process, self._reading
        self._process = self._reading = None
        if process:
            with suppress(ProcessLookupError):
                process.kill()
            if reading:
                await asyncio.gather(reading, return_exceptions=True)
            await process.communicate()

    async def _started(self) -> Process:
        async def start() -> Process:
            self._process = await _start(self._may_compile)
            return self._process

        if not self._starting or self._starting.done():
            self._starting = asyncio.create_task(start())
        return await asyncio.shield(self._starting)

    async def _try(self, job: partial[T], timeout: float) -> T:
        process = self._process or await self._started()
        self._number += 1
        _send(process, framed(self._number, job))
        try:
            while True:
                number, result = await self._next_message(process, timeout)
                if number == self._number:
                    return cast("T", result)
        except asyncio.CancelledError:
            _send(process, framed(self._number, None))
            raise

    async def _next_message(self, process: Process, timeout: float) -> Any:
        reading = self._reading = self._reading or asyncio.create_task(_read(process))
        # Before Python 3.12, `wait_for` loses a cancellation that comes with the answer.
        await asyncio.wait([reading], timeout=timeout)
        if not reading.done():
            raise TimeoutError
        self._reading = None
        return reading.result()


async def _read(process: Process) -> Any:
    assert process.stdout is not None
    (length,) = LENGTH.unpack(await process.stdout.readexactly(LENGTH.size))
    return pickle.loads(await process.stdout.readexactly(length))


def _send(process: Process, message: bytes) -> None:
    if process.stdin and not process.stdin.is_closing():
        process.stdin.write(message)


async def _start(may_compile: bool) -> Process:
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", f"{__package__}.worker"),
        *([MAY_COMPILE] if may_compile else []),
        stdin=PIPE,
        stdout=PIPE,
        stderr=DEVNULL,
        # `-m` looks in the working folder first, and the user's may hold anything.
        cwd=Path(__file__).parents[2],
        start_new_session=True,
    )
