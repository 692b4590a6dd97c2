"""The socket to listen on, and the address to put in an invite. No other host is ever asked."""

from __future__ import annotations

import errno
import fcntl
import os
import re
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tictactoe_tui.remote.address import DEFAULT_PORT, PORTS, Listening
from tictactoe_tui.text import quoted

_EVERYWHERE = (None, "", "0.0.0.0", "::")
_ADVERTISED = re.compile(
    r"(?P<name>\w[\w.-]{0,252}|\[[0-9a-f:.]+\])(?::(?P<port>[0-9]{1,5}))?|(?P<six>[0-9a-f:.]+)",
    re.IGNORECASE | re.ASCII,
)
_GET_ADDRESS = 0x8915  # SIOCGIFADDR


class CannotStart(Exception):
    """The message is one line that says why."""


class Address(NamedTuple):
    host: str
    port: int

    def invite(self, code: str) -> str:
        return f"ssh -p {self.port} {code}@{self.host}"


def listen(listening: Listening, last_port: int | None) -> tuple[socket.socket, Address]:
    """Port 0 means `last_port` if that is free, or else any. Raises `CannotStart`."""
    port, bind, advertise = listening
    advertised = _ADVERTISED.fullmatch(advertise or "")
    if advertise and not (advertised and int(advertised["port"] or 1) in PORTS[1:]):
        raise CannotStart(f"--advertise takes HOST or HOST:PORT, not {quoted(advertise)}")
    listener = None
    if port == 0 and last_port:
        with suppress(CannotStart):
            listener = _bound(bind, last_port)
    listener = listener or _bound(bind, DEFAULT_PORT if port is None else port)
    port = listener.getsockname()[1]
    if advertised:
        host = (advertised["name"] or advertised["six"]).strip("[]")
        return listener, Address(host, int(advertised["port"] or port))
    return listener, Address(own_address() if bind in _EVERYWHERE else str(bind), port)


def _bound(bind: str | None, port: int) -> socket.socket:
    try:
        if bind in (None, "", "::") and socket.has_dualstack_ipv6():
            return socket.create_server(("", port), family=socket.AF_INET6, dualstack_ipv6=True)
        family = socket.AF_INET6 if ":" in (bind or "") else socket.AF_INET
        return socket.create_server((bind or "", port), family=family)
    except (OSError, UnicodeError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            why = f"port {port} is in use: choose another, or 0 for any free one"
            raise CannotStart(why) from error
        # Python's own message would repeat the address.
        number = getattr(error, "errno", None) or 0
        why = os.strerror(number).lower() if number > 0 else "not an address of this machine"
        raise CannotStart(
            f"cannot listen on {quoted(bind or 'any address')}, port {port}: {why}"
        ) from error


def own_address() -> str:
    """Prefer the address that this user logged in to, then the default route's, then the name."""
    login_address = os.environ.get("SSH_CONNECTION", "").split()[2:3]
    if login_address and re.fullmatch("[0-9a-f:.]+", login_address[0]):
        return login_address[0]
    if sys.platform == "linux":
        with suppress(OSError, ValueError), socket.socket(type=socket.SOCK_DGRAM) as probe:
            for route in Path("/proc/net/route").read_text().splitlines()[1:]:
                interface, destination, *_ = route.split()
                if destination == "00000000":
                    answer = fcntl.ioctl(probe, _GET_ADDRESS, interface.encode().ljust(256, b"\0"))
                    return socket.inet_ntoa(answer[20:24])
    if sys.platform == "darwin":
        with suppress(OSError, subprocess.SubprocessError):
            route = _output_of("/sbin/route", "-n", "get", "default")
            if interface := re.search(r"interface: (\w+)", route):
                return _output_of("/usr/sbin/ipconfig", "getifaddr", interface[1])
    return socket.gethostname()


def _output_of(*command: str) -> str:
    return subprocess.check_output(command, text=True, timeout=2).strip()
