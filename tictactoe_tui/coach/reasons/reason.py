"""A reason compares two options in one position: a worse move and a better one."""

from __future__ import annotations

from itertools import accumulate
from typing import Generic, NamedTuple, TypeVar

from tictactoe_tui.engines.base import Verdict
from tictactoe_tui.games import State
from tictactoe_tui.tactics.common import following

from .kinds import Kind

S = TypeVar("S", bound=State)


class Reason(NamedTuple):
    """Each sentence stands alone, and names no move but its own."""

    kind: Kind
    #: What is wrong with the worse move, and is not wrong with the better one.
    fault: str
    #: What the better move does, and the worse one does not.
    merit: str
    #: What to look for, to find the better move.
    idea: str
    #: The small boards, boxes or cells that it is about.
    squares: tuple[int, ...] = ()

    def __str__(self) -> str:
        return f"{self.fault} {self.merit}"


class Outlook(NamedTuple):
    """How the game will be decided, for a position in which no move is better than another."""

    text: str
    squares: tuple[int, ...] = ()


class Option(Generic[S]):
    """A move, and the positions along the line that is expected after it."""

    def __init__(self, state: S, verdict: Verdict) -> None:
        self.state, self.verdict, self.move = state, verdict, verdict.move
        self.me, self.you = state.turn, state.turn.opponent
        self.line = verdict.line or (verdict.move,)
        #: One for each move of the line.
        self.states: list[S] = [*accumulate(self.line, State.play, initial=state)][1:]
        self.after = self.states[0]

    def __str__(self) -> str:
        return str(self.move)

    @property
    def is_proven_to_lose(self) -> bool:
        return self.verdict.proven and self.verdict.score < 0

    @property
    def is_proven_to_win(self) -> bool:
        return self.verdict.proven and self.verdict.score > 0

    def replies(self) -> list[S]:
        """The position after the expected reply or, if none is known, after each legal one."""
        return self.states[1:2] or following(self.after)
