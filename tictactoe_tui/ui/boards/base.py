"""What a variant must supply to be played on screen."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from tictactoe_tui.games import IllegalMove, Move, Outcome, Player, State
from tictactoe_tui.games.history import Game

from ..canvas import Canvas, Span, Text, prose
from ..widgets.panel import Panel
from .cursor import Cursor, Spot, step

S = TypeVar("S", bound=State)


class Size(NamedTuple):
    width: int
    height: int


@dataclass(frozen=True)
class Scene(Generic[S]):
    """Everything that decides how a board looks."""

    state: S
    before: S | None = None
    last_move: Move | None = None
    cursor: Cursor | None = None
    #: False while the move is not the keyboard's to make: nothing is previewed.
    live: bool = True
    #: True in a review, where the cursor stands on the move that was played.
    played: bool = False
    hint: Move | None = None
    keypad: bool = False
    #: How many steps of the last move have been shown, while it is still playing out.
    frame: int | None = None
    #: False in a puzzle, where saying who would win gives the answer away.
    verdicts: bool = True

    @staticmethod
    def of(game: Game, cursor: Cursor | None = None) -> Scene[State]:
        before = game.states[game.ply - 1] if game.ply else None
        return Scene(game.state, before, game.last_move, cursor)

    def digit_for(self, square: int) -> int:
        return keypad_swap(square) if self.keypad else square


def keypad_swap(digit: int) -> int:
    """A keypad's digit to a square, or back: the top and bottom rows change places."""
    return digit + 6 * (1 - (digit - 1) // 3)


def ink_of(player: Player) -> str:
    return player.value.lower()


def would(outcome: Outcome) -> str:
    return f"{outcome.winner} would win" if outcome.winner else "it would be a draw"


def ending_preview(subject: str, outcome: Outcome, mover: Player) -> list[Span]:
    ink = "orange" if outcome.winner is mover.opponent else "good"
    return prose(f"With {subject}, {would(outcome)}.", ink)


def warning(text: str) -> list[Span]:
    return [Span("! ", "orange"), *prose(text, "orange")]


def legend(*rows: tuple[Text, str]) -> Panel:
    lines = [[*sample, *prose(f" {meaning}", "muted")] for sample, meaning in rows]
    return Panel("Key", lines, spare=3)


class Board(ABC, Generic[S]):
    """`enter` and `type_digit` return a move, or the cursor with half of one.

    They may raise `IllegalMove`; a move that they return is checked when it is played.
    """

    #: The sizes that it can be drawn at, smallest first.
    sizes: Sequence[Size]

    @abstractmethod
    def spots(self, state: S, cursor: Cursor) -> list[Spot]:
        """Where the cursor may rest."""

    @abstractmethod
    def home(self, state: S, previous: Cursor | None) -> Cursor:
        """Where the cursor goes when `state` comes up."""

    def move_cursor(self, state: S, cursor: Cursor, dx: int, dy: int) -> Cursor:
        return cursor._replace(spot=step(cursor.spot, dx, dy, self.spots(state, cursor)))

    @abstractmethod
    def enter(self, state: S, cursor: Cursor) -> Cursor | Move: ...

    @abstractmethod
    def type_digit(self, state: S, cursor: Cursor, square: int) -> Cursor | Move: ...

    @abstractmethod
    def point_at(self, move: Move) -> Cursor:
        """The cursor from which Enter plays `move`."""

    @abstractmethod
    def spot_at(self, x: int, y: int, size: Size) -> Spot | None:
        """The spot under the mouse."""

    @abstractmethod
    def draw(self, scene: Scene[S], size: Size) -> Canvas: ...

    @abstractmethod
    def prompt(self, scene: Scene[S]) -> tuple[str, str]:
        """What the mover is to do ("move" or "collapse"), and the rest of that sentence."""

    @abstractmethod
    def preview(self, scene: Scene[S], cursor: Cursor) -> Text:
        """What the move under the cursor would do."""

    @abstractmethod
    def legend(self, scene: Scene[S]) -> Panel: ...

    def aimed_move(self, state: S, cursor: Cursor) -> Move | None:
        """The legal move that Enter would play."""
        try:
            move = self.enter(state, cursor)
        except IllegalMove:
            return None
        return move if isinstance(move, Move) and move in state.legal_moves() else None

    def moves_within_aim(self, state: S, cursor: Cursor) -> list[Move]:
        """The move that Enter would play, or all those that it would begin."""
        cursors = [cursor]
        with suppress(IllegalMove):
            if isinstance(half := self.enter(state, cursor), Cursor):
                cursors = [half._replace(spot=spot) for spot in self.spots(state, half)]
        return [move for aim in cursors if (move := self.aimed_move(state, aim))]

    def spotlight(self, scene: Scene[S]) -> Panel | None:
        """A panel that matters more than the players' names just now."""
        return None

    def standing(self, state: S, player: Player | None) -> str:
        """How a player is doing, or with None what belongs to neither."""
        return ""

    def label(self, player: Player, number: int) -> list[Span]:
        """What stands before a move in the move list."""
        return [Span(f"{number:>2} ", "muted"), Span(player.value, ink_of(player))]

    def frames(self, before: S, move: Move) -> int:
        """How many steps `move` takes to play out."""
        return 0
