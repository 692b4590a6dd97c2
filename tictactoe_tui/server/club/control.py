"""Carries an operator's command to the running club, or runs it on the club's files.

The socket is in the club's folder, which only its owner can enter. No visitor's link leads to it.
"""

from __future__ import annotations

import asyncio
import json
import os
import socket
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from tictactoe_tui.match import Refused
from tictactoe_tui.remote.address import DEFAULT_PORT
from tictactoe_tui.text import cause

from ..address import Address, CannotStart, own_address
from ..lifecycle import try_to_lock_folder
from .club import Club
from .commands import Commands
from .folder import back_up, has_a_club, restore

_SOCKET = "control"
_SECONDS_TO_ANSWER = 30


@contextmanager
def _inside(folder: Path) -> Iterator[None]:
    """A socket's path may have only some 100 bytes, so it is named from within its folder."""
    before = os.open(".", os.O_RDONLY) if os.access(".", os.R_OK) else os.open("/", os.O_RDONLY)
    try:
        os.chdir(folder)
        yield
    finally:
        os.fchdir(before)
        os.close(before)


async def listen_for_commands(club: Club) -> asyncio.AbstractServer:
    """The caller holds the folder's lock. Raises `CannotStart`."""

    async def answer(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer), suppress(OSError, ValueError):
            name, *arguments = json.loads(await reader.readline())
            try:
                reply = {"answer": await Commands(club, is_running=True).run(name, arguments)}
            except Refused as refusal:
                reply = {"refusal": str(refusal)}
            writer.write(json.dumps(reply).encode())
            await writer.drain()

    listener = socket.socket(socket.AF_UNIX)
    try:
        with _inside(club.folder):
            Path(_SOCKET).unlink(missing_ok=True)
            listener.bind(_SOCKET)
            os.chmod(_SOCKET, 0o600)
    except OSError as error:
        listener.close()
        raise CannotStart(f"cannot use {club.folder}: {cause(error)}") from error
    return await asyncio.start_unix_server(answer, sock=listener)


def run_command(folder: Path, name: str, *arguments: object) -> Any:
    """Raises `Refused` or `CannotStart`."""
    if name == "restore":
        if not try_to_lock_folder(folder):
            raise Refused("the club is running: stop it first")
        return restore(folder, Path(str(arguments[0])))
    if not has_a_club(folder):
        raise Refused(f"there is no club in {folder}: start one with serve")
    if name == "backup":
        return back_up(folder, Path(str(arguments[0])))
    deadline = time.monotonic() + _SECONDS_TO_ANSWER
    # A club that is starting or stopping has the lock and no socket, and so has another command.
    while time.monotonic() < deadline:
        if try_to_lock_folder(folder):
            return asyncio.run(_run_on_the_files(folder, name, [*arguments]))
        with socket.socket(socket.AF_UNIX) as connection:
            with _inside(folder):
                is_listening = connection.connect_ex(_SOCKET) == 0
            if is_listening:
                return _ask(connection, [name, *arguments])
        time.sleep(0.05)
    raise Refused("the club does not answer: look at its log")


def _ask(connection: socket.socket, request: list[object]) -> Any:
    try:
        connection.settimeout(_SECONDS_TO_ANSWER)
        connection.sendall(f"{json.dumps(request)}\n".encode())
        with connection.makefile("rb") as stream:
            reply = json.load(stream)
    except (OSError, ValueError) as error:
        raise Refused("the club did not answer: club status shows how things stand") from error
    if "refusal" in reply:
        raise Refused(reply["refusal"])
    return reply["answer"]


async def _run_on_the_files(folder: Path, name: str, arguments: list[Any]) -> Any:
    club = Club(folder, is_open=False)
    with closing(club.state.database) as database:
        club.door.is_open = bool(database.setting("is_open"))
        port = database.setting("invite_port") or database.setting("port") or DEFAULT_PORT
        await club.set_up(Address(database.setting("invite_host") or own_address(), port))
        return await Commands(club, is_running=False).run(name, arguments)
