"""Lessons, which are data: `data/lessons-VARIANT.json` is a list of steps."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from tictactoe_tui.games import Move
from tictactoe_tui.games.history import Game
from tictactoe_tui.storage.progress import Progress
from tictactoe_tui.words.moves import effect_of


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


def steps_done(variant: str, progress: Progress) -> int:
    return len(progress.done("lessons", variant) & {step.title for step in lesson(variant)})


class LessonRun:
    """A lesson being taken. It opens at the first step that is not done."""

    def __init__(self, variant: str, progress: Progress) -> None:
        self.steps, self._progress = lesson(variant), progress
        done = progress.done("lessons", variant)
        self.open(next((n for n, step in enumerate(self.steps) if step.title not in done), 0))

    @property
    def step(self) -> Step:
        return self.steps[self.index]

    @property
    def is_last(self) -> bool:
        return self.index + 1 == len(self.steps)

    def open(self, index: int) -> None:
        self.index, self.passed = index, False
        self.game = self.step.game
        #: What was wrong with the latest try.
        self.objection = ""

    def attempt(self, move: Move) -> None:
        """A wrong move is not played."""
        self.objection = self.step.objection(move) or ""
        if not self.objection:
            self.game, self.passed = self.game.play(move), True
            self._progress.add("lessons", self.step.variant, self.step.title)
