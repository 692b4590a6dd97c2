"""`serve`: a club, with no screen."""

import asyncio
import gc
import sys
from argparse import Namespace

from tictactoe_tui.remote.hosting import Listening, default_bind, why_no_sharing
from tictactoe_tui.remote.reach import limit_of
from tictactoe_tui.server.address import CannotStart
from tictactoe_tui.server.log import log, start_the_log
from tictactoe_tui.storage.profile import users_data_folder

from .arguments import Refusal
from .subprocesses import VISITOR_COMMAND


def serve(options: Namespace) -> None:
    if reason := why_no_sharing():
        raise Refusal(reason)
    start_the_log()
    listening = Listening(options.port, options.bind or default_bind(), options.advertise)
    folder = users_data_folder() / "club"
    if sys.platform != "win32":
        from tictactoe_tui.server.serve import run_club

        try:
            asyncio.run(
                run_club(folder, listening, options.open, options.visitors, VISITOR_COMMAND, _ready)
            )
        except CannotStart as error:
            raise Refusal(str(error)) from error


def _ready(invite: str, fingerprint: str) -> None:
    gc.freeze()
    gc.enable()
    print(invite, flush=True)
    log.info("The club is open. Its host key is %s", fingerprint)
    if limit := limit_of(invite):
        log.info(limit)
