"""The ideas of Classic, the most concrete first."""

from collections.abc import Iterator

from tictactoe_tui.games.classic import ClassicState
from tictactoe_tui.games.core import Place
from tictactoe_tui.games.grid import LINES
from tictactoe_tui.tactics.classic import can_fork, fork, threats
from tictactoe_tui.tactics.common import winning_squares

from .reason import Idea, Kind, Option

ClassicOption = Option[ClassicState]


def _lines(option: ClassicOption) -> int:
    assert isinstance(option.move, Place)
    return sum(option.move.square in line for line in LINES)


def _line_left_open(option: ClassicOption) -> str:
    outcome = option.after.play(Place(min(threats(option.after)))).outcome
    assert outcome is not None
    return outcome.lines[0].name


def appeal(option: ClassicOption) -> float:
    """How much a move tempts a beginner."""
    return 5 * len(winning_squares(option.after.cells, option.me)) + _lines(option)


def ideas(state: ClassicState) -> Iterator[Idea[ClassicOption]]:
    me, you = state.turn, state.turn.opponent
    yield Idea(
        Kind.ALLOWED_WIN,
        f"block {you}'s two in a row",
        lambda o: not threats(o.after),
        lambda o: f"blocks {you}'s two in a row",
        lambda worse, _: f"lets {you} finish the {_line_left_open(worse)}",
    )
    yield Idea(
        Kind.MISSED_WIN,
        "make two threats at once",
        lambda o: fork(o.after),
        lambda o: f"makes two threats at once, and {you} can block only one",
        lambda worse, _: "misses a move that makes two threats at once",
    )
    yield Idea(
        Kind.ALLOWED_WIN,
        f"stop {you} from making two threats at once",
        lambda o: not any(map(fork, o.replies.values())),
        lambda o: f"leaves {you} no safe way to make two threats",
        lambda worse, _: f"lets {you} make two threats at once, and {me} can block only one",
    )
    yield Idea(
        Kind.MISSED_WIN,
        f"prepare two threats at once, in a way that {you} cannot stop",
        lambda o: o.replies and all(map(can_fork, o.replies.values())),
        lambda o: f"prepares two threats at once, and {you} cannot stop them",
        lambda worse, _: f"lets {you} find a defence",
    )
    most = max(_lines(Option(state, move)) for move in state.legal_moves())
    yield Idea(
        Kind.WEAK_SQUARES,
        "take a cell that is on the most lines",
        lambda o: _lines(o) == most,
        lambda o: f"takes a cell that is on {most} lines",
        lambda worse, _: f"takes a cell that is on only {_lines(worse)} lines",
    )
