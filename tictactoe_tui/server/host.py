"""The owner of a hosted game, as `tables.hosting` starts it. It ends with its host's link."""

from __future__ import annotations

import asyncio
import json
import signal
import socket
import sys
from contextlib import AsyncExitStack, suppress
from pathlib import Path

from tictactoe_tui.remote import local_socket
from tictactoe_tui.remote.hosting import HostOptions, Listening
from tictactoe_tui.remote.link import LinkError
from tictactoe_tui.remote.protocol import Farewell, Invitation, Role, TermsText, encode

from .address import CannotStart, listen
from .client import Visitor
from .hosted_game import GUEST, HOST, HostedGame
from .running import require_ssh, until_stopped

#: Connections from the guest's account at once. More are closed.
_MOST_NEIGHBOURS = 4


async def _host(link: socket.socket, data_folder: Path, options: HostOptions) -> None:
    game = HostedGame(data_folder)
    await game.take_over("you are hosting a game already, in another terminal")
    state, carries_on = game.state, game.carries_on(options)
    if carries_on and not options.guest_user and options.listening.port is None:
        options = options._replace(guest_user=state.get("for"))
    async with AsyncExitStack() as stack:
        if options.guest_user:
            await _open_to_a_neighbour(game, options, stack)
        else:
            await _open_to_ssh(game, options, carries_on, stack)
        stack.push_async_callback(game.close)
        await until_stopped(game.serve(link, Visitor(Role.HOST, HOST)))


async def _open_to_ssh(
    game: HostedGame, options: HostOptions, carries_on: bool, stack: AsyncExitStack
) -> None:
    require_ssh()
    from .ssh.server import SshServer

    port, bind, advertise = options.listening
    last_port = game.state.get("port") if isinstance(game.state.get("port"), int) else None
    if carries_on:
        port = last_port if port is None else port
        bind, advertise = bind or game.state.get("bind"), advertise or game.state.get("advertise")
    listener, address = listen(Listening(port, bind, advertise), last_port)
    door = SshServer(game, game.folder / "host_key")
    game.state |= {"port": listener.getsockname()[1], "bind": bind, "advertise": advertise}
    await game.set_up(options)
    invites = (address.invite(game.state[name]) for name in ("code", "watch"))
    game.invitation = Invitation(*invites, fingerprint=door.fingerprint)  # type: ignore[misc, arg-type]
    await door.open(listener)
    stack.push_async_callback(door.close)


async def _open_to_a_neighbour(
    game: HostedGame, options: HostOptions, stack: AsyncExitStack
) -> None:
    guest, visits = local_socket.user_id(str(options.guest_user)), set[asyncio.Task[None]]()
    listener, path = local_socket.listen_for(guest)
    stack.callback(path.unlink, missing_ok=True)
    await game.set_up(options)
    game.invitation = Invitation(
        f"tictactoe-tui join {local_socket.user_name(local_socket.own_id())}"
    )

    async def accept() -> None:
        listener.setblocking(False)
        while True:
            connection, _ = await asyncio.get_running_loop().sock_accept(listener)
            with suppress(OSError):
                if local_socket.peer_id(connection) == guest and len(visits) < _MOST_NEIGHBOURS:
                    visit = asyncio.create_task(game.serve(connection, Visitor(Role.GUEST, GUEST)))
                    visits.add(visit)
                    visit.add_done_callback(visits.discard)
                    continue
                connection.send(encode(Farewell("that game is hosted for someone else")))
            connection.close()
            await asyncio.sleep(0.05)

    stack.callback(asyncio.create_task(accept()).cancel)


def main() -> None:
    descriptor, data_folder, (terms, listening, guest_user) = (
        *sys.argv[1:3],
        json.loads(sys.argv[3]),
    )
    options = HostOptions(
        TermsText(*terms).parse() if terms else None, Listening(*listening), guest_user
    )
    link = socket.socket(fileno=int(descriptor))
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        asyncio.run(_host(link, Path(data_folder), options))
    except (CannotStart, LinkError) as refusal:
        with suppress(OSError):
            link.sendall(encode(Farewell(str(refusal))))


if __name__ == "__main__":
    main()
