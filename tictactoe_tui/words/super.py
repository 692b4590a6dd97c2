"""What is said about Super."""

from tictactoe_tui.games import Player
from tictactoe_tui.games.grid import SQUARE_NAMES, SQUARES
from tictactoe_tui.games.super import SuperMove, SuperState

from . import rules
from .threats import winning_squares
from .wording import Prompt, Remark, Wording


def _effect(state: SuperState, move: SuperMove, after: SuperState) -> str:
    here, (sending, is_costly) = _in_its_board(state, move, after), _sending(after)
    return f"{here}, {'but' if is_costly else 'and'} {sending}" if here else sending


def _in_its_board(state: SuperState, move: SuperMove, after: SuperState) -> str:
    mover, name = state.turn, f"the {SQUARE_NAMES[move.board]} board"
    before, now = state.boards[move.board - 1], after.boards[move.board - 1]
    if after.winners[move.board - 1]:
        if move.board in winning_squares(state.winners, after.turn):
            return f"wins {name}, which {after.turn} needed"
        made = winning_squares(after.winners, mover) - winning_squares(state.winners, mover)
        return f"wins {name} for two in a row" if any(map(after.is_open, made)) else f"wins {name}"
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


def _prompt(state: SuperState, picked: int | None) -> Prompt:
    boards = state.allowed_boards
    if picked:
        return Prompt("move", f"in the {SQUARE_NAMES[picked]} board. Esc picks another.")
    if len(boards) == 1:
        return Prompt("move", f"in the {SQUARE_NAMES[boards[0]]} board.")
    is_opening = not any(map(any, state.boards))
    return Prompt("move", "in any board." if is_opening else "in any open board: a free move.")


def _preview(state: SuperState, move: SuperMove, after: SuperState) -> Remark:
    opponent, effect = state.turn.opponent, ""
    if not after.is_open(move.board):
        effect = "wins the board and " if after.winners[move.board - 1] else "fills the board and "
    # Asked of the board and not of `after.target`, which would give away the end of a puzzle.
    if after.is_open(move.cell):
        return Remark(f"This cell {effect}sends {opponent} to the {SQUARE_NAMES[move.cell]} board.")
    why = f"{SQUARE_NAMES[move.cell]} is closed"
    if move.cell == move.board:
        why = "it points back here"
    return Remark(f"This cell {effect}gives {opponent} a free move: {why}.", "warning")


def _standing(state: SuperState) -> str:
    won = " · ".join(f"{player} {state.winners.count(player)}" for player in Player)
    cats = sum(map(state.is_cats_game, SQUARES))
    return f"won {won} · ■ {cats}" if cats else f"boards won {won}"


WORDING = Wording(
    "Super",
    "Nine boards in one. The cell you pick sends your opponent to the matching board. "
    "Win three boards in a row.",
    {
        "majority": "If nobody gets three boards in a row, whoever won more boards wins.",
        "draw": "If nobody gets three boards in a row, the game is a draw.",
    },
    rules.SUPER,
    _prompt,
    _preview,
    _effect,
    _standing,
)
