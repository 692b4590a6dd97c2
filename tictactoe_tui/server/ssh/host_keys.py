"""The server's host keys. They are kept, so that a friend's ssh goes on trusting them."""

from __future__ import annotations

import os
from pathlib import Path

import asyncssh

from tictactoe_tui.text import cause

from ..address import CannotStart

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
