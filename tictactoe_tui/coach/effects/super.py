"""What a Super move does: in its own board, and then where it sends the opponent."""

from tictactoe_tui.games.grid import SQUARE_NAMES
from tictactoe_tui.games.super import SuperMove, SuperState

from .threats import winning_squares


def describe(state: SuperState, move: SuperMove, after: SuperState) -> str:
    here, (sending, is_costly) = _in_its_board(state, move, after), _sending(after)
    return f"{here}, {'but' if is_costly else 'and'} {sending}" if here else sending


def _in_its_board(state: SuperState, move: SuperMove, after: SuperState) -> str:
    mover, name = state.turn, f"the {SQUARE_NAMES[move.board]} board"
    before, now = state.boards[move.board - 1], after.boards[move.board - 1]
    if after.winners[move.board - 1]:
        if move.board in winning_squares(state.winners, after.turn):
            return f"wins {name}, which {after.turn} needed"
        made = winning_squares(after.winners, mover) - winning_squares(state.winners, mover)
        return f"wins {name}" + " for two in a row" * any(map(after.is_open, made))
    if not after.is_open(move.board):
        return f"makes {name} a cat's game"
    if move.cell in winning_squares(before, after.turn):
        return f"blocks {after.turn} in {name}"
    if winning_squares(now, mover) - winning_squares(before, mover):
        return f"threatens to win {name}"
    return ""


def _sending(after: SuperState) -> tuple[str, bool]:
    """The words, and whether they are bad news for the sender."""
    opponent = after.turn
    if not after.target:
        return f"gives {opponent} a free move", True
    sends = f"sends {opponent} to the {SQUARE_NAMES[after.target]} board"
    if winning_squares(after.boards[after.target - 1], opponent):
        return f"{sends}, which {opponent} can win", True
    replies = [after.play(reply) for reply in after.legal_moves()]
    if all(not reply.target and not reply.outcome for reply in replies):
        return f"{sends}, which earns a free move back", False
    return f"{sends}, where nothing can be won", False
