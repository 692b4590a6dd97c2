"""An idea is advice that some moves follow. A reason is an idea that the engine has borne out.

Saved progress and the JSON know each kind of error by its value."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

from tictactoe_tui.engines.base import Verdict
from tictactoe_tui.games import Move, State
from tictactoe_tui.games.grid import LINE_NAMES, SQUARE_NAMES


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
    def is_vague(self) -> bool:
        """Whether it says only where a move plays or sends, and nothing that follows from it."""
        return self in (Kind.WEAK_BOARD, Kind.WEAK_SQUARES)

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


class Option(Generic[S]):
    """A legal move, and what can be seen of it."""

    def __init__(self, state: S, move: Move) -> None:
        self.state, self.move, self.after = state, move, state.play(move)
        self.me, self.you = state.turn, state.turn.opponent

    @cached_property
    def replies(self) -> dict[Move, S]:
        return {reply: self.after.play(reply) for reply in self.after.legal_moves()}


class WhatIf(NamedTuple):
    """The position after a move, without the one thing that an idea blames."""

    state: State
    #: The replies that are forbidden.
    banned: Collection[Move] = ()
    #: The other way round: the position after the better move, with that one thing added.
    spoilt: State | None = None


M = TypeVar("M", bound=Option)  # type: ignore[type-arg]


@dataclass(frozen=True, eq=False)
class Idea(Generic[M]):
    """Its texts are clauses, with no full stop. Only `advice` speaks to the player."""

    kind: Kind
    #: What to do. It says exactly what `follows` tests.
    advice: str
    follows: Callable[[M], object]
    #: What a move that follows it does.
    merit: Callable[[M], str]
    #: (a move that does not follow it, one that does) → what is wrong, or "" if that does not show.
    fault: Callable[[M, M], str] = lambda worse, better: ""
    #: The same two → the test of it. Without one, the moves that follow it are the test.
    what_if: Callable[[M, M], WhatIf] | None = None
    #: The line that it is about, if it is good advice only where a proof runs through that line.
    about: str = ""


class Reason(NamedTuple):
    """How two moves differ. `fault` and `merit` each follow a move's name, and stand alone."""

    kind: Kind
    worse: Verdict
    better: Verdict
    fault: str
    merit: str

    @property
    def squares(self) -> tuple[int, ...]:
        return squares_named(self.fault) or squares_named(self.merit)

    def __str__(self) -> str:
        return f"{self.worse.move} {self.fault} {self.better.move} {self.merit}"


_PLACES: dict[str, tuple[int, ...]] = {
    **{f"the {name}": line for line, name in LINE_NAMES.items()},
    **{f"the {name} board": (board,) for board, name in SQUARE_NAMES.items()},
}


def joined(clauses: Iterable[str]) -> str:
    """Join one or two clauses, and say once what both begin with."""
    first, *others = clauses
    if not others or others[0] == first:
        return first
    start, cannot, deed = others[0].partition(" cannot ")
    if cannot and first.startswith(start + cannot):
        return f"{first} or {deed}"
    is_said = first.startswith("sends ") and others[0].startswith(first.partition(",")[0])
    return first if is_said else f"{first}, and {others[0]}"


def squares_named(text: str) -> tuple[int, ...]:
    """What to mark on the board: the first small board or line that `text` names."""
    place = re.search("|".join(_PLACES), text)
    return _PLACES[place[0]] if place else ()
