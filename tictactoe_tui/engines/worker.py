"""The process that does the app's thinking. `worker_client` is the other end.

It reads pickled (number, job, pause) and writes (number, result). A newer job interrupts
the one in hand, and the end of its input ends the process, so it cannot outlive the app.
"""

import _thread
import gc
import os
import pickle
import signal
import sys
import time
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import Any

_NICENESS = 5


class _Superseded(BaseException):
    pass


class _Server:
    def __init__(self) -> None:
        self._jobs: SimpleQueue[Any] = SimpleQueue()
        self._working = False

    def listen(self) -> None:
        try:
            while True:
                self._jobs.put(pickle.load(sys.stdin.buffer))
                _thread.interrupt_main()
        finally:
            os._exit(0)

    def interrupt(self, *_: object) -> None:
        if self._working and not self._jobs.empty():
            self._working = False
            raise _Superseded

    def work(self) -> None:
        while True:
            number, job, pause = self._jobs.get()
            due = time.monotonic() + pause
            with suppress(_Superseded):
                self._working = True
                self.interrupt()
                result = job() if job else None
                while time.monotonic() < due:
                    time.sleep(0.01)  # in short naps, because an interruption does not end one
                self._working = False
                sys.stdout.buffer.write(pickle.dumps((number, result)))
                sys.stdout.buffer.flush()


def main() -> None:
    # On a box with one core, keys come first.
    with suppress(AttributeError, OSError):
        os.nice(_NICENESS)
    gc.disable()  # the engines make no cycles, and a collection would walk all their tables
    server = _Server()
    signal.signal(signal.SIGINT, server.interrupt)
    Thread(target=server.listen, daemon=True).start()
    server.work()


if __name__ == "__main__":
    main()
