"""Starts the server of a hosted game, or joins the one that another user of this machine runs."""

from __future__ import annotations

import json
import socket
import subprocess
from collections.abc import Sequence
from enum import Enum
from pathlib import Path
from threading import Thread
from typing import NamedTuple

from tictactoe_tui.match import Terms
from tictactoe_tui.storage.profile import Profile
from tictactoe_tui.storage.saved_games import SavedGames
from tictactoe_tui.text import cause

from .address import Listening
from .link import Link, LinkError
from .local_socket import connect_to
from .protocol import TableView
from .table import RemoteTable

_LOG_BYTES = 1 << 20


class Start(str, Enum):
    """Which game the server is asked to host."""

    NEW = "new game"
    CARRY_ON = "carry on"
    #: `host VARIANT` carries on with a game on the same terms that a crash or a hang-up cut short.
    #: Only the server can tell, because the previous one may still be saving its state.
    NEW_UNLESS_INTERRUPTED = "new unless interrupted"


class HostOptions(NamedTuple):
    start: Start
    #: A game that carries on keeps its own terms.
    terms: Terms = Terms("super")
    listening: Listening = Listening()
    #: If this names a user of this machine, the game is hosted on a local socket and not a port.
    guest_user: str | None = None

    def to_json(self) -> str:
        return json.dumps([self.start, self.terms.stored(), self.listening, self.guest_user])

    @staticmethod
    def from_json(text: str) -> HostOptions:
        start, terms, listening, user = json.loads(text)
        return HostOptions(Start(start), Terms.from_stored(terms), Listening(*listening), user)


def hosting_folder(profile: Profile) -> Path:
    return profile.data_folder / "hosting"


def host(profile: Profile, options: HostOptions, command: Sequence[str]) -> RemoteTable:
    """Start the server with `command`, and block until it is up. Raises `LinkError`."""

    def dial() -> socket.socket:
        nonlocal options
        # The link dials again if the server dies, and the new server must not start another game.
        wanted, options = options, options._replace(start=Start.CARRY_ON)
        return _start_server(command, hosting_folder(profile).absolute(), wanted)

    return _connect(Link(dial, profile.settings.own_name), None)


def join(profile: Profile, user: str) -> RemoteTable:
    """Take the seat that `user` is hosting on this machine. Raises `LinkError`."""
    return _connect(Link(lambda: connect_to(user), profile.settings.own_name), profile.games)


def _connect(link: Link, copies: SavedGames | None) -> RemoteTable:
    link.connect()
    if not (view := link.latest(TableView)):
        raise LinkError("there is no game at the other end")
    return RemoteTable(link, view, copies)


def _start_server(command: Sequence[str], folder: Path, options: HostOptions) -> socket.socket:
    """The server is a process of its own, so that it runs on while the host's app is suspended."""
    assert command, "the app was started with no command to host with"
    ours, theirs = socket.socketpair()
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
        # The log is appended to, since a restart must not wipe the reason for it.
        with theirs, open(folder / "log", "ab") as log:
            if log.tell() > _LOG_BYTES:
                log.truncate(0)
            process = subprocess.Popen(
                [*command, str(theirs.fileno()), str(folder), options.to_json()],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                pass_fds=[theirs.fileno()],
                cwd=Path(__file__).parents[2],
                start_new_session=True,
            )
    except OSError as error:
        ours.close()
        raise LinkError(f"cannot host: {cause(error)}") from error
    Thread(target=process.wait, daemon=True).start()
    return ours
