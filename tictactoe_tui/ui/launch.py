"""Starts the app in a real terminal."""

import os
import sys
from contextlib import suppress
from functools import partial
from typing import cast

from textual import constants
from textual.driver import Driver

from tictactoe_tui.text import printable

from .app import TicTacToeApp
from .context import Context
from .navigation import Open

if sys.platform == "win32":
    from .terminal.windows import ConsoleDriver as TerminalDriver
else:
    from .terminal.driver import TerminalDriver

_COLOUR_SYSTEMS = {"true": "truecolor", "256": "256", "16": "standard", "none": "standard"}


def run(context: Context, first: Open, kind: type[TicTacToeApp] = TicTacToeApp) -> int:
    # Textual would guess the colours for itself, and not always as we do.
    constants.COLOR_SYSTEM = _COLOUR_SYSTEMS[context.terminal.colours]  # type: ignore[misc]
    # Exported by some shells, these would freeze the size of the window.
    for name in ("COLUMNS", "LINES"):
        os.environ.pop(name, None)
    app = kind(context, first)
    driver = partial(TerminalDriver, leave=app.action_leave, frame_diff=app.frame_diff)
    app.driver_class = cast("type[Driver]", driver)
    app.run()
    with suppress(OSError):
        for work in app.unsaved:
            print(f"This could not be saved ({work.save_error}). Its record:\n")
            print(*map(printable, str(work.record).split("\n")), sep="\n")
        if app.left_a_game and not app.unsaved:
            print("Your game is saved. Choose Resume next time, or run: tictactoe-tui resume")
        if notice := context.profile.progress.set_aside:
            print(printable(notice))
    return app.return_code or 0
