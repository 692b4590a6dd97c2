"""The `tictactoe-tui` command. Each command imports only what it needs."""

import gc
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence

from tictactoe_tui.match import Refused

from .arguments import complain, parse


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="replace")
    try:
        options = parse(arguments)
        # Imports make no garbage, so the collector looks at what they build neither now nor later.
        gc.disable()
        try:
            command = _command(options)
        finally:
            gc.freeze()
            gc.enable()
        status = command(options) or 0
        if sys.stdout:
            sys.stdout.flush()
    except Refused as refusal:
        complain(str(refusal))
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain again on exit.
        _drop_output()
        return 141
    except OSError as error:
        complain(str(error))
        _drop_output()
        return 1
    return status


def _command(options: Namespace) -> Callable[[Namespace], int | None]:
    name = options.command
    if name in ("host", "join", "serve", "club") and sys.platform == "win32":
        raise Refused("play between terminals needs Linux or macOS")
    is_a_list = name == "puzzle" and (options.list or options.json)
    if options.plain and not is_a_list:
        from .plain import play_plainly

        return play_plainly
    if is_a_list or name in ("show", "games", "stats"):
        from .printing import COMMANDS

        return COMMANDS[name]
    if name in ("analyze", "review"):
        from .analysis import analyze, review

        return analyze if name == "analyze" else review
    if name in ("serve", "club"):
        from .club import club, serve

        return serve if name == "serve" else club
    if name == "bot":
        from .bot import bot

        return bot
    from .screens import open_app

    return open_app


def _drop_output() -> None:
    if sys.stdout:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
