"""Runs a club until it is told to stop."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Sequence
from pathlib import Path

from tictactoe_tui.remote.hosting import Listening

from .address import listen
from .club import Club
from .lifecycle import lock_folder, require_ssh, until_stopped


async def run_club(
    folder: Path,
    listening: Listening,
    is_open: bool,
    visitor_command: Sequence[str],
    ready: Callable[[str, str], None],
) -> None:
    """`ready` is given the invite and the host key's fingerprint. Raises `CannotStart`."""
    require_ssh()
    from .ssh.server import SshServer

    await lock_folder(folder, f"a club is running from {folder} already")
    club = Club(folder, is_open)
    last_port = club.state.get("port")
    listener, address = listen(listening, last_port if isinstance(last_port, int) else None)
    club.state["port"] = listener.getsockname()[1]
    ssh = SshServer(club, visitor_command)
    await club.set_up(address)
    await ssh.open(listener)
    try:
        ready(club.invite, ssh.fingerprint)
        await until_stopped(asyncio.Event().wait())
    finally:
        await club.close()
        await ssh.close()
