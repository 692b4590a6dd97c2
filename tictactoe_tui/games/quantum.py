"""In Quantum Tic Tac Toe, marks come in entangled pairs, and a loop makes them collapse."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import combinations
from typing import ClassVar, NamedTuple

from .core import FULL_BOARD, IllegalMove, Line, Move, Outcome, Place, Player, State, win_by_line
from .grid import SQUARES, lines_of, with_square

_NOTATION = "a Quantum move is a pair such as 1-9, a collapse such as @4, or the last box"


@dataclass(frozen=True)
class Pair(Move):
    """A move that puts one spooky mark in two boxes."""

    low: int
    high: int

    @staticmethod
    def of(first: int, second: int) -> Pair:
        return Pair(min(first, second), max(first, second))

    def __str__(self) -> str:
        return f"{self.low}-{self.high}"


@dataclass(frozen=True)
class Collapse(Move):
    """A choice of the box in which the mark that closed a loop settles."""

    is_turn: ClassVar[bool] = False

    box: int

    def __str__(self) -> str:
        return f"@{self.box}"


def owner_of(number: int) -> Player:
    return Player.X if number % 2 else Player.O


class Spooky(NamedTuple):
    """A spooky mark is in two boxes at once."""

    number: int
    boxes: tuple[int, int]

    def other_box(self, box: int) -> int:
        return self.boxes[0] if box == self.boxes[1] else self.boxes[1]


@dataclass(frozen=True)
class QuantumState(State):
    """A position of Quantum Tic Tac Toe."""

    variant: ClassVar[str] = "quantum"
    tiebreaks: ClassVar[tuple[str, ...]] = ("average", "earliest")

    tiebreak: str | None = "average"
    #: The number of the classic piece in each box, or 0.
    pieces: tuple[int, ...] = (0,) * 9
    #: Oldest first.
    spooky: tuple[Spooky, ...] = ()
    #: The mark that closed a loop, while its collapse is awaited.
    closing: Spooky | None = None
    outcome: Outcome | None = None

    @property
    def next_number(self) -> int:
        return len(self.spooky) + 10 - self.pieces.count(0)

    @property
    def turn(self) -> Player:
        # The chooser of a collapse is also the owner of the next mark.
        return owner_of(self.next_number)

    @property
    def open_boxes(self) -> tuple[int, ...]:
        return tuple(box for box in SQUARES if not self.pieces[box - 1])

    @property
    def loop(self) -> tuple[Spooky, ...]:
        """These marks form the loop, if there is one. Marks that only hang from it are left out."""
        marks = self.spooky
        while True:
            links = Counter(box for mark in marks for box in mark.boxes)
            kept = tuple(mark for mark in marks if all(links[box] > 1 for box in mark.boxes))
            if kept == marks:
                return marks
            marks = kept

    def marks_in(self, box: int) -> list[Spooky]:
        return [mark for mark in self.spooky if box in mark.boxes]

    def linked_to(self, box: int) -> set[int]:
        """Returns `box` and every box entangled with it, directly or through others."""
        linked, frontier = {box}, [box]
        for here in frontier:
            for mark in self.marks_in(here):
                if (other := mark.other_box(here)) not in linked:
                    linked.add(other)
                    frontier.append(other)
        return linked

    def chain(self, box: int) -> list[tuple[int, int]]:
        """Lists each mark's (number, box) as it settles, if the closing mark goes to `box`."""
        assert self.closing is not None
        settled = [(self.closing.number, box)]
        placed = {self.closing.number}
        for _, taken in settled:
            for mark in self.marks_in(taken):
                if mark.number not in placed:
                    placed.add(mark.number)
                    settled.append((mark.number, mark.other_box(taken)))
        return settled

    def possible_boards(self) -> list[tuple[int, ...]]:
        """Lists each way to put every spooky mark in one of its boxes, with no two in one box.

        A board has the number of the mark in each box, or 0. There are 27 at most.
        """
        boards = [self.pieces]
        for number, boxes in self.spooky:
            boards = [
                with_square(b, box, number) for b in boards for box in boxes if not b[box - 1]
            ]
        return boards

    def why_not_box(self, box: int) -> str | None:
        """Says why nothing more can go in `box`, or returns None if it is open."""
        if number := self.pieces[box - 1]:
            return f"box {box} already holds a classic {owner_of(number)}"
        return None

    def _moves(self) -> tuple[Move, ...]:
        if self.closing:
            return tuple(Collapse(box) for box in self.closing.boxes)
        boxes = self.open_boxes
        if len(boxes) == 1:
            return (Place(boxes[0]),)
        return tuple(Pair(low, high) for low, high in combinations(boxes, 2))

    def _read(self, text: str) -> Move:
        if re.fullmatch("[1-9]-[1-9]", text):
            return Pair.of(int(text[0]), int(text[2]))
        if re.fullmatch("@[1-9]", text):
            return Collapse(int(text[1]))
        if re.fullmatch("[1-9]", text):
            return Place(int(text))
        raise IllegalMove(_NOTATION)

    def _why_illegal(self, move: Move) -> str | None:
        if self.closing:
            low, high = self.closing.boxes
            if isinstance(move, Collapse) and move.box in (low, high):
                return None
            return f"a loop is waiting: {self.turn} must collapse it in box {low} or box {high}"
        if isinstance(move, Collapse):
            return "there is no loop to collapse"
        boxes = self.open_boxes
        if len(boxes) == 1:
            if move == Place(boxes[0]):
                return None
            return f"only box {boxes[0]} is left: take it with a single piece"
        if isinstance(move, Place):
            return "a move needs two boxes until only one is left"
        if not (isinstance(move, Pair) and 1 <= move.low <= move.high <= 9):
            return _NOTATION
        if move.low == move.high:
            return "the two marks of a pair need two different boxes"
        return self.why_not_box(move.low) or self.why_not_box(move.high)

    def _after(self, move: Move) -> QuantumState:
        if isinstance(move, Pair):
            mark = Spooky(self.next_number, (move.low, move.high))
            closing = mark if move.high in self.linked_to(move.low) else None
            return replace(self, spooky=(*self.spooky, mark), closing=closing)
        if isinstance(move, Collapse):
            return self._settle(self.chain(move.box))
        assert isinstance(move, Place)
        return self._settle([(self.next_number, move.square)])

    def _settle(self, chain: list[tuple[int, int]]) -> QuantumState:
        pieces = self.pieces
        for number, box in chain:
            pieces = with_square(pieces, box, number)
        spooky = tuple(mark for mark in self.spooky if mark.number not in pieces)
        return QuantumState(self.tiebreak, pieces, spooky, None, self._judge(pieces))

    def _judge(self, pieces: tuple[int, ...]) -> Outcome | None:
        owners = [number and owner_of(number) for number in pieces]
        lines = [
            Line(player, squares, tuple(pieces[box - 1] for box in squares))
            for player in Player
            for squares in lines_of(owners, player)
        ]
        if not lines:
            return None if 0 in pieces else FULL_BOARD
        if lines[0].player is lines[-1].player:
            return win_by_line(lines)
        if self.tiebreak == "earliest":
            first, second = sorted(lines, key=lambda line: max(line.numbers))
            why = f"the earlier last mark wins, {max(first.numbers)} against {max(second.numbers)}"
        else:
            first, second = sorted(lines, key=average)
            why = f"the lower average wins, {average(first):.1f} against {average(second):.1f}"
        return Outcome(first.player, "both lines", f"both have a line; {why}", (first, second))


def average(line: Line) -> float:
    return sum(line.numbers) / 3
