"""Lets only a few visitors' engines think at once.

This runs in the engine's process. If the app held the slot, a visitor who stopped reading their
output would stall it there, and keep the slot for ever.
"""

import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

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
