"""What is said about Classic."""

from tictactoe_tui.games.classic import ClassicState
from tictactoe_tui.games.core import Place
from tictactoe_tui.games.grid import SQUARE_NAMES
from tictactoe_tui.text import listed

from . import rules
from .threats import winning_squares
from .wording import Prompt, Remark, Wording


def _effect(state: ClassicState, move: Place, after: ClassicState) -> str:
    mover, opponent = state.turn, after.turn
    made = winning_squares(after.cells, mover) - winning_squares(state.cells, mover)
    effects = []
    if move.square in winning_squares(state.cells, opponent):
        effects.append(f"blocks {opponent}'s line")
    if made:
        effects.append("makes two threats at once" if len(made) > 1 else "makes two in a row")
    if winning_squares(after.cells, opponent):
        effects.append(f"leaves {opponent} a line to finish")
    return listed(effects) or f"takes the {SQUARE_NAMES[move.square]} cell"


WORDING = Wording(
    "Classic",
    "The game you know: one board, three in a row. A warm-up for the other two.",
    {},
    rules.CLASSIC,
    lambda state, picked: Prompt("move", "in any empty cell."),
    lambda state, move, after: Remark("Three in a row wins: across, down or diagonally."),
    _effect,
)
