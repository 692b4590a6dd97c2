"""The entry point of SSH visitors' apps. The server starts it once, and it forks for each."""

from __future__ import annotations

import gc
import importlib
import locale
import os
import socket
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from tictactoe_tui.records.reader import read_record
from tictactoe_tui.records.source import Unreadable
from tictactoe_tui.remote.link import Link, LinkError
from tictactoe_tui.storage.game_ids import game_id
from tictactoe_tui.storage.profile import Profile
from tictactoe_tui.text import printable
from tictactoe_tui.ui import launch
from tictactoe_tui.ui.context import Context
from tictactoe_tui.ui.terminal.detect import Terminal, why_unplayable

#: These cap a visitor's saved games and their app's memory.
FOLDER_BYTES, MEMORY_BYTES = 1_000_000, 512 << 20
_NICENESS = 5
#: Nearly every visitor needs these. Imported before the fork, they cost no time or memory.
_PRELOADED = (
    "app",
    "terminal.driver",
    "online.naming",
    "online.club_news",
    "online.challenge",
    "online.remote_play",
    "board.super",
    "board.quantum",
    "board.classic",
)


def main() -> int:
    gc.disable()
    if sys.platform != "win32":
        from tictactoe_tui.server.ssh.forker import fork_on_request

        launch.skip_unused_imports()
        for name in _PRELOADED:
            importlib.import_module(f"tictactoe_tui.ui.{name}")
        gc.freeze()  # A collection would write to every shared page.
        return _run_app(fork_on_request(socket.socket(fileno=int(sys.argv[1]))))
    return 2


def _run_app(connection: socket.socket) -> int:
    folder = Path(os.environ["HOME"])
    _limit_resources()
    gc.enable()  # With the imports frozen it is quick, and it frees the garbage of the start.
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
        from tictactoe_tui.plain.visitor import play_plainly

        play_plainly(link, profile, terminal.charset == "ascii")
    else:
        launch.prepare(terminal)
        # Textual read its environment before the fork, when this terminal was not yet known.
        importlib.reload(sys.modules["textual.constants"])
        from tictactoe_tui.ui import navigation as go

        context = Context(profile, terminal, link, engine_slots=folder.parent.parent / "engines")
        status = launch.run(context, go.OpenNaming() if link.welcome.needs_name else context.home())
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
    if sys.platform != "win32":
        import resource

        os.nice(_NICENESS)
        for limit, most in ((resource.RLIMIT_DATA, MEMORY_BYTES), (resource.RLIMIT_CORE, 0)):
            with suppress(ValueError, OSError):
                resource.setrlimit(limit, (most, most))


if __name__ == "__main__":
    sys.exit(main())
