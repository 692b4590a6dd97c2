"""The commands and their flags."""

import argparse
from collections.abc import Sequence
from contextlib import suppress
from math import inf
from typing import NoReturn

from tictactoe_tui import __version__
from tictactoe_tui.games.variants import VARIANTS
from tictactoe_tui.levels import LEVELS
from tictactoe_tui.text import quoted


class Refusal(Exception):
    """Ends the command with one line on stderr."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Refusal(f"{message} (see {self.prog} --help)")


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) < inf:
            return float(text)
    raise argparse.ArgumentTypeError(f"expected a number of seconds above 0, not {quoted(text)}")


def parse(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = _Parser(
        prog="tictactoe-tui",
        description="Super and Quantum Tic Tac Toe in the terminal. With no command: the menu.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    parser.add_argument("--ascii", action="store_true", help="draw with ASCII only")
    parser.set_defaults(run="screens.menu")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, run: str, summary: str, *common: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        sub.set_defaults(run=run)
        if "file" in common:
            sub.add_argument("file", metavar="FILE", help="a record, or - for stdin")
        if "json" in common:
            sub.add_argument("--json", action="store_true", help="print JSON")
        if "time" in common:
            sub.add_argument("--time", metavar="SECONDS", type=_seconds, help="for each position")
        if "variant" in common:
            sub.add_argument("variant", nargs="?", type=str.lower, choices=VARIANTS)
        # Suppressed, so that --ascii before the command is not reset by this default.
        sub.add_argument(
            "--ascii", action="store_true", default=argparse.SUPPRESS, help="use ASCII only"
        )
        return sub

    for name, rules in VARIANTS.items():
        play = command(name, "screens.play", f"play {name.capitalize()} Tic Tac Toe")
        house_rules = " or ".join(rules.tiebreaks) or argparse.SUPPRESS
        play.add_argument("--tiebreak", metavar="NAME", type=str.lower, help=house_rules)
        play.add_argument("--moves", default="", help="start after these moves")
        play.add_argument("--vs", type=str.lower, choices=LEVELS, help="play the computer")
        play.add_argument(
            "--as", dest="side", type=str.lower, choices=("x", "o"), help="your side against it"
        )
    command("learn", "screens.learn", "take a five-minute lesson", "variant")
    command("puzzle", "screens.puzzle", "find forced wins", "variant")
    command("resume", "screens.resume", "carry on with the latest unfinished game")
    command("games", "printing.games", "list saved games, newest first", "json")
    command("replay", "screens.replay", "step through a record", "file")
    command("show", "printing.show", "print a record's last position", "file", "json")
    command(
        "analyze",
        "analysis.analyze",
        "judge every move of its last position",
        "file",
        "json",
        "time",
    )
    command("review", "analysis.review", "grade every move of a record", "file", "json", "time")
    command("bot", "bot.bot", "play Super on stdin and stdout, in CodinGame's protocol", "time")
    return parser.parse_args(arguments)
