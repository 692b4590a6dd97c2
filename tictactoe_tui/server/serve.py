"""Runs a club until it is told to stop."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from pathlib import Path

from tictactoe_tui.match import Refused
from tictactoe_tui.remote.address import Listening

from .address import listen
from .club.club import Club
from .club.control import listen_for_commands
from .lifecycle import lock_folder, ssh_server, until_stopped


async def run_club(
    folder: Path,
    listening: Listening,
    is_open: bool,
    seats: int | None,
    visitor_command: Sequence[str],
    ready: Callable[[str, str], None],
) -> None:
    """`ready` is given the invite and the host key's fingerprint. Raises `CannotStart`."""
    await lock_folder(folder, f"a club is running from {folder} already")
    club = Club(folder, is_open, seats)
    with closing(club.state.database) as database:
        listener, address = listen(listening, database.setting("port"))
        ssh = ssh_server(club, visitor_command)
        await club.set_up(address)
        with suppress(Refused):
            # The operator's commands print invites also while the club is not running.
            port = listener.getsockname()[1]
            database.set(
                port=port, invite_host=address.host, invite_port=address.port, is_open=is_open
            )
        with closing(await listen_for_commands(club)):
            await ssh.open(listener)
            try:
                await club.start_keeping_time()
                ready(club.invite, ssh.fingerprint)
                await until_stopped(asyncio.Event().wait())
            finally:
                await club.close()
                await ssh.close()
