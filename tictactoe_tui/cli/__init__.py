"""The `tictactoe-tui` command. Each command imports only what it needs."""

import gc
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence

from .arguments import Refusal, complain, parse


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="replace")
    # Imports and searches make little garbage, and looking for it would slow the start and could
    # cost the bot its time limit. The app turns the collector back on once it is up.
    gc.disable()
    try:
        options = parse(arguments)
        status = _command(options)(options) or 0
        if sys.stdout:
            sys.stdout.flush()
    except Refusal as refusal:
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
    finally:
        gc.enable()
    return status


def _command(options: Namespace) -> Callable[[Namespace], int | None]:
    name = options.command
    if name == "puzzle" and (options.list or options.json):
        from .puzzles import list_puzzles

        return list_puzzles
    if options.plain:
        from .plain import play_plainly

        return play_plainly
    if name == "stats":
        from .stats import stats

        return stats
    if name in ("show", "games"):
        from . import printing

        return printing.show if name == "show" else printing.games
    if name in ("analyze", "review"):
        from . import analysis

        return analysis.analyze if name == "analyze" else analysis.review
    if name == "serve":
        from .serve import serve

        return serve
    if name == "club":
        from .club import club

        return club
    if name == "bot":
        from .bot import bot

        return bot
    from .screens import open_app

    return open_app


def _drop_output() -> None:
    if sys.stdout:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
