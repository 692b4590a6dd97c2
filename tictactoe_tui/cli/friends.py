"""`host` and `join`, up to their table."""

from __future__ import annotations

from argparse import Namespace
from typing import TYPE_CHECKING

from tictactoe_tui.games import Player
from tictactoe_tui.match import Terms
from tictactoe_tui.remote import hosting, local_socket
from tictactoe_tui.remote.link import LinkError
from tictactoe_tui.remote.table import RemoteTable
from tictactoe_tui.storage.profile import Profile
from tictactoe_tui.ui.context import Context
from tictactoe_tui.ui.terminal.detect import why_unplayable

from .arguments import Refusal

if TYPE_CHECKING:
    from tictactoe_tui.ui.navigation import Open


def first_screen_with_a_friend(options: Namespace, context: Context) -> Open:
    # Imported here, since it brings Textual, which plain play does without.
    from tictactoe_tui.ui import navigation as go

    found = table_with_a_friend(options, context.profile, why_unplayable())
    return go.OpenTable(found) if isinstance(found, RemoteTable) else go.OpenHosting(found)


def table_with_a_friend(
    options: Namespace, profile: Profile, why_no_screen: str | None = None
) -> RemoteTable | hosting.HostOptions:
    """Or what is known so far, if the game has yet to be set up."""
    try:
        wanted = _host_options(options) if options.command == "host" else None
        # Before a port is opened, or a seat taken, for a screen that cannot come up.
        if reason := hosting.why_no_sharing() or why_no_screen:
            raise Refusal(reason)
        if not wanted:
            return hosting.join(profile, options.user)
        if options.variant:
            return hosting.host(profile, wanted)
        if hosting.unfinished_hosted_game(profile) and not _asks_for_terms(options):
            return hosting.host(profile, wanted._replace(terms=None))
    except LinkError as error:
        raise Refusal(str(error)) from error
    return wanted._replace(terms=wanted.terms if _asks_for_terms(options) else None)


def _asks_for_terms(options: Namespace) -> bool:
    return bool(options.clock or options.best_of or options.side)


def _host_options(options: Namespace) -> hosting.HostOptions:
    if options.user is not None:
        if (options.port, options.bind, options.advertise) != (None, None, None):
            raise Refusal("--for opens no port, so it takes no --port, --bind or --advertise")
        local_socket.user_id(options.user)
    if options.tiebreak and not options.variant:
        raise Refusal("--tiebreak needs a variant, as in: host super --tiebreak draw")
    variant, side = options.variant or "super", Player((options.side or "x").upper())
    try:
        terms = Terms(
            variant, options.tiebreak or None, options.clock, options.best_of, side
        ).checked()
    except ValueError as error:
        raise Refusal(str(error)) from error
    bind = options.bind or hosting.default_bind()
    listening = hosting.Listening(options.port, bind, options.advertise)
    return hosting.HostOptions(terms, listening, options.user)
