"""How a hosted game's server and a club start and stop."""

from __future__ import annotations

import asyncio
import os
import signal
import warnings
from collections.abc import Coroutine, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tictactoe_tui.storage.files import try_to_lock
from tictactoe_tui.text import cause

from .address import CannotStart
from .game_server import GameServer

if TYPE_CHECKING:
    from .ssh.server import SshServer

#: A server that is closing down takes a moment to release its lock.
_SECONDS_TO_GET_THE_LOCK = 4


async def lock_folder(folder: Path, if_taken: str) -> None:
    """Lock `folder` until this process ends. Raises `CannotStart`."""
    for _ in range(_SECONDS_TO_GET_THE_LOCK * 20):
        if try_to_lock_folder(folder):
            return
        await asyncio.sleep(0.05)
    raise CannotStart(if_taken)


def try_to_lock_folder(folder: Path) -> bool:
    """Raises `CannotStart` if it cannot be used at all."""
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
        handle = os.open(folder / "lock", os.O_CREAT | os.O_RDWR, 0o600)
        if not (is_ours := try_to_lock(handle)):
            os.close(handle)
    except OSError as error:
        raise CannotStart(f"cannot use {folder}: {cause(error)}") from error
    return is_ours


def ssh_server(game_server: GameServer, visitor_command: Sequence[str]) -> SshServer:
    """Raises `CannotStart`. This imports asyncssh, which is missing on some machines."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # It warns of old ciphers, which we do not offer.
            from .ssh.server import SshServer
    except ImportError as error:
        advice = "install the game with its ssh extra, as in pipx run --spec '.[ssh]' tictactoe-tui"
        raise CannotStart(f"this needs the asyncssh package, which is missing: {advice}") from error
    return SshServer(game_server, visitor_command)


async def until_stopped(work: Coroutine[Any, Any, object]) -> None:
    """Wait until `work` is done, or until a signal asks the server to stop."""
    stopped = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        if signal.getsignal(number) is not signal.SIG_IGN:  # nohup ignores SIGHUP.
            asyncio.get_running_loop().add_signal_handler(number, stopped.set)
    task = asyncio.create_task(work)
    task.add_done_callback(lambda _: stopped.set())
    await stopped.wait()
    if task.done():
        task.result()
