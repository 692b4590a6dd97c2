"""A game's history, with undo and redo, for every variant."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import accumulate

from .core import Move, State
from .quantum import Collapse
from .variants import new_game


@dataclass(frozen=True)
class Game:
    """A line of play and a place in it. The moves past `ply` are the ones that redo replays."""

    states: tuple[State, ...]
    line: tuple[Move, ...] = ()
    ply: int = 0

    @staticmethod
    def start(variant: str, tiebreak: str | None = None, moves: Iterable[str] = ()) -> Game:
        game = Game((new_game(variant, tiebreak),))
        for text in moves:
            game = game.play(game.state.parse_move(text))
        return game

    @property
    def state(self) -> State:
        return self.states[self.ply]

    @property
    def moves(self) -> tuple[Move, ...]:
        return self.line[: self.ply]

    @property
    def undone(self) -> tuple[Move, ...]:
        return self.line[self.ply :]

    @property
    def last_move(self) -> Move | None:
        return self.line[self.ply - 1] if self.ply else None

    @property
    def numbers(self) -> list[int]:
        """The number of each move of the line. A collapse shares that of the mark before it."""
        return list(accumulate(int(not isinstance(move, Collapse)) for move in self.line))

    def play(self, move: Move) -> Game:
        """The game after `move`, which replaces anything that was undone."""
        states = (*self.states[: self.ply + 1], self.state.play(move))
        return Game(states, (*self.moves, move), self.ply + 1)

    def at(self, ply: int) -> Game:
        """The same line seen at `ply`, or at the nearer end if that is out of range."""
        return replace(self, ply=max(0, min(ply, len(self.line))))

    def cut(self) -> Game:
        """The game as it stands, with nothing to redo."""
        return Game(self.states[: self.ply + 1], self.moves, self.ply)
