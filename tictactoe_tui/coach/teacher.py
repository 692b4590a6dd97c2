"""Decides what the coach says about a move in a teaching game. Mostly it says nothing."""

from __future__ import annotations

from typing import NamedTuple

from tictactoe_tui.engines.base import Effort, Verdict
from tictactoe_tui.games import Move, State

from .contrast import contrast
from .grades import Grade
from .reasons.reason import Kind
from .review import Graded, grade
from .verifier import Verifier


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
    graded = grade(state, move, Effort())
    is_serious = graded.sign and graded.loss > Grade.INACCURACY.most_lost
    if (reason := graded.reason) and is_serious and not graded.was_decided:
        said = f"Your move {reason.fault}", f"{reason.better.move} {reason.merit}"
        return Comment(True, f"{move} is {graded.verdict}", said, reason.worse.line, reason.squares)
    is_lost = graded.was_decided and graded.best.score < 0
    is_good = graded.mattered and not (graded.loss or is_lost)
    return _praise(state, graded) if may_praise and is_good else None


def _praise(state: State, good: Graded) -> Comment | None:
    """A move earns praise if the most tempting other one is an error that can be explained."""
    verifier, move = Verifier(state), good.played.move
    if move not in verifier.good or not verifier.bad:
        return None
    tempting, scores = verifier.bad[0], verifier.scores
    worse = Verdict(tempting, scores[tempting], good.proven, (tempting,))
    reason = contrast(verifier, worse, good.played._replace(score=scores[move]))
    if reason.kind is Kind.LONG_TERM or reason.kind.is_vague or reason.better.move != move:
        return None
    return Comment(False, "Good move", (f"{move} {reason.merit}",))
