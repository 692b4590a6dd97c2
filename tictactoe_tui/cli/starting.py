"""The game that a command starts or resumes, for the screen and for plain play alike."""

from argparse import Namespace
from dataclasses import replace

from tictactoe_tui.games import Player
from tictactoe_tui.games.history import Game
from tictactoe_tui.match import Aids, Match, Terms
from tictactoe_tui.records.record import Record
from tictactoe_tui.storage.profile import Profile
from tictactoe_tui.storage.saved_games import SaveFile
from tictactoe_tui.tables.seating import seats_for

from .arguments import Refusal


def game_to_play(options: Namespace, profile: Profile) -> tuple[Record, SaveFile, str]:
    """The game, its file, and anything that the player should be told first."""
    if options.command == "resume":
        problems: list[str] = []
        if not (found := profile.games.latest_unfinished(problems)):
            raise Refusal("; ".join(["there is no unfinished game to resume", *problems[:1]]))
        return *found, f"{problems[0]}." if problems else ""
    if options.side and not options.vs:
        raise Refusal("--as picks your side against the computer, so it needs --vs LEVEL")
    if options.aids == Aids.COACH and not options.vs:
        raise Refusal("--aids coach is a game against the computer, so it needs --vs LEVEL")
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
    # Imported here, so that a plain new game starts without the reader of records.
    from .records import read_moves

    reading = read_moves(options.moves, options.command, options.tiebreak)
    return reading.record.game, reading.notice
