"""A `Scene` decides how a board looks, and a `Drawing` is what a variant supplies to draw it."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import count, cycle
from typing import Any, Generic, NamedTuple, TypeVar

from tictactoe_tui.games import Move, Player, State
from tictactoe_tui.games.history import Game

from .canvas import Canvas, Extent

Spot = tuple[int, int]


class Cursor(NamedTuple):
    #: Column and row, from 0, over the whole board.
    spot: Spot
    #: Half a move: the first box of a pair, or the board whose digit was typed.
    picked: int | None = None


def spot_of(square: int) -> Spot:
    return (square - 1) % 3, (square - 1) // 3


def square_at(spot: Spot) -> int:
    return spot[1] * 3 + spot[0] + 1


def nearest(spot: Spot, spots: Collection[Spot]) -> Spot:
    return min(spots, key=lambda s: ((s[0] - spot[0]) ** 2 + (s[1] - spot[1]) ** 2, s))


def nearest_square(previous: Cursor | None, squares: Collection[int]) -> Cursor:
    """Returns a cursor on the one of `squares` nearest to `previous`, or to the centre."""
    return Cursor(nearest(previous.spot if previous else (1, 1), [*map(spot_of, squares)]))


def step(spot: Spot, dx: int, dy: int, spots: Collection[Spot]) -> Spot:
    """Returns the next spot in a direction: straight on if possible, and the same one at the edge.

    Spots that rows and columns alone never lead to are taken on the way, so none is stranded.
    """
    columns, rows = {spot[0]}, {spot[1]}
    for _ in range(4):
        rows |= {y for x, y in spots if x in columns}
        columns |= {x for x, y in spots if y in rows}

    def ahead(other: Spot) -> int:
        return (other[0] - spot[0]) * dx + (other[1] - spot[1]) * dy

    def sideways(other: Spot) -> int:
        return abs((other[0] - spot[0]) * dy + (other[1] - spot[1]) * dx)

    onward = [other for other in spots if ahead(other) > 0]
    preferred = [other for other in onward if not sideways(other) or other[0] not in columns]
    return min(preferred or onward or [spot], key=lambda s: (ahead(s), sideways(s), s))


S = TypeVar("S", bound=State)


class Sketch(NamedTuple):
    """What the coach draws on a position."""

    #: A line that may be played from here, shown as numbered ghost moves.
    ghosts: tuple[Move, ...] = ()
    #: The small boards, boxes or cells that a reason is about.
    squares: tuple[int, ...] = ()
    #: The number of the first ghost, once the line has been stepped into.
    first: int = 1

    def labels(self, mover: Player) -> dict[Move, tuple[str, Player]]:
        """Each ghost's label and player, in a game where the players take turns."""
        players = cycle((mover, mover.opponent))
        numbered = zip(self.ghosts, count(self.first), players)
        return {move: (f"{player.lower()}{n}", player) for move, n, player in numbered}


NO_SKETCH = Sketch()
#: A line of three lights up in so many frames, a square at a time.
WINNING_FRAMES = 6


@dataclass(frozen=True)
class Scene(Generic[S]):
    """A position, with all that is marked on it."""

    state: S
    before: S | None = None
    last_move: Move | None = None
    cursor: Cursor | None = None
    #: False while the move is not the keyboard's to make: nothing is previewed.
    live: bool = False
    #: In a review, the move that was played in this position.
    played: Move | None = None
    hint: Move | None = None
    keypad: bool = False
    #: How many steps of the last move have been shown, while it is still playing out.
    frame: int | None = None
    #: False where advice is refused: nothing may then show what a move would win.
    verdicts: bool = True
    #: False where the terminal or the theme cannot tint a box, so that dots divide them.
    tints: bool = True
    #: True once a game has ended off the board, so that nowhere is shown as open to play.
    ended: bool = False
    sketch: Sketch = NO_SKETCH
    #: Whether Super's open boards say who is likely to take them.
    forecast: bool = False

    @staticmethod
    def of(game: Game) -> Scene[State]:
        return Scene(game.state, game.states[game.ply - 1] if game.ply else None, game.last_move)

    def lit(self, delay: int = 0, lines: Sequence[Sequence[int]] = ()) -> set[int]:
        """Returns the squares that are lit by now, of lines that begin after `delay` frames.

        The lines are by default those that ended the game.
        """
        outcome = self.state.outcome
        lines = lines or [line.squares for line in (outcome.lines if outcome else ())]
        count = 3 if self.frame is None else max(self.frame - delay + 2, 0) // 2
        return {square for line in lines for square in line[:count]}

    def digit_for(self, square: int) -> int:
        return keypad_swap(square) if self.keypad else square


class Drawing(NamedTuple):
    #: The sizes that it can be drawn at, smallest first.
    sizes: Sequence[Extent]
    draw: Callable[[Scene[Any], Extent], Canvas]
    #: (column, row, size) → the spot that is drawn there.
    spot_at: Callable[[int, int, Extent], Spot | None]
    #: The pictures beside the rules, by the key of their section.
    diagrams: Mapping[str, Sequence[str]]
    #: The moves that lead to its picture in the menu.
    sample: str
    #: What the forecast's labels mean, if it draws one.
    forecast_key: str = ""

    def size_within(self, width: int, height: int) -> Extent:
        """Returns the largest size that fits, or else the smallest."""
        fitting = [size for size in self.sizes if size[0] <= width and size[1] <= height]
        return max(fitting, key=lambda size: size[::-1], default=self.sizes[0])


def keypad_swap(digit: int) -> int:
    """Turns a keypad's digit into a square, or back, by swapping the top and bottom rows."""
    return digit + 6 * (1 - (digit - 1) // 3)


def ink_of(player: Player) -> str:
    return player.value.lower()
