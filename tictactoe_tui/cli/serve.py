"""`serve`: a club, with no screen."""

import asyncio
import gc
import sys
from argparse import Namespace

from tictactoe_tui.remote.hosting import Listening, default_bind, why_no_sharing
from tictactoe_tui.server.address import CannotStart
from tictactoe_tui.server.serve import run_club
from tictactoe_tui.storage.profile import Profile

from .arguments import Refusal
from .subprocesses import VISITOR_COMMAND


def serve(options: Namespace) -> None:
    if reason := why_no_sharing():
        raise Refusal(reason)
    listening = Listening(options.port, options.bind or default_bind(), options.advertise)
    folder = Profile.of_user().data_folder / "club"
    try:
        asyncio.run(run_club(folder, listening, options.open, VISITOR_COMMAND, _ready))
    except CannotStart as error:
        raise Refusal(str(error)) from error


def _ready(invite: str, fingerprint: str) -> None:
    gc.freeze()
    gc.enable()
    print(invite, flush=True)
    if sys.stderr:
        print(f"The club is open. Its host key is {fingerprint}", file=sys.stderr, flush=True)
