"""Runs a club until it is told to stop."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from pathlib import Path

from tictactoe_tui.remote.hosting import Listening

from .address import listen
from .club import Club
from .running import require_ssh, until_stopped


async def serve(
    data_folder: Path, listening: Listening, is_open: bool, ready: Callable[[str, str], None]
) -> None:
    """`ready` is given the invite and the host key's fingerprint. Raises `CannotStart`."""
    require_ssh()
    from .ssh.server import SshServer

    club = Club(data_folder / "club", is_open)
    await club.take_over(f"a club is running from {club.folder} already")
    last_port = club.state.get("port")
    listener, address = listen(listening, last_port if isinstance(last_port, int) else None)
    club.state["port"] = listener.getsockname()[1]
    door = SshServer(club, club.folder / "host_key")
    await club.set_up(address)
    await door.open(listener)
    try:
        ready(club.invite, door.fingerprint)
        await until_stopped(asyncio.Event().wait())
    finally:
        await club.close()
        await door.close()
