"""Describes the moves and positions of Classic."""

from tictactoe_tui.games.classic import ClassicState
from tictactoe_tui.games.core import Place
from tictactoe_tui.games.grid import SQUARE_NAMES
from tictactoe_tui.tactics.common import winning_squares

from . import narration, rules
from .wording import Fact, Prompt, Remark, Wording


def _facts(state: ClassicState, move: Place, after: ClassicState) -> list[Fact]:
    mover, opponent = state.turn, after.turn
    made = winning_squares(after.cells, mover) - winning_squares(state.cells, mover)
    facts = []
    if move.square in winning_squares(state.cells, opponent):
        facts.append(Fact(f"blocks {opponent}'s line"))
    if made:
        facts.append(Fact("makes two threats at once" if len(made) > 1 else "makes two in a row"))
    if winning_squares(after.cells, opponent):
        facts.append(Fact(f"leaves {opponent} a line to finish", "cost"))
    return facts


WORDING = Wording(
    "Classic",
    "The game you know: one board, three in a row. A warm-up for the other two.",
    {},
    rules.CLASSIC,
    narration.CLASSIC,
    lambda state, picked: Prompt("move", "play in any empty cell."),
    lambda state, move, after: Remark("Three in a row wins: across, down or diagonally."),
    _facts,
    lambda state, move, after: f"takes the {SQUARE_NAMES[move.square]} cell",
)
