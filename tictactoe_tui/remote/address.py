"""Where a server listens, and how far the address in an invite reaches."""

from __future__ import annotations

import os
from ipaddress import ip_address
from typing import NamedTuple

_ADVICE = "For anyone further away, run this on a box that both can reach, or pass --advertise."


def limit_of(invite: str) -> str:
    """Returns a warning if the address is of no use from the internet, or else nothing."""
    host = invite.rpartition("@")[2]
    try:
        address = ip_address(host)
        is_own, is_private = address.is_loopback, not address.is_global
    except ValueError:
        is_own, is_private = host == "localhost", "." not in host or host.endswith(".local")
    where = "machine" if is_own else "network"
    return f"This address works on this {where} only. {_ADVICE}" if is_private else ""


DEFAULT_PORT, PORTS = 2333, range(1 << 16)


def parse_port(text: str) -> int:
    """Raises `ValueError`."""
    if text.isascii() and text.isdigit() and len(text) < 6 and int(text) in PORTS:
        return int(text)
    raise ValueError(f"expected a port from 0 to {PORTS[-1]}")


class Listening(NamedTuple):
    """Where to listen, and the address for the invite. None means the default, or the last used."""

    port: int | None = None
    bind: str | None = None
    advertise: str | None = None


def default_bind() -> str | None:
    return os.environ.get("TICTACTOE_TUI_BIND", "").strip() or None
