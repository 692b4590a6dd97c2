"""Lessons, which are data, and a player's way through one.

`data/COURSE-VARIANT.json` lists the steps of each course. A step that speaks of the screen has a
"spoken" object, with other text for those fields. A round of drills is taken as a lesson too.
"""

from __future__ import annotations

import json
from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

from tictactoe_tui.engines.base import Verdict
from tictactoe_tui.engines.registry import analyse
from tictactoe_tui.games import Move
from tictactoe_tui.games.history import Game
from tictactoe_tui.games.quantum import QuantumState
from tictactoe_tui.storage.progress import Progress
from tictactoe_tui.words.registry import effect_of
from tictactoe_tui.words.wording import without_subscripts

from .contrast import contrast
from .drills import Drill, drills, next_round
from .exercise import Exercise
from .hints import Hint, known_hint, only
from .reasons.reason import Kind, Reason, squares_named
from .verifier import Verifier

Course = Literal["rules", "opening", "strategy", "drills"]
#: The written courses, in the order in which to take them.
WRITTEN: tuple[Course, ...] = ("rules", "opening", "strategy")
DRILL_DAYS = "drill days"

_DATA = Path(__file__).with_name("data")
_MISSED = {"win": "That does not force a win.", "draw": "That loses to best play."}


class Objection(NamedTuple):
    """Why a move is not the answer. It never names the answer."""

    text: str
    #: The move and what follows it, and the squares that the text is about, to draw on the board.
    line: tuple[Move, ...] = ()
    squares: tuple[int, ...] = ()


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
    #: "win" or "draw": what the answers, and no other moves, force. "good": a search prefers them.
    goal: str = ""
    physics: str = ""
    drill: Drill | None = None

    @property
    def name(self) -> str:
        """What saved progress calls it."""
        return self.drill.name if self.drill else self.title

    @property
    def game(self) -> Game:
        return Game.start(self.variant, None, self.moves.split())

    @property
    def right_moves(self) -> tuple[Move, ...]:
        state = self.game.state
        return tuple(map(state.parse_move, self.answers.split())) or state.legal_moves()

    @property
    def _scores(self) -> dict[Move, float]:
        if self.drill:
            return {move: verdict.score for move, verdict in self.drill.verdicts().items()}
        return only(self.right_moves, self.game.state)

    def objection(self, move: Move) -> Objection | None:
        if move in self.right_moves:
            return None
        if not self.goal:
            return Objection(f"{self.miss} {self.nudge}")
        reason, miss = self.reason(move, self.right_moves[0]), self.miss or _MISSED.get(self.goal)
        # A small difference is not what decides a position that is proven.
        if reason.kind is Kind.LONG_TERM or (
            reason.kind is Kind.WEAK_BOARD and self.goal != "good"
        ):
            return Objection(
                f"{miss or f'{move} is not one of the good moves.'} {self.nudge}".rstrip()
            )
        text = " ".join(filter(None, (miss, f"{move} {reason.fault}", self.nudge)))
        return Objection(text, reason.worse.line, squares_named(reason.fault))

    def reason(self, wrong: Move, right: Move) -> Reason:
        state, scores = self.game.state, self._scores
        known = {move: Verdict(move, score, False, (move,)) for move, score in scores.items()}
        if self.drill:
            known = self.drill.verdicts()
        elif isinstance(state, QuantumState):
            known = {verdict.move: verdict for verdict in analyse(state, 0)}
        return contrast(Verifier(state, scores), known[wrong], known[right])

    def praise(self, right: Move) -> list[str]:
        if self.then:
            return [self.then]
        hint = known_hint(self.game.state, (right,), self._scores)
        return [*filter(None, (hint.merit, hint.otherwise))]

    def hint(self) -> Hint:
        state, move = self.game.state, self.right_moves[0]
        if self.drill:
            return known_hint(state, self.drill.verdicts()[move].line, self._scores)
        return Hint((move,), self.nudge, f"{move} {effect_of(state, move)}.")


@cache
def lesson(variant: str, course: Course = "rules", spoken: bool = False) -> tuple[LessonStep, ...]:
    """Returns the steps of a written course. A variant may have only the rules."""
    path = _DATA / f"{_stored_as(course)}-{variant}.json"
    if course != "rules" and not path.exists():
        return ()
    return tuple(_step(variant, fields, spoken) for fields in json.loads(path.read_bytes()))


def _step(variant: str, fields: dict[str, Any], spoken: bool) -> LessonStep:
    spoken_fields = fields.pop("spoken", {})
    if spoken:
        fields = {name: without_subscripts(text) for name, text in (fields | spoken_fields).items()}
    return LessonStep(variant, **fields)


def _drill_step(drill: Drill, is_named: bool) -> LessonStep:
    says = "The computer judged this by looking ahead, which is not a proof. Any good move will do."
    title = drill.kind.label if is_named else "Drill"
    asks, answers = f"Find a good move for {drill.game.state.turn}.", " ".join(drill.answers)
    return LessonStep(
        drill.variant, title, drill.moves, says, asks, "", answers, goal="good", drill=drill
    )


def courses_of(variant: str) -> list[Course]:
    written = [course for course in WRITTEN if lesson(variant, course)]
    return [*written, "drills"] if drills(variant) else written


def steps_done(variant: str, progress: Progress, course: Course = "rules") -> tuple[int, int]:
    """Returns how many steps of a course are done, and how many it has."""
    done = progress.done(_stored_as(course), variant)
    if course == "drills":
        # A drill that was done stays counted, even if it is no longer set.
        return len(done), len(done | {drill.name for drill in drills(variant)})
    steps = lesson(variant, course)
    return len(done & {step.name for step in steps}), len(steps)


def _stored_as(course: Course) -> str:
    return "lessons" if course == "rules" else course


class LessonRun(Exercise):
    """Tracks a player's way through a course. It opens at the first step that is not done.

    Drills are of `kinds`, or else mixed. One is done only if it is solved at the first try.
    """

    def __init__(
        self,
        variant: str,
        progress: Progress,
        course: Course = "rules",
        spoken: bool = False,
        kinds: Collection[Kind] = (),
    ) -> None:
        self.variant, self.course, self._progress = variant, course, progress
        done = progress.done(_stored_as(course), variant)
        self.steps = lesson(variant, course, spoken)
        if course == "drills":
            self.steps = tuple(
                _drill_step(d, bool(kinds)) for d in next_round(variant, kinds, done)
            )
        courses = courses_of(variant)
        #: The course to go on to, if there is one.
        self.sequel = next(iter(courses[courses.index(course) + 1 :]), None)
        #: The steps that were not solved at the first try.
        self._missed: set[int] = set()
        self._solved: set[int] = set()
        self.open(next((n for n, step in enumerate(self.steps) if step.name not in done), 0))

    @property
    def step(self) -> LessonStep:
        return self.steps[self.index]

    @property
    def is_last(self) -> bool:
        return self.index + 1 == len(self.steps)

    @property
    def score(self) -> str:
        first_tries = len(self._solved - self._missed)
        return f"You solved {first_tries} of {len(self.steps)} at the first try."

    @property
    def is_solved(self) -> bool:
        return self._is_solved

    def go_back(self) -> None:
        self.open(max(self.index - (not self.is_solved), 0))

    def _set_up(self) -> None:
        self.game, self._is_solved = self.step.game, False
        #: What was wrong with the latest try, and what was right with it.
        self.objection: Objection | None = None
        self.praise: list[str] = []

    def _give_the_idea(self) -> bool:
        self.idea = self.step.hint().idea
        return bool(self.step.answers)

    def _give_the_answer(self) -> None:
        self.answer = self.step.hint()
        self._missed.add(self.index)

    def play(self, move: Move) -> None:
        """Plays `move` if it is right, and otherwise sets the objection to it."""
        step = self.step
        self.objection = step.objection(move)
        if self.objection:
            self._missed.add(self.index)
            return
        self.game, self._is_solved = self.game.play(move), True
        self.praise = step.praise(move)
        self._solved.add(self.index)
        self._progress.note_practice()
        if step.drill:
            self._progress.add_today(DRILL_DAYS, self.variant)
        if not (step.drill and self.index in self._missed):
            self._progress.add(_stored_as(self.course), self.variant, step.name)
