"""Stops the app for the shell's job control, and brings it back."""

import os
import signal
import sys
from contextlib import suppress

assert sys.platform != "win32"

import termios  # noqa: E402

_TERMINAL = 0


def can_be_resumed() -> bool:
    """Says whether a shell has given us a job's own group, as `ssh -t` and `sh -c` do not."""
    if signal.getsignal(signal.SIGTSTP) is signal.SIG_IGN:
        return False
    try:
        return os.tcgetpgrp(_TERMINAL) == os.getpgrp() != os.getsid(0)
    except OSError:
        return False


def stop() -> None:
    """Stop the whole group, since the shell waits for a wrapper too. Returns in the foreground."""
    # With no handlers, the kernel skips the stop if the shell has gone, and `kill %1` works.
    numbers = (signal.SIGTSTP, signal.SIGCONT, signal.SIGTERM, signal.SIGHUP)
    handlers = {number: signal.signal(number, signal.SIG_DFL) for number in numbers}
    try:
        os.killpg(os.getpgrp(), signal.SIGTSTP)
        wait_for_the_foreground()
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)


def wait_for_the_foreground() -> None:
    # After `bg` or `&`, the kernel stops the group at this call until `fg`.
    with suppress(termios.error):
        termios.tcdrain(_TERMINAL)


def is_cooked() -> bool:
    """Says whether the terminal reads by lines, as a shell leaves it."""
    try:
        return bool(termios.tcgetattr(_TERMINAL)[3] & termios.ICANON)
    except termios.error:
        return False
