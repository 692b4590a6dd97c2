"""What a Classic move does."""

from tictactoe_tui.games.classic import ClassicState
from tictactoe_tui.games.core import Place
from tictactoe_tui.games.grid import SQUARE_NAMES
from tictactoe_tui.text import listed

from .threats import winning_squares


def describe(state: ClassicState, move: Place, after: ClassicState) -> str:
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
