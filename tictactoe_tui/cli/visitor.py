"""The entry point of SSH visitors' apps. The server starts it once, and it forks for each."""

from __future__ import annotations

import gc
import locale
import os
import resource
import socket
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from tictactoe_tui.plain.visitor import play_plainly
from tictactoe_tui.records.reader import read_record
from tictactoe_tui.records.source import Unreadable
from tictactoe_tui.remote.link import Link, LinkError
from tictactoe_tui.server.ssh.forker import fork_on_request
from tictactoe_tui.storage.game_ids import game_id
from tictactoe_tui.storage.profile import Profile
from tictactoe_tui.text import printable
from tictactoe_tui.ui import launch
from tictactoe_tui.ui import navigation as go
from tictactoe_tui.ui.context import Context

# Nearly every visitor opens these screens. Imported before the fork, they are shared.
from tictactoe_tui.ui.online import forms, remote_play  # noqa: F401
from tictactoe_tui.ui.terminal.detect import Terminal, why_unplayable
from tictactoe_tui.ui.visitor_app import VisitorApp

#: These cap a visitor's saved games and their app's memory.
FOLDER_BYTES, MEMORY_BYTES = 1_000_000, 512 << 20
_NICENESS = 5


def main() -> int:
    gc.freeze()  # A collection in an app would otherwise copy every page that they all share.
    return _run_app(fork_on_request(socket.socket(fileno=int(sys.argv[1]))))


def _run_app(connection: socket.socket) -> int:
    folder = Path(os.environ["HOME"])
    _limit_resources()
    with suppress(locale.Error):
        locale.setlocale(locale.LC_CTYPE, "")  # The visitor may have asked for plain ASCII.
    log_descriptor = os.dup(2)
    os.dup2(1, 2)  # Textual draws on stderr.
    terminal, is_plain = Terminal.detect(sys.stderr), not os.isatty(0)
    can_draw = not why_unplayable()
    # A traceback holds paths and variables, so it goes to the server's log and not to the visitor.
    sys.stderr = os.fdopen(log_descriptor, "w", buffering=1, errors="replace")
    link = Link(lambda: connection, reconnects=False)
    try:
        if not (is_plain or can_draw):
            raise LinkError("This terminal cannot move its cursor. ssh -T plays line by line.")
        link.connect()
    except LinkError as error:
        print(printable(str(error)))
        return 2
    profile, status = Profile(folder, folder, FOLDER_BYTES), 0
    if is_plain:
        play_plainly(link, profile, terminal.charset == "ascii")
    else:
        context = Context(profile, terminal, link, engine_slots=folder.parent.parent / "engines")
        first = go.OpenNaming() if link.welcome.needs_name else context.home()
        status = launch.run(context, first, VisitorApp)
    if link.trouble and not link.is_closed:
        if not link.welcome.is_club:
            _print_the_records(profile)
        print(printable(link.trouble))
    return status


def _print_the_records(profile: Profile) -> None:
    """A guest's games and notes are on the host's machine, which they cannot reach again."""
    with suppress(Unreadable):
        for entry in reversed(profile.games.entries()):
            record = profile.studies.named(game_id(entry.path)).record
            text = str(replace(record or read_record(entry.path), members=None))
            print(*map(printable, text.split("\n")), sep="\n")
        for entry in profile.studies.summaries(profile.games.entries()):
            print(*map(printable, str(read_record(entry.path)).split("\n")), sep="\n")


def _limit_resources() -> None:
    os.nice(_NICENESS)
    for limit, most in ((resource.RLIMIT_DATA, MEMORY_BYTES), (resource.RLIMIT_CORE, 0)):
        with suppress(ValueError, OSError):
            resource.setrlimit(limit, (most, most))


if __name__ == "__main__":
    sys.exit(main())
