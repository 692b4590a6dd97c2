"""How two Classic moves differ."""

from collections.abc import Iterator

from tictactoe_tui.games import Move
from tictactoe_tui.games.classic import ClassicState
from tictactoe_tui.games.core import Place
from tictactoe_tui.games.grid import LINE_NAMES, LINES, SQUARE_NAMES
from tictactoe_tui.tactics.classic import can_fork, fork, threats
from tictactoe_tui.tactics.common import following, winning_squares

from .reason import Kind, Option, Outlook, Reason

ClassicOption = Option[ClassicState]


def appeal(state: ClassicState, move: Place) -> float:
    """How much a move tempts a beginner."""
    made = winning_squares(state.play(move).cells, state.turn)
    return 5 * len(made) + _lines_through(move)


def differences(worse: ClassicOption, better: ClassicOption) -> Iterator[Reason]:
    me, you = worse.me, worse.you
    if (open_cells := threats(worse.after)) and not threats(better.after):
        line = worse.after.play(Place(min(open_cells))).outcome
        assert line is not None
        name = LINE_NAMES[squares := line.lines[0].squares]
        fault, merit = f"{worse} lets {you} finish the {name}.", f"{better} blocks the {name}."
        yield Reason(Kind.ALLOWED_WIN, fault, merit, f"{you} has two in a row.", squares)
    if (cells := fork(better.after)) and not fork(worse.after):
        fault = f"{worse} misses a move that makes two threats at once."
        merit = f"{better} makes two threats at once, and {you} can block only one."
        yield Reason(Kind.MISSED_WIN, fault, merit, "Look for two threats at once.", cells)
    if (cells := _fork_allowed(worse)) and not _fork_allowed(better):
        fault = f"After {worse}, {you} can make two threats at once, and {me} can block only one."
        merit = f"After {better}, {you} has no safe way to make two threats."
        idea = f"Stop {you} from making two threats at once."
        yield Reason(Kind.ALLOWED_WIN, fault, merit, idea, cells)
    if all(map(can_fork, following(better.after))) and better.is_proven_to_win:
        fault = f"{worse} lets {you} find a defence."
        merit = f"{better} prepares two threats at once, and {you} cannot stop them."
        yield Reason(Kind.MISSED_WIN, fault, merit, "Prepare two threats at once.")
    if (most := _lines_through(better.move)) > (fewer := _lines_through(worse.move)):
        assert isinstance(better.move, Place)
        fault = f"{worse} takes a cell that is on only {fewer} lines."
        merit = f"{better} takes the {SQUARE_NAMES[better.move.square]} cell, on {most} lines."
        idea = "Take a cell that is on many lines."
        yield Reason(Kind.WEAK_SQUARES, fault, merit, idea, (better.move.square,))


def outlook(best: ClassicOption) -> Outlook | None:
    if cells := fork(best.state):
        lesson = "Next time, stop such a move before it is played."
        return Outlook(f"{best.you} has two threats, and you can block only one. {lesson}", cells)
    return None


def _lines_through(move: Move) -> int:
    assert isinstance(move, Place)
    return sum(move.square in line for line in LINES)


def _fork_allowed(option: ClassicOption) -> tuple[int, ...]:
    return next(filter(None, map(fork, following(option.after))), ())
