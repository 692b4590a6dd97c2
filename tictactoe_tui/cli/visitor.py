"""The app as an SSH visitor gets it. `server.child` starts this, on a pty of its own."""

from __future__ import annotations

import gc
import os
import socket
import sys
from contextlib import suppress
from pathlib import Path

from tictactoe_tui.storage.profile import Profile
from tictactoe_tui.tables.link import Link, LinkError
from tictactoe_tui.text import printable
from tictactoe_tui.ui import launch
from tictactoe_tui.ui.context import Context
from tictactoe_tui.ui.terminal.detect import Terminal, why_unplayable

#: What a visitor may keep, and what their app may take.
FOLDER_BYTES, MEMORY_BYTES = 1_000_000, 512 << 20
_NICENESS = 5


def main() -> int:
    gc.disable()
    link_descriptor, folder = int(sys.argv[1]), Path(sys.argv[2])
    _settle_in()
    log_descriptor = os.dup(2)
    os.dup2(1, 2)  # where Textual draws
    terminal, reason = Terminal.detect(sys.stderr), why_unplayable()
    # A traceback holds paths and variables, so it goes to the owner's log and not to the visitor.
    sys.stderr = os.fdopen(log_descriptor, "w", buffering=1, errors="replace")
    link = Link(lambda: socket.socket(fileno=link_descriptor), redials=False)
    try:
        if reason:
            raise LinkError(reason)
        launch.prepare(terminal)
        from tictactoe_tui.ui import navigation as go

        link.connect()
    except LinkError as error:
        print(printable(str(error)))
        return 2
    profile = Profile(folder, folder, FOLDER_BYTES)
    context = Context(profile, terminal, link, engine_slots=folder.parent.parent / "engines")
    status = launch.run(context, go.OpenNaming() if link.welcome.needs_name else context.home())
    if link.trouble and not link.is_closed:
        print(printable(link.trouble))
    if link.welcome.way_back:
        print(f"To come back as {link.welcome.name}: {link.welcome.way_back}")
    return status


def _settle_in() -> None:
    if sys.platform != "win32":
        import fcntl
        import resource
        import termios

        fcntl.ioctl(0, termios.TIOCSCTTY, 0)  # so that it hears of a resize or a hang-up
        os.nice(_NICENESS)
        for limit, most in ((resource.RLIMIT_DATA, MEMORY_BYTES), (resource.RLIMIT_CORE, 0)):
            with suppress(ValueError, OSError):
                resource.setrlimit(limit, (most, most))


if __name__ == "__main__":
    sys.exit(main())
