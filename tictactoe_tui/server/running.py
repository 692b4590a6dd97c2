"""What both kinds of owner need in order to run."""

from __future__ import annotations

import asyncio
import signal
import sys
import warnings
from collections.abc import Coroutine
from typing import Any

from .address import CannotStart


def require_ssh() -> None:
    """Import asyncssh, which takes a while and is missing on some machines."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about old ciphers, which are not offered
            import asyncssh  # noqa: F401
    except ImportError as error:
        advice = "install it beside the game (pipx inject tictactoe-tui asyncssh)"
        raise CannotStart(f"this needs the asyncssh package, which is missing: {advice}") from error


async def until_stopped(work: Coroutine[Any, Any, object]) -> None:
    """Until `work` is done, or a signal asks for the end."""
    stopped = asyncio.Event()
    if sys.platform != "win32":
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            if signal.getsignal(number) is not signal.SIG_IGN:  # as under nohup
                asyncio.get_running_loop().add_signal_handler(number, stopped.set)
    task = asyncio.create_task(work)
    task.add_done_callback(lambda _: stopped.set())
    await stopped.wait()
    if task.done():
        task.result()
