"""What the variants share: players, moves, outcomes and the interface of a state."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import Enum
from typing import ClassVar, Literal, TypeVar

from .grid import LINE_NAMES

S = TypeVar("S", bound="State")


class IllegalMove(ValueError):
    """A move that cannot be read or played. The message says why, in a player's words."""


class Player(str, Enum):
    X = "X"
    O = "O"  # noqa: E741

    def __str__(self) -> str:
        return self.value

    @property
    def opponent(self) -> Player:
        return Player.O if self is Player.X else Player.X


@dataclass(frozen=True)
class Move:
    """One ply. `str(move)` is its notation, which `State.parse_move` reads back."""

    #: False for a Quantum collapse, which takes no number and earns no time on the clock.
    is_turn: ClassVar[bool] = True


@dataclass(frozen=True)
class Place(Move):
    """One piece in one square: a Classic move, or the last box of a Quantum game."""

    square: int

    def __str__(self) -> str:
        return str(self.square)


@dataclass(frozen=True)
class Line:
    """Three in a row. In Quantum, `numbers` holds the subscripts of its pieces."""

    player: Player
    squares: tuple[int, int, int]
    numbers: tuple[int, ...] = ()

    @property
    def name(self) -> str:
        return LINE_NAMES[self.squares]


@dataclass(frozen=True)
class Outcome:
    """How a game ended: `winner` is None for a draw, and `explanation` says why in words.

    `lines` holds every finished line, the winner's first. `boards` is the count of small boards
    won by X and by O, in Super only.
    """

    winner: Player | None
    reason: Literal["line", "both lines", "board count", "no line"]
    explanation: str
    lines: tuple[Line, ...] = ()
    boards: tuple[int, int] | None = None

    def __str__(self) -> str:
        return f"{self.headline}: {self.explanation}"

    @property
    def headline(self) -> str:
        return f"{self.winner} wins" if self.winner else "Draw"


def win_by_line(
    lines: list[Line], of: str = "three", boards: tuple[int, int] | None = None
) -> Outcome:
    where = " and the ".join(line.name for line in lines)
    return Outcome(lines[0].player, "line", f"{of} in the {where}", tuple(lines), boards)


FULL_BOARD = Outcome(None, "no line", "the board is full and nobody has a line")


class State(ABC):
    """A position: immutable, hashable, comparable and picklable."""

    variant: ClassVar[str]
    #: The house rules on offer, the default first.
    tiebreaks: ClassVar[tuple[str, ...]] = ()

    #: The house rule in force, or None where the variant has none.
    tiebreak: str | None
    #: None until the game is over.
    outcome: Outcome | None

    @property
    @abstractmethod
    def turn(self) -> Player:
        """Whoever must act, the chooser of a collapse included."""

    def legal_moves(self) -> tuple[Move, ...]:
        """Every move that `play` accepts, in the order of their notation."""
        return () if self.outcome else self._moves()

    def parse_move(self, text: str) -> Move:
        """The move that `text` names. Raises `IllegalMove` unless it is legal here."""
        move = self._read(text.strip())
        self._require_legal(move)
        return move

    def play(self: S, move: Move) -> S:
        """The state after `move`. Raises `IllegalMove` unless it is legal here."""
        self._require_legal(move)
        return self._after(move)

    def _require_legal(self, move: Move) -> None:
        if self.outcome:
            raise IllegalMove("the game is over")
        if reason := self._why_illegal(move):
            raise IllegalMove(reason)

    @abstractmethod
    def _moves(self) -> tuple[Move, ...]: ...

    @abstractmethod
    def _read(self, text: str) -> Move: ...

    @abstractmethod
    def _why_illegal(self, move: Move) -> str | None: ...

    @abstractmethod
    def _after(self: S, move: Move) -> S: ...
