"""The `tictactoe-tui` command. Each command imports only what it needs."""

import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from tictactoe_tui.text import printable

from .arguments import Refusal, parse


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="replace")
    # Imports and searches make little garbage, and looking for it would slow the start and could
    # cost the bot its time limit. The app turns the collector back on once it is up.
    gc.disable()
    try:
        options = parse(arguments)
        module, _, function = options.run.partition(".")
        status: int = getattr(import_module(f"{__name__}.{module}"), function)(options) or 0
        if sys.stdout:
            sys.stdout.flush()
    except Refusal as refusal:
        print(f"tictactoe-tui: {printable(str(refusal))}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except OSError as error:
        print(f"tictactoe-tui: {printable(str(error))}", file=sys.stderr)
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    finally:
        gc.enable()
    return status
