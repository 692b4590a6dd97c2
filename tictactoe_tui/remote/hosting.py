"""Starts the owner of a hosted game, and finds the one that another user of this machine runs."""

from __future__ import annotations

import json
import os
import socket
import subprocess
import sys
from pathlib import Path
from threading import Thread
from typing import NamedTuple

from tictactoe_tui.match import Terms
from tictactoe_tui.records.record import Record
from tictactoe_tui.records.source import Unreadable
from tictactoe_tui.storage import json_file
from tictactoe_tui.storage.profile import Profile
from tictactoe_tui.text import cause

from .link import Link, LinkError
from .protocol import TableView, TermsText
from .table import RemoteTable

DEFAULT_PORT = 2333
_LOG_BYTES = 1 << 20


class Listening(NamedTuple):
    """Where to listen, and what to call it. None is the default, or as it was before a restart."""

    port: int | None = None
    bind: str | None = None
    advertise: str | None = None


class HostOptions(NamedTuple):
    #: None carries on with the game that was being hosted.
    terms: Terms | None
    listening: Listening = Listening()
    #: A user of this machine, in place of a port.
    guest_user: str | None = None


def hosting_folder(profile: Profile) -> Path:
    return profile.data_folder / "hosting"


def default_bind() -> str | None:
    return os.environ.get("TICTACTOE_TUI_BIND", "").strip() or None


def why_no_sharing() -> str | None:
    return "play between terminals needs Linux or macOS" if sys.platform == "win32" else None


def unfinished_hosted_game(profile: Profile) -> tuple[Record, json_file.Values] | None:
    """With how it was hosted."""
    try:
        state = json_file.load(hosting_folder(profile) / "state.json")
        record, _ = profile.games.open(profile.games.folder / str(state.get("game", "")))
    except Unreadable:
        return None
    match = record.match
    goes_on = match.mover or (match.result and match.series_goes_on)
    return (record, state) if goes_on and record.members else None


def host(profile: Profile, options: HostOptions) -> RemoteTable:
    """Blocks until the owner is up. Raises `LinkError`."""

    def dial() -> socket.socket:
        nonlocal options
        wanted, options = options, options._replace(terms=None)  # a restart carries on
        return _start_owner(profile, wanted)

    return _table_at(Link(dial, profile.settings.own_name), None)


def join(profile: Profile, user: str) -> RemoteTable:
    """Raises `LinkError`."""
    from .local_socket import call

    return _table_at(Link(lambda: call(user), profile.settings.own_name), profile)


def _table_at(link: Link, keeper: Profile | None) -> RemoteTable:
    if reason := why_no_sharing():
        raise LinkError(reason)
    link.connect()
    if not (view := link.latest(TableView)):
        raise LinkError("there is no game at the other end")
    return RemoteTable(link, view, keeper.games if keeper else None)


def _start_owner(profile: Profile, options: HostOptions) -> socket.socket:
    """It runs apart from the screen, which can be suspended, and ends when its link does."""
    folder = hosting_folder(profile).absolute()
    ours, theirs = socket.socketpair()
    request = options.terms and TermsText.of(options.terms), *options[1:]
    arguments = [str(theirs.fileno()), str(folder.parent), json.dumps(request)]
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
        # Appended to, since a restart must not wipe the reason for it.
        with theirs, open(folder / "log", "ab") as log:
            if log.tell() > _LOG_BYTES:
                log.truncate(0)
            process = subprocess.Popen(
                [sys.executable, "-m", "tictactoe_tui.server.host", *arguments],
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
