"""A reason compares a worse move with a better one, and names a kind of error.

Saved progress and the JSON know each kind by its value."""

from __future__ import annotations

from enum import Enum
from itertools import accumulate
from typing import Generic, NamedTuple, TypeVar

from tictactoe_tui.engines.base import Verdict
from tictactoe_tui.games import State
from tictactoe_tui.tactics.common import following


class Kind(Enum):
    MISSED_WIN = "missed-win"
    ALLOWED_WIN = "allowed-win"
    GAVE_BOARD = "gave-board"
    MISSED_BOARD = "missed-board"
    FREE_MOVE = "free-move"
    TRAP = "trap"
    GAVE_TWO = "gave-two"
    MISSED_TWO = "missed-two"
    MISSED_BLOCK = "missed-block"
    WEAK_BOARD = "weak-board"
    BAD_LOOP = "bad-loop"
    MISSED_LOOP = "missed-loop"
    WRONG_COLLAPSE = "wrong-collapse"
    WEAK_SQUARES = "weak-squares"
    LONG_TERM = "long-term"

    def __str__(self) -> str:
        return self.value

    @property
    def label(self) -> str:
        """What a player reads."""
        return _LABELS[self]


_LABELS = {
    Kind.MISSED_WIN: "Missing a win",
    Kind.ALLOWED_WIN: "Allowing a win",
    Kind.GAVE_BOARD: "Giving a board away",
    Kind.MISSED_BOARD: "Missing a board",
    Kind.FREE_MOVE: "Giving a free move",
    Kind.TRAP: "Overlooking a trap",
    Kind.GAVE_TWO: "Allowing two in a row",
    Kind.MISSED_TWO: "Missing two in a row",
    Kind.MISSED_BLOCK: "Missing a block",
    Kind.WEAK_BOARD: "Letting a board slip",
    Kind.BAD_LOOP: "Closing a bad loop",
    Kind.MISSED_LOOP: "Missing a good loop",
    Kind.WRONG_COLLAPSE: "The wrong collapse",
    Kind.WEAK_SQUARES: "Picking weak squares",
    Kind.LONG_TERM: "A long-term matter",
}


S = TypeVar("S", bound=State)


class Reason(NamedTuple):
    """How two moves differ. Each sentence stands alone, and names no move but its own."""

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
