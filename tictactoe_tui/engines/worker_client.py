"""Runs one job at a time in the worker process, and replaces the process if it dies.

It is a plain subprocess: a thread would slow the keys, and `multiprocessing` fails under Textual.
"""

from __future__ import annotations

import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from threading import Thread
from typing import Any

_TRIES = 4


@dataclass
class _Job:
    message: bytes
    on_result: Callable[[Any], None]
    on_failure: Callable[[], None]
    tries: int = 0


class WorkerClient:
    """`call_soon` must be safe in any thread, and run its argument in the one that calls `ask`."""

    def __init__(self, call_soon: Callable[[Callable[[], None]], object]) -> None:
        self._call_soon = call_soon
        self._process: subprocess.Popen[bytes] | None = None
        self._job: _Job | None = None
        self._number = 0

    def ask(
        self,
        job: partial[Any],
        on_result: Callable[[Any], None],
        on_failure: Callable[[], None],
        pause: float = 0,
    ) -> None:
        """The result comes after `pause` seconds at the soonest. An earlier job's never does."""
        self._number += 1
        self._job = _Job(pickle.dumps((self._number, job, pause)), on_result, on_failure)
        self._submit()

    def cancel(self) -> None:
        if self._job:
            self._number += 1
            self._job = None
            self._send(pickle.dumps((self._number, None, 0)))

    def close(self) -> None:
        process, self._process, self._job = self._process, None, None
        if process:
            process.kill()
            process.wait()

    def _submit(self) -> None:
        assert self._job is not None
        self._job.tries += 1
        try:
            self._process = self._process or self._start()
        except OSError:
            self._call_soon(partial(self._ended, None))
        else:
            self._send(self._job.message)

    def _start(self) -> subprocess.Popen[bytes]:
        process = subprocess.Popen(
            [sys.executable, "-m", f"{__package__}.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            # `-m` looks in the working folder first, and the user's may hold anything.
            cwd=Path(__file__).parents[2],
            start_new_session=True,
        )
        Thread(target=self._listen, args=(process,), daemon=True).start()
        return process

    def _send(self, message: bytes) -> None:
        if self._process and self._process.stdin:
            with suppress(OSError, ValueError):  # it has died, and `_listen` is about to say so
                self._process.stdin.write(message)
                self._process.stdin.flush()

    def _listen(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdout is not None
        with suppress(EOFError, OSError, pickle.UnpicklingError), process:
            while True:
                self._call_soon(partial(self._answered, *pickle.load(process.stdout)))
        self._call_soon(partial(self._ended, process))

    def _answered(self, number: int, result: Any) -> None:
        if self._job and number == self._number:
            job, self._job = self._job, None
            job.on_result(result)

    def _ended(self, process: subprocess.Popen[bytes] | None) -> None:
        if process is not self._process:
            return
        self._process = None
        if self._job and self._job.tries < _TRIES:
            self._submit()
        elif self._job:
            job, self._job = self._job, None
            job.on_failure()
