"""Lessons, which are data: `data/lessons-VARIANT.json` is a list of steps."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from tictactoe_tui.games import Move
from tictactoe_tui.games.history import Game

from .effects import effect_of


@dataclass(frozen=True)
class Step:
    variant: str
    title: str
    #: The moves that lead to its position.
    moves: str
    says: str
    asks: str
    #: What it says once the right move is played.
    then: str
    #: The right moves, with spaces between. If there are none, any move will do.
    answers: str = ""
    #: Follows the account of what a wrong move would do.
    nudge: str = ""
    physics: str = ""

    @property
    def game(self) -> Game:
        return Game.start(self.variant, None, self.moves.split())

    @property
    def right_moves(self) -> tuple[Move, ...]:
        state = self.game.state
        return tuple(map(state.parse_move, self.answers.split())) or state.legal_moves()

    def objection(self, move: Move) -> str | None:
        if move in self.right_moves:
            return None
        return f"Not that one: it {effect_of(self.game.state, move)}. {self.nudge}"


@cache
def lesson(variant: str) -> tuple[Step, ...]:
    path = Path(__file__).with_name("data") / f"lessons-{variant}.json"
    return tuple(Step(variant, **step) for step in json.loads(path.read_bytes()))
