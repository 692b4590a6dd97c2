"""Opens the table for the `host` and `join` commands."""

from __future__ import annotations

from argparse import Namespace
from typing import TYPE_CHECKING

from tictactoe_tui.games import Player
from tictactoe_tui.remote import hosting, local_socket
from tictactoe_tui.remote.hosted_state import unfinished_hosted_game
from tictactoe_tui.remote.hosting import HostOptions, Listening, Start
from tictactoe_tui.remote.link import LinkError
from tictactoe_tui.remote.table import RemoteTable
from tictactoe_tui.storage.profile import Profile
from tictactoe_tui.ui.context import Context
from tictactoe_tui.ui.terminal.detect import why_unplayable

from .arguments import Refusal
from .records import terms_in
from .subprocesses import HOST_COMMAND

if TYPE_CHECKING:
    from tictactoe_tui.ui.navigation import Open


def first_screen_with_a_friend(options: Namespace, context: Context) -> Open:
    # This import brings Textual, which plain play does without.
    from tictactoe_tui.ui import navigation as go

    found = table_with_a_friend(options, context.profile, why_unplayable())
    return go.OpenTable(found) if isinstance(found, RemoteTable) else go.OpenHosting(found)


def table_with_a_friend(
    options: Namespace, profile: Profile, why_no_screen: str | None = None
) -> RemoteTable | HostOptions:
    """Return the table, or the options to open the set-up with if no game was named."""
    try:
        wanted = _host_options(options) if options.command == "host" else None
        # No port may be opened, and no seat taken, for a screen that cannot come up.
        if reason := hosting.why_no_sharing() or why_no_screen:
            raise Refusal(reason)
        if not wanted:
            return hosting.join(profile, options.user)
        if options.variant or (wanted.start is Start.CARRY_ON and unfinished_hosted_game(profile)):
            return hosting.host(profile, wanted, HOST_COMMAND)
    except LinkError as error:
        raise Refusal(str(error)) from error
    return wanted


def _start(options: Namespace) -> Start:
    if options.variant:
        return Start.NEW_UNLESS_INTERRUPTED
    return Start.NEW if options.clock or options.best_of or options.side else Start.CARRY_ON


def _host_options(options: Namespace) -> HostOptions:
    if options.user is not None:
        if (options.port, options.bind, options.advertise) != (None, None, None):
            raise Refusal("--for opens no port, so it takes no --port, --bind or --advertise")
        local_socket.user_id(options.user)
    if (options.tiebreak or options.moves) and not options.variant:
        flag = "--tiebreak" if options.tiebreak else "--moves"
        raise Refusal(f"{flag} needs a variant, as in: host super {flag} …")
    terms = terms_in(options, options.variant or "super")
    terms = terms._replace(best_of=options.best_of, side=Player((options.side or "x").upper()))
    bind = options.bind or hosting.default_bind()
    listening = Listening(options.port, bind, options.advertise)
    return HostOptions(_start(options), terms, listening, options.user)
