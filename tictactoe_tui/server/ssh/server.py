"""The SSH door. It opens on the game and on nothing else: no command, file, tunnel or agent."""

from __future__ import annotations

import asyncio
import os
import socket
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

import asyncssh

from tictactoe_tui.text import cause

from .. import limits
from ..address import CannotStart
from ..game_server import GameServer
from .app_process import Launcher
from .session import SshSession

_WRONG_CODE = "That code is wrong, or the game is no longer hosted. Ask for the invite again.\n"
#: Only the quick ones, since the work is done where every table waits for it.
_KEY_EXCHANGES = "-diffie-hellman-*,rsa*"


class SshServer:
    def __init__(self, venue: GameServer, visitor_command: Sequence[str]) -> None:
        """Raises `CannotStart`."""
        self.venue, self._key = venue, _host_key(venue.folder / "host_key")
        self.fingerprint = self._key.get_fingerprint()
        self.visits: list[SshSession] = []
        self.launcher = Launcher(visitor_command)
        self._arrivals: list[_Connection] = []
        self._new_connections = limits.Allowance(limits.NEW_CONNECTIONS)
        self._allowance_of = lru_cache(1024)(
            lambda _: limits.Allowance(limits.NEW_CONNECTIONS_AN_ADDRESS)
        )
        self._acceptor: asyncssh.SSHAcceptor | None = None

    async def open(self, listener: socket.socket) -> None:
        with suppress(OSError):  # each visit tries again
            self.launcher.warm_up()
        self._acceptor = await asyncssh.listen(
            sock=listener,
            config=None,
            server_factory=lambda: _Connection(self),
            server_host_keys=[self._key],
            server_version="tictactoe-tui",
            kex_algs=_KEY_EXCHANGES,
            compression_algs=["none"],
            gss_host=None,
            host_based_auth=False,
            password_auth=False,
            agent_forwarding=False,
            x11_forwarding=False,
            line_editor=False,
            encoding=None,
            login_timeout=limits.LOGIN_SECONDS,
            keepalive_interval=limits.KEEPALIVE_SECONDS,
            keepalive_count_max=limits.KEEPALIVES_MISSED,
            window=2 * limits.INPUT_BACKLOG,
        )

    async def close(self) -> None:
        if self._acceptor:
            self._acceptor.close()
        for arrival in [*self._arrivals]:
            arrival.drop()
        await asyncio.gather(*(visit.finish() for visit in self.visits))
        self.launcher.close()
        await asyncio.sleep(0.1)  # for the last bytes to leave

    def arrive(self, connection: _Connection) -> None:
        # Its own allowance comes first, so that one address cannot use up everyone's.
        if self._allowance_of(connection.address).take() and self._new_connections.take():
            self.waits(connection)
        else:
            connection.drop()

    def waits(self, connection: _Connection) -> None:
        self._arrivals.append(connection)
        if len(self._arrivals) > limits.ARRIVALS:
            # The oldest with no right code, from whichever address has most waiting.
            crowds = Counter(arrival.address for arrival in self._arrivals)
            max(self._arrivals, key=lambda a: (not a.has_the_code, crowds[a.address])).drop()

    def no_longer_waits(self, connection: _Connection) -> None:
        if connection in self._arrivals:
            self._arrivals.remove(connection)


class _Connection(asyncssh.SSHServer):
    """Whatever is not overridden here, asyncssh refuses."""

    def __init__(self, door: SshServer) -> None:
        self._door = door
        self.address, self.has_the_code = "", False
        self._code: str | None = None
        self._key: str | None = None
        self._tries = 0
        self._visit: SshSession | None = None
        self._deadline: asyncio.TimerHandle | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._ssh, self.address = conn, (conn.get_extra_info("peername") or [""])[0]
        # asyncssh bounds neither what it is sent nor what it has yet to send.
        inner: Any = conn
        self._transport: asyncio.Transport = inner._transport
        receive, allowance = inner.data_received, limits.Allowance(limits.LINK_BYTES)

        def metered(data: bytes, *rest: object) -> None:
            is_stuck = self._transport.get_write_buffer_size() > 16 * limits.OUTPUT_BACKLOG
            if is_stuck or allowance.take(len(data)) < len(data):
                self.drop()
            else:
                receive(data, *rest)

        inner.data_received = metered
        self._door.arrive(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._door.no_longer_waits(self)
        if self._deadline:
            self._deadline.cancel()
        vars(self._ssh).pop("data_received", None)

    def drop(self) -> None:
        self._door.no_longer_waits(self)
        self._ssh.abort()

    async def begin_auth(self, username: str) -> bool:
        if self._code is not None:
            self.has_the_code = False
            self.drop()  # a second try at a code
            return True
        self._code, self.has_the_code = username, self._door.venue.knows(username)
        if not self.has_the_code:
            await asyncio.sleep(limits.WRONG_CODE_SECONDS)
            self._ssh.send_auth_banner(_WRONG_CODE)
        return True

    def public_key_auth_supported(self) -> bool:
        return True  # even after a wrong code, or OpenSSH would ask for a password

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        # This may be a mere offer. Only if the login then completes was it signed.
        self._key = key.get_fingerprint()
        return self._may_try(username)

    def kbdint_auth_supported(self) -> bool:
        return self.has_the_code

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """Someone with no key enters with no question asked, and with no key's identity."""
        self._key = None
        return self._may_try(username)

    def _may_try(self, username: str) -> bool:
        self._tries += 1
        if self._tries > limits.LOGIN_TRIES:
            self.drop()
        return self.has_the_code and username == self._code and self._tries <= limits.LOGIN_TRIES

    def auth_completed(self) -> None:
        loop = asyncio.get_running_loop()
        self._deadline = loop.call_later(limits.SECONDS_TO_ASK_FOR_THE_GAME, self.drop)

    def session_requested(self) -> Any:
        if self._visit or not self.has_the_code:
            return False
        door, code, key = self._door, str(self._code), self._key
        self._visit = SshSession(
            door.venue, door.launcher, door.visits, code, key, self._transport, self._visit_began
        )
        return self._visit

    def _visit_began(self, ended: asyncio.Task[None]) -> None:
        self._door.no_longer_waits(self)
        if self._deadline:
            self._deadline.cancel()
        ended.add_done_callback(lambda _: self._linger())

    def _linger(self) -> None:
        """A client hangs up once it has read everything. One that does not is hung up on."""
        if not self._ssh.is_closed():
            self._door.waits(self)
            self.auth_completed()


def _host_key(path: Path) -> asyncssh.SSHKey:
    """It is kept between runs, so that a friend's ssh goes on trusting it."""
    try:
        if not path.exists():
            draft = path.with_suffix(".new")
            draft.unlink(missing_ok=True)
            with open(os.open(draft, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600), "wb") as file:
                file.write(asyncssh.generate_private_key("ssh-ed25519").export_private_key())
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        return asyncssh.read_private_key(path)
    except OSError as error:
        raise CannotStart(f"{path}: {cause(error)}") from error
    except asyncssh.KeyImportError as error:
        raise CannotStart(f"{path} is not a private key: delete it to get a new one") from error
