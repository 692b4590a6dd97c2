"""What can be seen in a Quantum position: who has what of each line, and which loops would win."""

from typing import NamedTuple

from tictactoe_tui.games import Move, Outcome, Player
from tictactoe_tui.games.grid import LINE_NAMES
from tictactoe_tui.games.quantum import QuantumState
from tictactoe_tui.tactics.common import following
from tictactoe_tui.tactics.quantum import (
    Line,
    boxes_of,
    marked,
    open_lines,
    threatened_loop,
    winning_loop,
)
from tictactoe_tui.text import listed
from tictactoe_tui.words.wording import boxes_named

from .reason import Option

QuantumOption = Option[QuantumState]


class Wins(tuple[Outcome, ...]):
    """The collapses of one loop that a player wins by."""

    @staticmethod
    def of(state: QuantumState, player: Player) -> "Wins":
        outcomes = (after.outcome for after in following(state)) if state.closing else ()
        return Wins(outcome for outcome in outcomes if outcome and outcome.winner is player)

    @property
    def prize(self) -> str:
        """Names the winner's lines, and says why they count if the loser gets one too."""
        names = listed([*dict.fromkeys(f"the {win.lines[0].name}" for win in self)], "or")
        is_tied = all(win.reason == "both lines" for win in self)
        return f"{names}, by earlier marks in a tie" if is_tied else names

    @property
    def squares(self) -> tuple[int, ...]:
        return tuple(sorted({box for win in self for box in win.lines[0].squares}))


class Loop(NamedTuple):
    """A loop that would win whichever way it collapsed."""

    boxes: tuple[int, int]
    wins: Wins

    @property
    def first_line(self) -> Line:
        return self.wins[0].lines[0].squares

    @property
    def first_prize(self) -> str:
        return line_name(self.first_line)

    def __str__(self) -> str:
        return f"a loop in {boxes_named(self.boxes)} that wins {self.wins.prize}"


def loop_to_close(state: QuantumState) -> Loop | None:
    """The mover's winning loop, after whichever collapse they must choose first."""
    for start in following(state) if state.closing else [state]:
        if not start.outcome and (pair := winning_loop(start)):
            return Loop((pair.low, pair.high), Wins.of(start.play(pair), start.turn))
    return None


def loop_threatened(state: QuantumState) -> Loop | None:
    """The winning loop that the mover's opponent could close, were the mover to do nothing."""
    if (closed := threatened_loop(state)) and closed.closing:
        return Loop(closed.closing.boxes, Wins.of(closed, state.turn.opponent))
    return None


def line_name(line: Line) -> str:
    return f"the {LINE_NAMES[line]}"


def appeal(state: QuantumState, move: Move) -> float:
    """How much a move tempts a beginner, who likes a loop and the boxes with their own marks."""
    boxes = boxes_of(move)
    lines = sum(bool(boxes.intersection(line)) for line in open_lines(state, state.turn))
    own = len(boxes & marked(state, state.turn))
    return 1.5 * bool(state.play(move).closing) + 2 * own + lines / 4
