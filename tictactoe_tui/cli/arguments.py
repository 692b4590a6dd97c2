"""The commands and their flags."""

import argparse
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from math import inf
from typing import NoReturn

from tictactoe_tui import __version__
from tictactoe_tui.games.variants import VARIANTS
from tictactoe_tui.levels import EVEN, SCALES
from tictactoe_tui.match import Aids, Refused, Seat
from tictactoe_tui.match.clock import Controls
from tictactoe_tui.match.match import parse_best_of
from tictactoe_tui.remote.address import parse_port
from tictactoe_tui.text import printable, quoted

COMMANDS = {name: f"play {name.capitalize()} Tic Tac Toe" for name in VARIANTS} | {
    "host": "play a friend, who joins with ssh",
    "join": "take the seat that a user of this machine is hosting for you",
    "serve": "run a club that people visit with ssh",
    "club": "see and run the club that serve keeps",
    "learn": "take a five-minute lesson",
    "puzzle": "find the one move that wins, or saves the draw",
    "study": "open the analysis board, with the engine on",
    "stats": "print results, ratings and accuracy",
    "resume": "carry on with the latest unfinished game",
    "games": "list saved games, newest first",
    "replay": "step through a record on the analysis board",
    "show": "print a record's last position",
    "analyze": "judge every move of its last position",
    "review": "grade every move of a record",
    "bot": "play Super on stdin and stdout, in CodinGame's protocol",
}
PLAIN_COMMANDS = (*VARIANTS, "resume", "host", "join", "learn", "puzzle")
_CLUB_ACTIONS = {
    "status": ("", "who is here, and what is being played"),
    "members": ("", "list the members, with their ratings and results"),
    "games": ("", "list the finished games, with their paths"),
    "standings": ("", "list the standings of the latest arena, or of an earlier one"),
    "rename": ("NAME NEW", "give a member another name, which they cannot change"),
    "ban": ("NAME", "shut a member out, stop their games, and change the invite"),
    "unban": ("NAME", "let a member back in"),
    "remove": ("NAME", "forget a member; their opponents keep their games and ratings"),
    "recover": (
        "NAME",
        "print an invite that works once, for a member who lost their key or password",
    ),
    "close": ("TABLE", "stop a game with no result; close arena starts no more of its games"),
    "new-code": ("", "print a new invite; members still get in as before"),
    "say": ("TEXT", "show a line to everyone who is here"),
    "arena": ("", "start a tournament"),
    "backup": ("FOLDER", "copy the whole club to a new folder, even while it runs"),
    "restore": ("FOLDER", "put a copy in the place of the club, which must be stopped"),
}
_MOST_SEATS, _LONGEST_ARENA = 1000, 1440
_PLAIN_HELP = "play line by line, for a screen reader or a pipe"


def complain(text: str) -> None:
    if sys.stderr:
        print(f"tictactoe-tui: {printable(text)}", file=sys.stderr)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Refused(f"{message} (see {self.prog} --help)")


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) < inf:
            return float(text)
    raise argparse.ArgumentTypeError(f"expected a number of seconds above 0, not {quoted(text)}")


def _read_by(read: Callable[[str], object]) -> Callable[[str], object]:
    """Wrap `read`, so that argparse shows its message in place of "invalid value"."""

    def checked(text: str) -> object:
        try:
            return read(text)
        except ValueError as error:
            raise argparse.ArgumentTypeError(f"{error}, not {quoted(text)}") from error

    return checked


def _seats(text: str) -> int:
    if text.isascii() and text.isdigit() and len(text) < 5 and 1 <= int(text) <= _MOST_SEATS:
        return int(text)
    raise ValueError(f"expected a number from 1 to {_MOST_SEATS}")


def _opponent(variant: str, text: str) -> Seat:
    if text.strip().lower() == EVEN:
        return Seat.even(variant)
    try:
        return Seat.computer(SCALES[variant].parse(text))
    except ValueError:
        raise ValueError(f"expected {EVEN}, {SCALES[variant].choices}") from None


def _add_position(command: argparse.ArgumentParser, house_rules: str) -> None:
    command.add_argument("--tiebreak", metavar="NAME", type=str.lower, help=house_rules)
    command.add_argument("--moves", default="", help="start after these moves")


def _add_terms(command: argparse.ArgumentParser, house_rules: str, side_when: str) -> None:
    _add_position(command, house_rules)
    command.add_argument(
        "--as", dest="side", type=str.lower, choices=("x", "o"), help=f"your side {side_when}"
    )
    command.add_argument(
        "--clock",
        metavar="M+S",
        type=_read_by(Controls.parse),
        help="M minutes each, and S seconds more a move; 5+0/1+0 gives time odds, with yours first",
    )
    command.add_argument(
        "--best-of", metavar="N", type=_read_by(parse_best_of), help="play a series"
    )


def _add_listening(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "--port", type=_read_by(parse_port), help="2333 by default; 0 takes a free one"
    )
    command.add_argument("--bind", metavar="ADDRESS", help="listen there only, not everywhere")
    command.add_argument("--advertise", metavar="HOST[:PORT]", help="the address in the invite")


def _add_game(command: argparse.ArgumentParser, variant: str) -> None:
    house_rules = " or ".join(VARIANTS[variant].tiebreaks) or argparse.SUPPRESS
    _add_terms(command, house_rules, "against the computer")
    command.add_argument(
        "--vs",
        metavar="LEVEL",
        type=_read_by(partial(_opponent, variant)),
        help=f"play the computer: {EVEN}, for your own rating; {SCALES[variant].choices}",
    )
    command.add_argument(
        "--aids",
        type=str.lower,
        choices=[aids.value for aids in Aids],
        default=Aids.ON.value,
        help="off: no hint or analysis until the game ends, and no undo unless agreed; "
        "coach: a teaching game against the computer",
    )


def _minutes(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) <= _LONGEST_ARENA:
            return float(text)
    raise ValueError(f"expected more than 0 minutes, and up to {_LONGEST_ARENA}")


def _arena_number(text: str) -> int:
    if text.isascii() and text.isdigit() and len(text) < 10:
        return int(text)
    raise ValueError("expected the number of an arena")


def _arena_clock(text: str) -> Controls:
    if (controls := Controls.parse(text)).has_odds:
        raise ValueError("expected one clock for both, such as 3+2")
    return controls


def _add_club_actions(command: argparse.ArgumentParser) -> None:
    actions = command.add_subparsers(dest="action", metavar="ACTION", required=True)
    for name, (operands, summary) in _CLUB_ACTIONS.items():
        action = actions.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        add = action.add_argument
        add("--ascii", action="store_true", default=argparse.SUPPRESS, help="use ASCII only")
        for operand in operands.split():
            add(operand.lower(), metavar=operand, nargs="+" if operand == "TEXT" else None)
        if name in ("status", "members", "games", "standings"):
            formats = action.add_mutually_exclusive_group()
            formats.add_argument("--json", action="store_true", help="print JSON")
            if name != "status":
                formats.add_argument(
                    "--csv", action="store_true", help="print CSV, for a spreadsheet"
                )
        if name == "standings":
            add("number", metavar="NUMBER", nargs="?", type=_read_by(_arena_number))
        if name == "arena":
            _add_position(action, "a house rule of that variant")
            add("variant", type=str.lower, choices=VARIANTS)
            add("--minutes", metavar="N", type=_read_by(_minutes), required=True, help="its length")
            clock = _read_by(_arena_clock)
            add("--clock", metavar="M+S", type=clock, default="3+2", help="3+2 by default")


def _add_arguments(command: argparse.ArgumentParser, name: str) -> None:
    add = command.add_argument
    if name in ("replay", "show", "analyze", "review"):
        add("file", metavar="FILE", help="a record, or - for stdin")
    if name in ("replay", "show", "analyze", "review", "study"):
        add("--variant", type=str.lower, choices=VARIANTS, help="what an untagged record is")
    if name in ("puzzle", "stats", "games", "show", "analyze", "review"):
        add("--json", action="store_true", help="print JSON")
    if name in ("analyze", "review", "bot"):
        add("--time", metavar="SECONDS", type=_seconds, help="for each position")
    if name in ("host", "learn", "puzzle"):
        add("variant", nargs="?", type=str.lower, choices=VARIANTS)
    # Suppressed, so that --ascii before the command is not reset by this default.
    add("--ascii", action="store_true", default=argparse.SUPPRESS, help="use ASCII only")
    if name in PLAIN_COMMANDS:
        add("--plain", action="store_true", default=argparse.SUPPRESS, help=_PLAIN_HELP)
    match name:
        case "host":
            _add_terms(command, "a house rule of that variant", "in the first game")
            _add_listening(command)
            local = "a user of this machine, with no port opened"
            add("--for", dest="user", metavar="USER", help=local)
        case "join":
            add("user", metavar="USER")
        case "serve":
            _add_listening(command)
            add("--visitors", metavar="N", type=_read_by(_seats), help="at once; 64 by default")
            add("--open", action="store_true", help="let anyone in, with no code")
        case "club":
            _add_club_actions(command)
        case "bot":
            scale = SCALES["super"]
            add("--level", type=_read_by(scale.parse), help=f"{scale.choices}; master by default")
        case "puzzle":
            add("--list", action="store_true", help="print the puzzles")
        case "study":
            add("file", metavar="VARIANT|FILE", help="a new board, a record, or - for stdin")
        case _ if name in VARIANTS:
            _add_game(command, name)


def parse(arguments: Sequence[str] | None) -> argparse.Namespace:
    arguments = sys.argv[1:] if arguments is None else arguments
    parser = _Parser(
        prog="tictactoe-tui",
        description="Super and Quantum Tic Tac Toe in the terminal. With no command: the menu.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    parser.add_argument("--ascii", action="store_true", help="draw with ASCII only")
    parser.add_argument("--plain", action="store_true", help=_PLAIN_HELP)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    # Building every command would slow the start, so that is left for when none comes first.
    for name in arguments[:1] if {*arguments[:1]} <= COMMANDS.keys() else COMMANDS:
        summary = COMMANDS[name]
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        _add_arguments(command, name)
    return parser.parse_args(arguments)


#: These start our own subprocesses. Lower layers run them, but must not name `cli`.
HOST_COMMAND = (sys.executable, "-m", "tictactoe_tui.cli.host_server")
VISITOR_COMMAND = (sys.executable, "-m", "tictactoe_tui.cli.visitor")
