"""Runs the server of a hosted game until its host leaves, and a club until it is told to stop."""

from __future__ import annotations

import asyncio
import os
import signal
import socket
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack, closing, suppress
from pathlib import Path

from tictactoe_tui.match import Refused
from tictactoe_tui.remote import local_socket
from tictactoe_tui.remote.address import Listening
from tictactoe_tui.remote.hosted_state import GUEST, HOST
from tictactoe_tui.remote.hosting import HostOptions
from tictactoe_tui.remote.link import LinkError
from tictactoe_tui.remote.protocol import Farewell, Role, encode

from . import limits
from .address import CannotStart, listen
from .club.club import Club
from .club.commands import listen_for_commands
from .game_server import Visitor
from .hosted_game import HostedGame
from .lifecycle import lock_folder, ssh_server, until_stopped
from .log import start_the_log


def run_host(
    link: socket.socket, folder: Path, options: HostOptions, visitor_command: Sequence[str]
) -> None:
    """If the server cannot start, the reason goes to the host's app over `link`."""

    async def run() -> None:
        await lock_folder(folder, "you are hosting a game already, in another terminal")
        game = HostedGame(folder, options)
        async with AsyncExitStack() as stack:
            if user := game.options.guest_user:
                await _open_local_socket(game, user, stack)
            else:
                await _open_ssh(game, visitor_command, stack)
            stack.push_async_callback(game.close)
            await until_stopped(game.serve(link, Visitor(Role.HOST, HOST)))

    start_the_log()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        asyncio.run(run())
    except (CannotStart, LinkError) as refusal:
        with suppress(OSError):
            link.sendall(encode(Farewell(str(refusal))))


async def _open_ssh(game: HostedGame, command: Sequence[str], stack: AsyncExitStack) -> None:
    listener, address = listen(game.options.listening, game.state.listening.port)
    ssh = ssh_server(game, command)
    game.state.listening = game.options.listening._replace(port=listener.getsockname()[1])
    await game.set_up()
    game.address, game.fingerprint = address, ssh.fingerprint
    await ssh.open(listener)
    stack.push_async_callback(ssh.close)


async def _open_local_socket(game: HostedGame, user: str, stack: AsyncExitStack) -> None:
    guest, links = local_socket.user_id(user), set[asyncio.Task[object]]()
    listeners = local_socket.listen_for(guest)
    for path in listeners:
        stack.callback(path.unlink, missing_ok=True)
    await game.set_up()
    game.local_invite = f"tictactoe-tui join {local_socket.user_name(os.geteuid())}"

    async def accept(listener: socket.socket) -> None:
        listener.setblocking(False)
        while True:
            connection, _ = await asyncio.get_running_loop().sock_accept(listener)
            with suppress(OSError):
                if local_socket.peer_id(connection) == guest and len(links) < limits.LINKS_A_GUEST:
                    link = asyncio.create_task(game.serve(connection, Visitor(Role.GUEST, GUEST)))
                    links.add(link)
                    link.add_done_callback(links.discard)
                    continue
                connection.send(encode(Farewell("that game is hosted for someone else")))
            connection.close()
            await asyncio.sleep(0.05)

    for listener in listeners.values():
        stack.callback(asyncio.create_task(accept(listener)).cancel)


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
