"""Starts the app in a real terminal."""

from __future__ import annotations

import importlib
import os
import sys
from contextlib import suppress
from functools import partial
from types import ModuleType
from typing import TYPE_CHECKING, cast

from tictactoe_tui.text import printable

from .context import Context
from .terminal.detect import Terminal

if TYPE_CHECKING:
    from textual.driver import Driver

    from .navigation import Open

_COLOUR_SYSTEMS = {"true": "truecolor", "256": "256", "16": "standard", "none": "standard"}
#: What the rest of Textual takes from its command palette.
_PALETTE_NAMES = (
    *("CommandListItem", "CommandPalette", "DiscoveryHit", "Hit", "Hits"),
    *("Provider", "SimpleProvider"),
)


def prepare(terminal: Terminal) -> None:
    """Sets the environment that Textual reads on import, so call it before importing Textual."""
    os.environ["TEXTUAL_COLOR_SYSTEM"] = _COLOUR_SYSTEMS[terminal.colours]
    # Exported by some shells, these would freeze the size of the window.
    for name in ("COLUMNS", "LINES"):
        os.environ.pop(name, None)


def skip_unused_imports() -> None:
    """Keep out two modules that Textual would import, and that take a tenth of the start."""
    # The command palette is off, yet it would bring in half of Textual's widgets.
    palette = ModuleType("textual.command")
    vars(palette).update(dict.fromkeys(_PALETTE_NAMES, object))
    sys.modules.setdefault(palette.__name__, palette)
    # asyncio does without TLS if it cannot import it, and we use none.
    if "ssl" not in sys.modules:
        sys.modules["ssl"] = None  # type: ignore[assignment]
        importlib.import_module("asyncio")
        del sys.modules["ssl"]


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
        if app.left_a_game and not app.unsaved:
            print("Your game is saved. Choose Resume next time, or run: tictactoe-tui resume")
        if notice := context.profile.progress.set_aside:
            print(printable(notice))
    return app.return_code or 0
