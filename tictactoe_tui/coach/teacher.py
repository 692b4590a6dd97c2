"""Decides what the coach says about a move in a teaching game. Mostly it says nothing."""

from __future__ import annotations

from typing import NamedTuple

from tictactoe_tui.engines.base import Effort
from tictactoe_tui.engines.registry import judge
from tictactoe_tui.games import Move, State

from .contrast import contrast
from .grades import Grade
from .hints import by_appeal
from .reasons.reason import Kind
from .review import Graded

#: Letting a proven win go to a draw is pointed out only if the win was this many plies away.
_PLIES_IN_SIGHT = 5
_HARD_TO_SEE = (Kind.LONG_TERM, Kind.WEAK_BOARD, Kind.WEAK_SQUARES)


class Comment(NamedTuple):
    is_warning: bool
    #: A few words, such as "87 is a mistake".
    heading: str
    sentences: tuple[str, ...]
    #: The move, and the play that is expected after it.
    line: tuple[Move, ...] = ()
    #: The small boards, boxes or cells that it is about.
    squares: tuple[int, ...] = ()


def comment_on(state: State, move: Move, may_praise: bool) -> Comment | None:
    """A warning about `move`, or praise, or None. It runs in the engine's process."""
    if len(state.legal_moves()) == 1:
        return None
    graded = Graded(state.turn, *judge(state, move, Effort()))
    if _is_a_real_mistake(graded):
        reason, heading = contrast(state, graded.played, graded.best), f"{move} is {graded.verdict}"
        return Comment(
            True, heading, (reason.fault, reason.merit), graded.played.line, reason.squares
        )
    is_lost = graded.was_decided and graded.best.score < 0
    is_good = graded.mattered and not (graded.loss or is_lost)
    return _praise(state, graded) if may_praise and is_good else None


def _is_a_real_mistake(graded: Graded) -> bool:
    played, best = graded.played, graded.best
    if graded.loss <= Grade.INACCURACY.most_lost:
        return False
    if played.proven and played.score == 0:
        return len(best.line) <= _PLIES_IN_SIGHT or not best.proven
    return not graded.was_decided


def _praise(state: State, good: Graded) -> Comment | None:
    """A move earns praise if the most tempting other one is an error that can be explained."""
    move = good.played.move
    tempting = by_appeal(state, [other for other in state.legal_moves() if other != move])[0]
    other = Graded(state.turn, *judge(state, tempting, Effort()))
    if not other.is_error:
        return None
    reason = contrast(state, other.played, other.best if other.best.move == move else good.played)
    return None if reason.kind in _HARD_TO_SEE else Comment(False, "Good move", (reason.merit,))
