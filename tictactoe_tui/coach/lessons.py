"""Lessons are data: `data/lessons-VARIANT.json` and `strategy-VARIANT.json` list their steps.

A step that speaks of the screen has a "spoken" object, with other text for those fields.
"""

import json
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from tictactoe_tui.games import Move
from tictactoe_tui.games.history import Game
from tictactoe_tui.storage.progress import Progress
from tictactoe_tui.words.moves import facts_of
from tictactoe_tui.words.wording import without_subscripts

from .hints import idea_behind

_DATA = Path(__file__).with_name("data")
_MISSED = {"win": "That does not force a win.", "draw": "That loses to best play."}


class LessonStep(NamedTuple):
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
    #: What every wrong move fails to do, as a sentence.
    miss: str = ""
    #: This pointer follows the miss.
    nudge: str = ""
    #: In a strategy step, "win" or "draw": what the answers, and no other moves, force.
    goal: str = ""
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
        return f"{self.miss or self._cost_of(move) or _MISSED[self.goal]} {self.nudge}"

    def _cost_of(self, move: Move) -> str:
        """Names a drawback of `move` that the right move does not have, or returns ""."""
        state = self.game.state
        paid = {fact.kind for fact in facts_of(state, self.right_moves[0])}
        costs = (f for f in facts_of(state, move) if f.weight == "cost" and f.kind not in paid)
        return next((f"That {cost.idea}." for cost in costs), "")


@cache
def lesson(variant: str, strategy: bool = False, spoken: bool = False) -> tuple[LessonStep, ...]:
    """Returns the steps that teach the rules, or the strategy. A variant may have no strategy."""
    path = _DATA / f"{_kind(strategy)}-{variant}.json"
    if strategy and not path.exists():
        return ()
    return tuple(_step(variant, fields, spoken) for fields in json.loads(path.read_bytes()))


def _step(variant: str, fields: dict[str, Any], spoken: bool) -> LessonStep:
    spoken_fields = fields.pop("spoken", {})
    if spoken:
        fields = {name: without_subscripts(text) for name, text in (fields | spoken_fields).items()}
    return LessonStep(variant, **fields)


def steps_done(variant: str, progress: Progress, strategy: bool = False) -> int:
    titles = {step.title for step in lesson(variant, strategy)}
    return len(progress.done(_kind(strategy), variant) & titles)


def _kind(strategy: bool) -> str:
    return "strategy" if strategy else "lessons"


class LessonRun:
    """Tracks a player's way through a lesson. It opens at the first step that is not done."""

    def __init__(
        self, variant: str, progress: Progress, strategy: bool = False, spoken: bool = False
    ) -> None:
        self.steps, self._progress = lesson(variant, strategy, spoken), progress
        self._kind = _kind(strategy)
        #: Whether there are ideas to go on to.
        self.has_sequel = not strategy and bool(lesson(variant, True))
        done = progress.done(self._kind, variant)
        self.open(next((n for n, step in enumerate(self.steps) if step.title not in done), 0))

    @property
    def step(self) -> LessonStep:
        return self.steps[self.index]

    @property
    def is_last(self) -> bool:
        return self.index + 1 == len(self.steps)

    def open(self, index: int) -> None:
        self.index, self.passed = index, False
        self.game = self.step.game
        #: What was wrong with the latest try.
        self.objection, self._has_idea = "", False

    def hint(self) -> tuple[str, Move | None]:
        """Return the idea, and if that has been given already, the right move too."""
        step, move = self.step, self.step.right_moves[0]
        is_second, self._has_idea = self._has_idea or not step.answers, True
        return step.nudge or idea_behind(self.game.state, move), move if is_second else None

    def attempt(self, move: Move) -> None:
        """Plays `move` if it is right, and otherwise sets the objection to it."""
        self.objection = self.step.objection(move) or ""
        if not self.objection:
            self.game, self.passed = self.game.play(move), True
            self._progress.add(self._kind, self.step.variant, self.step.title)
