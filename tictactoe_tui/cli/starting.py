"""The game or the table that a command starts, for the screen and for plain play alike."""

from __future__ import annotations

from argparse import Namespace
from dataclasses import replace

from tictactoe_tui.games import Player
from tictactoe_tui.games.history import Game
from tictactoe_tui.match import Aids, Match, Refused, Terms
from tictactoe_tui.records.record import Record
from tictactoe_tui.remote import hosting, local_socket
from tictactoe_tui.remote.address import Listening, default_bind
from tictactoe_tui.remote.hosted_state import unfinished_hosted_game
from tictactoe_tui.remote.hosting import HostOptions, Start
from tictactoe_tui.remote.link import LinkError
from tictactoe_tui.remote.table import RemoteTable
from tictactoe_tui.storage.profile import Profile
from tictactoe_tui.storage.saved_games import SaveFile
from tictactoe_tui.tables.seating import seats_for

from .arguments import HOST_COMMAND
from .records import read_moves, terms_in


def game_to_play(options: Namespace, profile: Profile) -> tuple[Record, SaveFile, str]:
    """The game, its file, and anything that the player should be told first."""
    if options.command == "resume":
        problems: list[str] = []
        if not (found := profile.games.latest_unfinished(problems)):
            raise Refused("; ".join(["there is no unfinished game to resume", *problems[:1]]))
        return *found, f"{problems[0]}." if problems else ""
    if options.side and not options.vs:
        raise Refused("--as picks your side against the computer, so it needs --vs LEVEL")
    if options.aids == Aids.COACH and not options.vs:
        raise Refused("--aids coach is a game against the computer, so it needs --vs LEVEL")
    game, notice = _opening(options)
    side = Player((options.side or "x").upper())
    terms = Terms(options.command, clock=options.clock, side=side)
    seats = seats_for(profile.settings, options.vs, side)
    match = Match.start(game, *seats, terms.controls, options.best_of).from_here()
    match = replace(match, aids=Aids(options.aids))
    return Record.new(match), profile.games.new_file(), notice


def _opening(options: Namespace) -> tuple[Game, str]:
    if not (options.moves or options.tiebreak):
        return Game.start(options.command), ""

    reading = read_moves(options.moves, options.command, options.tiebreak)
    return reading.record.game, reading.notice


def table_with_a_friend(
    options: Namespace, profile: Profile, why_no_screen: str | None = None
) -> RemoteTable | HostOptions:
    """Return the table, or the options to open the set-up with if no game was named."""
    try:
        wanted = _host_options(options) if options.command == "host" else None
        # No port may be opened, and no seat taken, for a screen that cannot come up.
        if why_no_screen:
            raise Refused(why_no_screen)
        if not wanted:
            return hosting.join(profile, options.user)
        if options.variant or (wanted.start is Start.CARRY_ON and unfinished_hosted_game(profile)):
            return hosting.host(profile, wanted, HOST_COMMAND)
    except LinkError as error:
        raise Refused(str(error)) from error
    return wanted


def _start(options: Namespace) -> Start:
    if options.variant:
        return Start.NEW_UNLESS_INTERRUPTED
    return Start.NEW if options.clock or options.best_of or options.side else Start.CARRY_ON


def _host_options(options: Namespace) -> HostOptions:
    if options.user is not None:
        if (options.port, options.bind, options.advertise) != (None, None, None):
            raise Refused("--for opens no port, so it takes no --port, --bind or --advertise")
        local_socket.user_id(options.user)
    if (options.tiebreak or options.moves) and not options.variant:
        flag = "--tiebreak" if options.tiebreak else "--moves"
        raise Refused(f"{flag} needs a variant, as in: host super {flag} …")
    terms = terms_in(options, options.variant or "super")
    terms = terms._replace(best_of=options.best_of, side=Player((options.side or "x").upper()))
    bind = options.bind or default_bind()
    listening = Listening(options.port, bind, options.advertise)
    return HostOptions(_start(options), terms, listening, options.user)
