"""The process that visitors' apps are forked from, so that they share what it has imported.

The server requests an app by sending four descriptors. The last is the app's control socket: a byte
written to it is a signal to send. The first byte that comes back says that the descriptors have
arrived, and the second is the exit status. Only the forker uses process ids, since only it knows
when one is no longer the app's.

`multiprocessing`'s forkserver would give every app the server's whole environment, and block the
server's loop at each start.
"""

from __future__ import annotations

import fcntl
import json
import os
import selectors
import signal
import socket
import sys
import termios
from contextlib import suppress


def fork_on_request(requests: socket.socket) -> socket.socket:
    """Serve requests for ever. Only a forked app returns, with its link to the server."""
    controls: dict[int, socket.socket] = {}
    woken, waker = socket.socketpair()
    waker.setblocking(False)
    signal.set_wakeup_fd(waker.fileno())
    signal.signal(signal.SIGCHLD, lambda *_: None)
    watched = selectors.PollSelector()  # Unlike epoll, poll shares nothing across a fork.
    watched.register(requests, selectors.EVENT_READ)
    watched.register(woken, selectors.EVENT_READ)
    while True:
        for key, _ in watched.select():
            if key.fileobj is woken:
                woken.recv(4096)
            elif key.fileobj is not requests:
                if not _forward_signals(controls[key.data], key.data):
                    watched.unregister(key.fileobj)
            else:
                request, descriptors, _, _ = socket.recv_fds(requests, 1, 4)
                if not request:
                    sys.exit()  # The server is gone, and with it every app's terminal.
                for control_end in descriptors[3:]:
                    with suppress(OSError):
                        os.write(control_end, b"+")
                pid = _fork() if len(descriptors) == 4 else None
                if pid == 0:
                    signal.set_wakeup_fd(-1)
                    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                    for others in (requests, woken, waker, *controls.values()):
                        others.close()
                    return _set_up_app(*descriptors)
                if pid:
                    controls[pid] = socket.socket(fileno=descriptors.pop())
                    watched.register(controls[pid], selectors.EVENT_READ, pid)
                for descriptor in descriptors:
                    os.close(descriptor)
        while controls and (ended := os.waitpid(-1, os.WNOHANG))[0]:
            with controls.pop(ended[0]) as control, suppress(OSError):
                with suppress(KeyError):
                    watched.unregister(control)
                control.send(bytes([os.waitstatus_to_exitcode(ended[1]) & 0xFF]))


def _fork() -> int | None:
    try:
        return os.fork()
    except OSError as error:
        print(f"tictactoe-tui: cannot start a visitor's app: {error}", file=sys.stderr)
        return None


def _forward_signals(control: socket.socket, pid: int) -> bool:
    """Return whether the server's end of the control socket is still open."""
    with suppress(OSError):
        for number in (numbers := control.recv(16)):
            os.kill(pid, number)
        return bool(numbers)
    return False


def _set_up_app(environment: int, terminal: int, link: int, control: int) -> socket.socket:
    os.setsid()
    with open(environment, "rb") as pipe:
        os.environ.update(json.load(pipe))
    os.dup2(terminal, 0)
    os.dup2(terminal, 1)
    if os.isatty(0):
        fcntl.ioctl(0, termios.TIOCSCTTY, 0)  # The app then gets SIGWINCH and SIGHUP.
    os.close(terminal)
    os.close(control)
    os.set_inheritable(link, False)
    return socket.socket(fileno=link)
