"""What can be seen in a Quantum position: who has what of each line, and which loops would win."""

from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from tictactoe_tui.games import Move, Outcome, Player
from tictactoe_tui.games.grid import LINE_NAMES, LINES
from tictactoe_tui.games.quantum import Pair, QuantumState, Spooky, owner_of
from tictactoe_tui.text import listed
from tictactoe_tui.words.quantum import held, winning_loop
from tictactoe_tui.words.wording import boxes_named

from .reason import Option, following

Choice = Option[QuantumState]
Line = tuple[int, int, int]
_LAST_MARK = 9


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
    if state.outcome or state.closing or (number := state.next_number + 1) > _LAST_MARK:
        return None
    for boxes in combinations(state.open_boxes, 2):
        if boxes[1] in state.linked_to(boxes[0]):
            mark = Spooky(number, boxes)
            closed = replace(state, spooky=(*state.spooky, mark), closing=mark)
            if len(wins := Wins.of(closed, owner_of(number))) == len(boxes):
                return Loop(boxes, wins)
    return None


def boxes_of(move: Move) -> set[int]:
    return {move.low, move.high} if isinstance(move, Pair) else set()


def marked(state: QuantumState, player: Player) -> set[int]:
    """The boxes with any mark of the player's, classic or spooky."""
    marks = (mark for mark in state.spooky if owner_of(mark.number) is player)
    return held(state, player).union(*(mark.boxes for mark in marks))


def open_lines(state: QuantumState, player: Player) -> list[Line]:
    """The lines that no piece of the opponent's is in, or is sure to land in."""
    pairs = [{*mark.boxes} for mark in state.spooky if owner_of(mark.number) is not player]
    taken = held(state, player.opponent)
    return [n for n in LINES if taken.isdisjoint(n) and not any(pair <= {*n} for pair in pairs)]


def lines_with_two(state: QuantumState, player: Player) -> list[Line]:
    """The open lines with two classic pieces of the player's."""
    return [n for n in open_lines(state, player) if len(held(state, player).intersection(n)) == 2]


def boxes_needed(state: QuantumState, player: Player) -> dict[int, Line]:
    """Each box that would finish a line of the player's classic pieces."""
    return {min({*line} - held(state, player)): line for line in lines_with_two(state, player)}


def line_with_two_of(state: QuantumState, player: Player, boxes: set[int]) -> Line | None:
    return next((n for n in open_lines(state, player) if len(boxes.intersection(n)) > 1), None)


def line_name(line: Line) -> str:
    return f"the {LINE_NAMES[line]}"


def appeal(state: QuantumState, move: Move) -> float:
    """How much a move tempts a beginner, who likes a loop and the boxes with their own marks."""
    boxes = boxes_of(move)
    lines = sum(bool(boxes.intersection(line)) for line in open_lines(state, state.turn))
    own = len(boxes & marked(state, state.turn))
    return 1.5 * bool(state.play(move).closing) + 2 * own + lines / 4
