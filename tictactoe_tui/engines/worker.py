"""This process runs the engines' jobs for an `EngineProcess` in the app.

It reads (number, job) and writes (number, result), pickled behind their lengths. A newer job
interrupts the one in hand, and the end of its input ends the process, so it cannot outlive the app.
"""

import _thread
import gc
import os
import pickle
import signal
import struct
import sys
import time
from contextlib import suppress
from queue import SimpleQueue
from threading import Lock, Thread
from typing import Any

from . import registry

LENGTH = struct.Struct("<I")
#: The number of a message that only says that the worker is still at it.
HEARTBEAT = 0
_HEARTBEAT_SECONDS = 0.5
_NICENESS = 5
#: With this argument the worker uses the compiled search, if the `fast` extra is installed.
MAY_COMPILE = "--may-compile"


def framed(number: int, payload: object) -> bytes:
    data = pickle.dumps((number, payload))
    return LENGTH.pack(len(data)) + data


class _Superseded(BaseException):
    pass


class _Worker:
    def __init__(self) -> None:
        self._jobs: SimpleQueue[Any] = SimpleQueue()
        self._working = False
        self._writing = Lock()

    def listen(self) -> None:
        try:
            while True:
                (length,) = LENGTH.unpack(sys.stdin.buffer.read(LENGTH.size))
                self._jobs.put(pickle.loads(sys.stdin.buffer.read(length)))
                _thread.interrupt_main()
        finally:
            os._exit(0)

    def send_heartbeats(self) -> None:
        while True:
            time.sleep(_HEARTBEAT_SECONDS)
            if self._working:
                self._write(HEARTBEAT, None)

    def interrupt(self, *_: object) -> None:
        if self._working and not self._jobs.empty():
            self._working = False
            raise _Superseded

    def work(self) -> None:
        while True:
            number, job = self._jobs.get()
            with suppress(_Superseded):
                self._working = True
                self.interrupt()
                result = job() if job else None
                self._working = False
                if job:
                    self._write(number, result)

    def _write(self, number: int, payload: object) -> None:
        with self._writing:
            sys.stdout.buffer.write(framed(number, payload))
            sys.stdout.buffer.flush()


def main() -> None:
    if sys.platform != "win32":
        with suppress(OSError):
            os.nice(_NICENESS)  # on a box with one core, keys come first
    gc.disable()  # the engines make no cycles, and a collection would walk all their tables
    registry.may_compile = MAY_COMPILE in sys.argv
    worker = _Worker()
    signal.signal(signal.SIGINT, worker.interrupt)
    for task in (worker.listen, worker.send_heartbeats):
        Thread(target=task, daemon=True).start()
    worker.work()


if __name__ == "__main__":
    main()
