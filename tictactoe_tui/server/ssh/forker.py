"""The process that visitors' apps are forked from, so that they share what it has imported.

The owner orders an app by sending four descriptors. The last is the app's leash: a byte written to
it is a signal to send, and the byte that comes back is the exit status. Only this process deals in
process ids, since only it knows when one is no longer the app's.
"""

from __future__ import annotations

import json
import os
import selectors
import signal
import socket
import sys
from contextlib import suppress

assert sys.platform != "win32"


def fork_on_order(control: socket.socket) -> socket.socket:
    """Returns only in a new process, on its own pty and with its own environment: its link."""
    leashes: dict[int, socket.socket] = {}
    woken, waker = socket.socketpair()
    waker.setblocking(False)
    signal.set_wakeup_fd(waker.fileno())
    signal.signal(signal.SIGCHLD, lambda *_: None)
    watched = selectors.PollSelector()  # unlike epoll, it shares nothing with a forked process
    watched.register(control, selectors.EVENT_READ)
    watched.register(woken, selectors.EVENT_READ)
    while True:
        for key, _ in watched.select():
            if key.fileobj is woken:
                woken.recv(4096)
            elif key.fileobj is not control:
                if not _pass_signals_on(leashes[key.data], key.data):
                    watched.unregister(key.fileobj)
            else:
                order, descriptors, _, _ = socket.recv_fds(control, 1, 4)
                if not order:
                    sys.exit()  # the owner is gone, and with it every app's terminal
                pid = _fork() if len(descriptors) == 4 else None
                if pid == 0:
                    signal.set_wakeup_fd(-1)
                    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                    for others in (control, woken, waker, *leashes.values()):
                        others.close()
                    return _settle_in(*descriptors)
                if pid:
                    leashes[pid] = socket.socket(fileno=descriptors.pop())
                    watched.register(leashes[pid], selectors.EVENT_READ, pid)
                for descriptor in descriptors:
                    os.close(descriptor)
        while leashes and (ended := os.waitpid(-1, os.WNOHANG))[0]:
            with leashes.pop(ended[0]) as leash, suppress(OSError):
                with suppress(KeyError):
                    watched.unregister(leash)
                leash.send(bytes([os.waitstatus_to_exitcode(ended[1]) & 0xFF]))


def _fork() -> int | None:
    try:
        return os.fork()
    except OSError as error:
        print(f"tictactoe-tui: cannot start a visitor's app: {error}", file=sys.stderr)
        return None


def _pass_signals_on(leash: socket.socket, pid: int) -> bool:
    """Whether the owner still holds the leash."""
    with suppress(OSError):
        for number in (numbers := leash.recv(16)):
            os.kill(pid, number)
        return bool(numbers)
    return False


def _settle_in(environment: int, terminal: int, link: int, leash: int) -> socket.socket:
    import fcntl
    import termios

    os.setsid()
    with open(environment, "rb") as pipe:
        os.environ.update(json.load(pipe))
    os.dup2(terminal, 0)
    os.dup2(terminal, 1)
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)  # so that it hears of a resize or a hang-up
    os.close(terminal)
    os.close(leash)
    os.set_inheritable(link, False)
    return socket.socket(fileno=link)
