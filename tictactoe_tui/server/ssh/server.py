"""The SSH server. It offers the game and nothing else: no command, file, tunnel or agent."""

from __future__ import annotations

import asyncio
import os
import resource
import socket
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache, partial
from ipaddress import IPv6Address, IPv6Network
from pathlib import Path
from typing import Any

import asyncssh

from tictactoe_tui.text import cause

from .. import limits
from ..address import CannotStart
from ..game_server import Errand, GameServer, Login
from ..log import log
from .app_process import Launcher
from .session import Challenge, Interview, SshSession

#: The second is for a client that has no Ed25519.
_KINDS = {"host_key": "ssh-ed25519", "host_key_ecdsa": "ecdsa-sha2-nistp256"}
_SERVERS_FOLDERS = ("hosting", "club")


def host_keys(folder: Path) -> list[asyncssh.SSHKey]:
    """Raises `CannotStart` if one cannot be read or made."""
    return [_host_key(folder / name, kind) for name, kind in _KINDS.items()]


def _host_key(path: Path, kind: str) -> asyncssh.SSHKey:
    """A hosted game and a club may take turns at one port, so the later copies the other's key."""
    try:
        if not path.exists():
            others = (path.parent.with_name(name) / path.name for name in _SERVERS_FOLDERS)
            if other := next(filter(Path.exists, others), None):
                _write(path, other.read_bytes())
            else:
                _write(path, asyncssh.generate_private_key(kind).export_private_key())
        return asyncssh.read_private_key(path)
    except OSError as error:
        raise CannotStart(f"{path}: {cause(error)}") from error
    except asyncssh.KeyImportError as error:
        raise CannotStart(f"{path} is not a private key: delete it to get a new one") from error


def _write(path: Path, key: bytes) -> None:
    draft = path.with_suffix(".new")
    draft.unlink(missing_ok=True)
    with open(os.open(draft, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600), "wb") as file:
        file.write(key)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


#: The slow key exchanges are left out, since they would block every table's event loop.
_KEY_EXCHANGES = "-diffie-hellman-*,rsa*"


class SshServer:
    def __init__(self, game_server: GameServer, visitor_command: Sequence[str]) -> None:
        """Raises `CannotStart` if a host key cannot be read or made."""
        self.game_server, self._keys = game_server, host_keys(game_server.folder)
        self.fingerprint = self._keys[0].get_fingerprint()
        self.sessions: list[SshSession] = []
        self.launcher = Launcher(visitor_command)
        self._pending: list[_Connection] = []
        self._new_connections = limits.TokenBucket(limits.NEW_CONNECTIONS)
        self._bucket_of = lru_cache(1024)(
            lambda _: limits.TokenBucket(limits.NEW_CONNECTIONS_AN_ADDRESS)
        )
        self._acceptor: asyncssh.SSHAcceptor | None = None

    async def open(self, listener: socket.socket) -> None:
        raise_the_descriptor_limit()
        with suppress(OSError):  # Each session tries again.
            self.launcher.start_forker()
        self._acceptor = await asyncssh.listen(
            sock=listener,
            config=None,
            server_factory=lambda: _Connection(self),
            server_host_keys=self._keys,
            server_version="tictactoe_tui",  # The protocol reserves the hyphen.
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
        for pending in [*self._pending]:
            if not pending.has_ended:
                pending.drop()
        await asyncio.gather(*(session.finish() for session in self.sessions))
        self.launcher.close()
        # A client that is cut off before it hangs up may lose the closing message.
        if hang_ups := [asyncio.create_task(each.ssh.wait_closed()) for each in self._pending]:
            await asyncio.wait(hang_ups, timeout=limits.SECONDS_TO_EXIT)

    def on_connect(self, connection: _Connection) -> None:
        # The address's own bucket comes first, so that one address cannot use up everyone's.
        if self._bucket_of(connection.address).take() and self._new_connections.take():
            self.add_pending(connection)
        else:
            connection.drop()

    def add_pending(self, connection: _Connection) -> None:
        self._pending.append(connection)
        if len(self._pending) > limits.PENDING_CONNECTIONS:
            # Drop the oldest that has no valid code, from the address with most pending.
            per_address = Counter(pending.address for pending in self._pending)
            max(self._pending, key=lambda a: (not a.has_the_code, per_address[a.address])).drop()

    def remove_pending(self, connection: _Connection) -> None:
        if connection in self._pending:
            self._pending.remove(connection)


class _Connection(asyncssh.SSHServer):
    """Whatever is not overridden here, asyncssh refuses.

    A login gets in by one key or by one interview. That tells only whom to ask the game server
    for: a session is refused in words, which a failed login cannot be.
    """

    def __init__(self, server: SshServer) -> None:
        self._server = server
        self.address, self.has_the_code, self.has_ended = "", False, False
        self._interview: Interview | None = None
        self._is_interviewed = False
        self._code: str | None = None
        self._key: str | None = None
        self._tries = 0
        self._session: SshSession | None = None
        self._deadline: asyncio.TimerHandle | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.ssh, self.address = conn, _network_of((conn.get_extra_info("peername") or [""])[0])
        # asyncssh bounds neither what it is sent nor what it has yet to send.
        inner: Any = conn
        self._transport: asyncio.Transport = inner._transport
        receive, bucket = inner.data_received, limits.TokenBucket(limits.LINK_BYTES)

        def metered(data: bytes, *rest: object) -> None:
            is_stuck = self._transport.get_write_buffer_size() > 16 * limits.OUTPUT_BACKLOG
            if is_stuck or bucket.take(len(data)) < len(data):
                self.drop()
            else:
                receive(data, *rest)

        inner.data_received = metered
        self._server.on_connect(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._wait(None)
        if self._interview:
            self._interview.outcome.cancel()
        vars(self.ssh).pop("data_received", None)

    def drop(self) -> None:
        self._server.remove_pending(self)
        self.ssh.abort()

    async def begin_auth(self, username: str) -> bool:
        if self._code is not None:
            self.has_the_code = False
            self.drop()  # A connection gets only one try at a code.
            return True
        self._code, self.has_the_code = username, self._server.game_server.accepts(username)
        if not self.has_the_code:
            log.info("refused a visitor from %s: a wrong code", self.address)
            await asyncio.sleep(limits.WRONG_CODE_SECONDS)
            self.ssh.send_auth_banner(f"{self._server.game_server.wrong_code}\n")
        return True

    def public_key_auth_supported(self) -> bool:
        return True  # Otherwise OpenSSH would ask for a password after a wrong code.

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        # This may be a mere offer, so the first key that is taken is the only one that can be.
        # A key that is declined makes ssh go on to the next, and in the end to none.
        offered, server = key.get_fingerprint(), self._server.game_server
        if self._may_try(username) and not self._key and server.takes_key(username, offered):
            self._key = offered
        return self.has_the_code and username == self._code and offered == self._key

    def kbdint_auth_supported(self) -> bool:
        return self.has_the_code

    async def get_kbdint_challenge(
        self, username: str, lang: str, submethods: str
    ) -> Challenge | bool:
        """SSH has yet to say whether there is a terminal, so everyone with no key is asked here."""
        if self._interview or not self._may_try(username):
            return False
        login = Login(username, None, self.address)
        self._interview = Interview(partial(self._server.game_server.identify, login))
        return await self._next_question(self._interview, None)

    async def validate_kbdint_response(
        self, username: str, responses: Sequence[str]
    ) -> Challenge | bool:
        if not self._interview or self._interview.outcome.done() or len(responses) != 1:
            return False
        return await self._next_question(self._interview, responses[0])

    async def _next_question(self, interview: Interview, answer: str | None) -> Challenge | bool:
        question = await interview.next(answer)
        self._is_interviewed = not question
        return question or True

    def _may_try(self, username: str) -> bool:
        self._tries += 1
        if self._tries > limits.LOGIN_TRIES:
            self.drop()
        return self.has_the_code and username == self._code and self._tries <= limits.LOGIN_TRIES

    def auth_completed(self) -> None:
        if self._interview and not self._is_interviewed:
            self._interview.outcome.cancel()
        self._wait(limits.SECONDS_TO_ASK_FOR_THE_GAME)

    def session_requested(self) -> Any:
        if self._session or not self.has_the_code:
            return False
        server, outcome = self._server, self._interview and self._interview.outcome
        if outcome and self._is_interviewed:
            identify: Errand = lambda _: outcome  # noqa: E731
        else:
            login = Login(str(self._code), self._key, self.address)
            identify = partial(server.game_server.identify, login)
        self._session = SshSession(
            server.game_server,
            server.launcher,
            server.sessions,
            identify,
            self._transport,
            self._wait,
            self._ended,
        )
        return self._session

    def _wait(self, seconds: float | None) -> None:
        """Count as pending for `seconds`, and then be dropped. With None, be pending no longer."""
        self._server.remove_pending(self)
        if self._deadline:
            self._deadline.cancel()
        if seconds is not None and not self.ssh.is_closed():
            self._deadline = asyncio.get_running_loop().call_later(seconds, self.drop)
            self._server.add_pending(self)

    def _ended(self, refusal: str) -> None:
        """A client hangs up once it has read everything. One that does not is dropped in time."""
        if refusal:
            log.info("refused a visitor from %s: %s", self.address, refusal)
        self.has_ended = True
        self._wait(limits.SECONDS_TO_ASK_FOR_THE_GAME)


def _network_of(address: str) -> str:
    """One IPv6 machine can take any address of its network, so the limits go by that."""
    with suppress(ValueError):
        six = IPv6Address(address)
        return str(six.ipv4_mapped or IPv6Network((int(six), 64), strict=False))
    return address


#: This is the most that macOS allows.
_DESCRIPTORS = 10_240


def raise_the_descriptor_limit() -> None:
    """A visitor takes four descriptors, and macOS starts a process with only 256."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _DESCRIPTORS if hard == resource.RLIM_INFINITY else min(_DESCRIPTORS, hard)
    if 0 <= soft < wanted:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
