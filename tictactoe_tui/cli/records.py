"""Records in, and the fields that every JSON answer starts with."""

from typing import Any

from tictactoe_tui.games import Player
from tictactoe_tui.storage.files import Unreadable
from tictactoe_tui.storage.reader import read_record
from tictactoe_tui.storage.record import Record
from tictactoe_tui.storage.tags import result_tag

from .arguments import Refusal


def load(file: str) -> Record:
    try:
        return read_record(0 if file == "-" else file)
    except Unreadable as error:
        raise Refusal(f"{'stdin' if file == '-' else file}: {error}") from error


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
        "players": {str(player): record.name(player) for player in Player},
    }
