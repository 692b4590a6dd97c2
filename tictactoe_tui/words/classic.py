"""Describes the moves and positions of Classic."""

from tictactoe_tui.games.classic import ClassicState
from tictactoe_tui.games.core import Place
from tictactoe_tui.games.grid import SQUARE_NAMES, SQUARES

from . import rules
from .threats import line_through, winning_squares
from .wording import Fact, Narration, Prompt, Remark, Wording


def _facts(state: ClassicState, move: Place, after: ClassicState) -> list[Fact]:
    mover, opponent = state.turn, after.turn
    made = winning_squares(after.cells, mover) - winning_squares(state.cells, mover)
    facts = []
    if move.square in winning_squares(state.cells, opponent):
        facts.append(Fact("block", f"blocks {opponent}'s line", f"{opponent} has two in a row."))
    if len(made) > 1:
        facts.append(Fact("fork", "makes two threats at once", "Look for two threats at once."))
    elif made:
        facts.append(Fact("threat", "makes two in a row", "Make a threat of your own."))
    if winning_squares(after.cells, opponent):
        leaves = f"leaves {opponent} a line to finish"
        facts.append(Fact("loses", leaves, leaves, "cost"))
    return facts


def _pointer(state: ClassicState, move: Place) -> str:
    line = line_through(move.square, [n for n in SQUARES if not state.cells[n - 1]])
    return f"Look along the {line}." if line else "Ask what each cell leaves for the reply."


def _narration() -> Narration:
    from .narration import CLASSIC

    return CLASSIC


WORDING = Wording(
    "Classic",
    "The game you know: one board, three in a row. A warm-up for the other two.",
    {},
    rules.CLASSIC,
    _narration,
    lambda state, picked: Prompt("move", "in any empty cell."),
    lambda state, move, after: Remark("Three in a row wins: across, down or diagonally."),
    _facts,
    lambda state, move, after: f"takes the {SQUARE_NAMES[move.square]} cell",
    _pointer,
)
