"""Reads the record that a command is given, and lists the fields of its JSON answer."""

from argparse import Namespace
from typing import Any

from tictactoe_tui.games import Player, new_game
from tictactoe_tui.match import Refused, Terms
from tictactoe_tui.records.reader import Reading, read_text
from tictactoe_tui.records.record import Record
from tictactoe_tui.records.source import Unreadable, decode, read_bytes
from tictactoe_tui.records.tags import result_tag
from tictactoe_tui.words.registry import spelt

from .arguments import complain


def read(options: Namespace) -> Reading:
    """Read the FILE of a command, and print any notes on stderr."""
    source, name = (0, "stdin") if options.file == "-" else (options.file, options.file)
    try:
        reading = read_text(decode(read_bytes(source)), options.variant)
    except Unreadable as error:
        raise Refused(f"{name}: {error}") from error
    for note in reading.notes:
        complain(f"{name}: {note}")
    return reading


def load(options: Namespace) -> Record:
    return read(options).record


def read_moves(moves: str, variant: str, tiebreak: str | None) -> Reading:
    """Read the value of --moves, and print any notes on stderr."""
    try:
        new_game(variant, tiebreak)
        reading = read_text(moves, variant, tiebreak, cite_lines="\n" in moves)
    except Unreadable as error:
        raise Refused(f"--moves: {error}") from error
    except ValueError as error:
        raise Refused(str(error)) from error
    for note in reading.notes:
        complain(f"--moves: {note}")
    return reading


def terms_in(options: Namespace, variant: str) -> Terms:
    """Read --tiebreak, --moves and --clock, for a game between terminals."""
    game = read_moves(options.moves, variant, options.tiebreak or None).record.game
    terms = Terms(variant, game.state.tiebreak, options.clock, moves=spelt(game.moves))
    try:
        return terms.checked()
    except ValueError as error:
        raise Refused(f"--moves: {error}") from error


def fields(record: Record) -> dict[str, Any]:
    state, result = record.game.state, record.match.result
    return {
        "variant": state.variant,
        "tiebreak": state.tiebreak,
        "moves": [str(move) for move in record.game.moves],
        "turn": str(state.turn),
        "legal_moves": [] if result else [str(move) for move in state.legal_moves()],
        "result": result_tag(result) if result else None,
        "termination": result.termination.value if result else None,
        "abandoned": bool(result and result.is_abandoned),
        "players": {str(player): record.name(player) for player in Player},
    }
