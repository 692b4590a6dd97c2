"""Starts the app in a real terminal."""

from __future__ import annotations

import os
import sys
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, cast

from tictactoe_tui.text import printable

from .context import Context
from .terminal.detect import Terminal

if TYPE_CHECKING:
    from textual.driver import Driver

    from .navigation import Open

_COLOUR_SYSTEMS = {"true": "truecolor", "256": "256", "16": "standard", "none": "standard"}


def prepare(terminal: Terminal) -> None:
    """Sets the environment that Textual reads on import, so call it before importing Textual."""
    os.environ["TEXTUAL_COLOR_SYSTEM"] = _COLOUR_SYSTEMS[terminal.colours]
    # Exported by some shells, these would freeze the size of the window.
    for name in ("COLUMNS", "LINES"):
        os.environ.pop(name, None)


def run(context: Context, first: Open) -> int:
    from .app import TicTacToeApp

    app = TicTacToeApp(context, first)
    if sys.platform == "win32":
        from .terminal.windows import ConsoleDriver

        driver = partial(ConsoleDriver, leave=app.action_leave)
    else:
        from .terminal.driver import TerminalDriver

        driver = partial(TerminalDriver, leave=app.action_leave, frame_diff=app.frame_diff)
    app.driver_class = cast("type[Driver]", driver)
    app.run()
    with suppress(OSError):
        for work in app.unsaved:
            print(f"This could not be saved ({work.save_error}). Its record:\n")
            print(*map(printable, str(work.record).split("\n")), sep="\n")
    return app.return_code or 0
