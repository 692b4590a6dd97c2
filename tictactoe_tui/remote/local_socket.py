"""The socket between two users of one machine. Each end checks who the other is."""

from __future__ import annotations

import os
import socket
import stat
import struct
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from tictactoe_tui.text import cause, quoted

from .link import LinkError

if sys.platform != "win32":  # Plain play imports this module there too, and never calls it.
    import pwd

_FOLDER_MODE = 0o711
_SHARED = "/tmp"


def user_id(user: str) -> int:
    """Raises `LinkError` if there is no such user."""
    with suppress(KeyError, ValueError):
        return pwd.getpwnam(user).pw_uid
    raise LinkError(f"there is no user {quoted(user)} on this machine")


def user_name(uid: int) -> str:
    with suppress(KeyError):
        return pwd.getpwuid(uid).pw_name
    return str(uid)


def peer_id(connection: socket.socket) -> int:
    if sys.platform == "linux":
        credentials = connection.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12)
        return int(struct.unpack("iII", credentials)[1])
    # On macOS and the BSDs, LOCAL_PEERCRED gives a version and then the user id.
    return int(struct.unpack_from("II", connection.getsockopt(0, 1, 128))[1])


def listen_for(guest: int) -> dict[Path, socket.socket]:
    """Listen where the user with id `guest` looks, whatever their TMPDIR. Raises `LinkError`."""
    private, shared = _folders(os.geteuid())
    is_reachable = all(os.stat(parent).st_mode & stat.S_IXOTH for parent in private.parents)
    first = private if is_reachable or guest == os.geteuid() else shared
    listeners = {first / "table": _listen_in(first)}
    if first != shared:
        with suppress(LinkError):
            listeners[shared / "table"] = _listen_in(shared)
    return listeners


def _listen_in(folder: Path) -> socket.socket:
    path, listener = folder / "table", socket.socket(socket.AF_UNIX)
    try:
        folder.mkdir(_FOLDER_MODE, exist_ok=True)
        if not _is_private_to(folder, os.geteuid()):
            raise OSError("it is not yours alone")
        folder.chmod(_FOLDER_MODE)
        if _is_listening(path):
            raise OSError("you are hosting there already")
        path.unlink(missing_ok=True)
        listener.bind(str(path))
        path.chmod(0o666)  # The server checks the user id of whoever connects.
        listener.listen()
    except OSError as error:
        listener.close()
        raise LinkError(f"cannot use {folder}: {cause(error)}") from error
    return listener


def connect_to(user: str) -> socket.socket:
    """Connect to the game that `user` is hosting. Raises `LinkError`."""
    host = user_id(user)
    for folder in _folders(host):
        connection = socket.socket(socket.AF_UNIX)
        connection.settimeout(5)
        with suppress(OSError):
            if _is_private_to(folder, host):
                connection.connect(str(folder / "table"))
                if peer_id(connection) == host:
                    return connection
        connection.close()
    advice = f"they can start with: tictactoe-tui host --for {user_name(os.geteuid())}"
    raise LinkError(f"{user} is not hosting a game; {advice}")


def _is_listening(path: Path) -> bool:
    with socket.socket(socket.AF_UNIX) as probe:
        probe.settimeout(1)
        return probe.connect_ex(str(path)) == 0


def _folders(uid: int) -> tuple[Path, Path]:
    """A user's temporary folder may be closed or unknown to others, so /tmp serves too."""
    name = f"tictactoe-tui-{uid}"
    return Path(tempfile.gettempdir(), name), Path(_SHARED, name)


def _is_private_to(folder: Path, uid: int) -> bool:
    status = folder.lstat()
    return stat.S_ISDIR(status.st_mode) and status.st_uid == uid and not status.st_mode & 0o022
