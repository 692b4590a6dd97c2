"""Each game's course, which is data, and a player's way through it.

`data/course-VARIANT.json` lists the ideas in order. Each has the fields of the step that teaches
it, and may have more:

- "practice": the steps that follow it, which take its "says" if they have none.
- "drills" or "theme": the kind of drill, or the theme of puzzle, that makes those up to three.
- "idea": what such a position says, if "says" fits only the first. With no "moves", the idea is
  taught on the first of them.
- "spoken": other text for those fields of a step that speak of the screen.
"""

from __future__ import annotations

import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from tictactoe_tui.engines.base import Verdict
from tictactoe_tui.engines.registry import analyse
from tictactoe_tui.games import Move
from tictactoe_tui.games.history import Game
from tictactoe_tui.games.quantum import QuantumState
from tictactoe_tui.storage.progress import Progress
from tictactoe_tui.words.registry import effect_of
from tictactoe_tui.words.wording import without_subscripts

from .contrast import contrast
from .exercise import Exercise
from .hints import Hint, known_hint, only
from .puzzles.collection import Puzzle, drills, puzzles
from .reasons.reason import Kind, Reason, squares_named
from .verifier import Verifier

COURSE_DAYS = "course days"
#: A step is stored under the first. It counts as done under any, where earlier versions put it.
_STORED_AS = ("lessons", "opening", "strategy", "drills")
_PRACTICE_STEPS = 3
_MISSED = {"win": "That does not force a win.", "draw": "That loses to best play."}
_ASKS = {"win": "Find a move that wins", "draw": "Find a move that holds the draw"}


class Objection(NamedTuple):
    """Why a move is not the answer. It never names the answer."""

    text: str
    #: The move and what follows it, and the squares that the text is about, to draw on the board.
    line: tuple[Move, ...] = ()
    squares: tuple[int, ...] = ()


class LessonStep(NamedTuple):
    variant: str
    #: "rules", "opening" or "strategy".
    part: str
    title: str
    #: What saved progress calls it.
    name: str
    #: The moves that lead to its position.
    moves: str
    says: str
    asks: str
    #: What it says once the right move is played. Without it, the coach finds the words.
    then: str = ""
    #: The right moves, with spaces between. If there are none, any move will do.
    answers: str = ""
    #: What every wrong move fails to do, as a sentence.
    miss: str = ""
    #: This pointer follows the miss.
    nudge: str = ""
    #: "win" or "draw": what the answers, and no other moves, force. "good": a search prefers them.
    goal: str = ""
    shows_boards: bool = False
    is_practice: bool = False

    @property
    def game(self) -> Game:
        return Game.start(self.variant, None, self.moves.split())

    @property
    def right_moves(self) -> tuple[Move, ...]:
        state = self.game.state
        return tuple(map(state.parse_move, self.answers.split())) or state.legal_moves()

    def objection(self, move: Move) -> Objection | None:
        if move in self.right_moves:
            return None
        if not self.goal:
            return Objection(f"{self.miss} {self.nudge}")
        reason, miss = self.reason(move), self.miss or _MISSED.get(self.goal, "")
        # A small difference is not what decides a position that is proven.
        if reason.kind is Kind.LONG_TERM or (reason.kind is Kind.WEAK_BOARD and miss):
            miss = miss or f"{move} is not one of the good moves."
            return Objection(f"{miss} {self.nudge}".rstrip())
        text = f"{move} {reason.fault} {self.nudge}".rstrip()
        return Objection(text, reason.worse.line, squares_named(reason.fault))

    def reason(self, wrong: Move) -> Reason:
        state = self.game.state
        scores = only(self.right_moves, state)
        known = {move: Verdict(move, score, False, (move,)) for move, score in scores.items()}
        if isinstance(state, QuantumState):
            known = {verdict.move: verdict for verdict in analyse(state, 0)}
        return contrast(Verifier(state, scores), known[wrong], known[self.right_moves[0]])

    def hint(self, move: Move | None = None) -> Hint:
        state, move = self.game.state, move or self.right_moves[0]
        if self.then:
            return Hint((move,), self.nudge, f"{move} {effect_of(state, move)}.")
        return known_hint(state, (move,), only(self.right_moves, state))


@cache
def _ideas(variant: str) -> list[dict[str, Any]]:
    path = Path(__file__).with_name("data") / f"course-{variant}.json"
    return [*json.loads(path.read_bytes())]


@cache
def course(variant: str, spoken: bool = False) -> tuple[LessonStep, ...]:
    return tuple(step for idea in _ideas(variant) for step in _steps_of(idea, variant, spoken))


def idea_about(kind: Kind, variant: str) -> str:
    """How the course teaches a player to avoid that kind of error."""
    idea = next(idea for idea in _ideas(variant) if idea.get("drills") == kind.value)
    return str(idea.get("idea", idea["says"]))


def _steps_of(idea: dict[str, Any], variant: str, spoken: bool) -> Iterator[LessonStep]:
    written = [*[idea] * ("moves" in idea), *idea.get("practice", ())]
    offered = [drill for drill in drills(variant) if str(drill.kind) == idea.get("drills")]
    if theme := idea.get("theme"):
        usual = Game.start(variant).state.tiebreak
        offered = [p for p in puzzles(variant) if theme in p.themes and p.tiebreak == usual]
    steps = [*written, *map(_fields_of, offered[: max(1 + _PRACTICE_STEPS - len(written), 0)])]
    for number, own in enumerate(steps):
        fields = {"name": idea["title"], "says": idea.get("idea", idea["says"])} | own
        fields["title"] = f"Practice {number} of {len(steps) - 1}" if number else idea["title"]
        fields |= {"part": idea["part"], "is_practice": number > 0}
        if spoken:
            fields |= own.get("spoken", {})
            fields |= {k: without_subscripts(v) for k, v in fields.items() if isinstance(v, str)}
        yield LessonStep(variant, **{k: fields[k] for k in LessonStep._fields if k in fields})


def _fields_of(puzzle: Puzzle) -> dict[str, Any]:
    player = "XO"[puzzle.look[1] % 2]
    asks = f"{_ASKS.get(puzzle.goal, 'Find a good move')} for {player}."
    answers = puzzle.answers or puzzle.answer
    return {"asks": asks, "answers": answers} | {
        k: getattr(puzzle, k) for k in ("name", "moves", "goal")
    }


def names_done(variant: str, progress: Progress) -> set[str]:
    return {name for kind in _STORED_AS for name in progress.done(kind, variant)}


def steps_done(variant: str, progress: Progress) -> tuple[int, int]:
    """Returns how many steps of the course are done, and how many it has."""
    done, steps = names_done(variant, progress), course(variant)
    return sum(step.name in done for step in steps), len(steps)


def parts_done(variant: str, progress: Progress) -> int:
    """Counts the parts of the course whose written ideas have all been taken."""
    done, ideas = names_done(variant, progress), [i for i in _ideas(variant) if "moves" in i]
    left = {idea["part"] for idea in ideas if idea.get("name", idea["title"]) not in done}
    return len({idea["part"] for idea in ideas} - left)


def next_step_of(variant: str, progress: Progress) -> int | None:
    """The index of the first step that is not done."""
    done = names_done(variant, progress)
    return next((n for n, step in enumerate(course(variant)) if step.name not in done), None)


class LessonRun(Exercise):
    """Tracks a player's way through a course. It opens at the first step that is not done."""

    def __init__(self, variant: str, progress: Progress, spoken: bool = False) -> None:
        self.variant, self._progress, self.steps = variant, progress, course(variant, spoken)
        self.open(next_step_of(variant, progress) or 0)

    @property
    def step(self) -> LessonStep:
        return self.steps[self.index]

    @property
    def place(self) -> str:
        part = [n for n, step in enumerate(self.steps) if step.part == self.step.part]
        return f"step {part.index(self.index) + 1} of {len(part)}"

    @property
    def next_part(self) -> str:
        return next((s.part for s in self.steps[self.index :] if s.part != self.step.part), "")

    @property
    def is_last(self) -> bool:
        return self.index + 1 == len(self.steps)

    @property
    def ends_a_part(self) -> bool:
        """Whether it is time to play a game."""
        return self.is_last or self.steps[self.index + 1].part != self.step.part

    @property
    def is_solved(self) -> bool:
        return self._is_solved

    def open_part(self, part: str) -> None:
        """Open its first step that is not done, or else its first."""
        done = names_done(self.variant, self._progress)
        places = [n for n, step in enumerate(self.steps) if step.part == part]
        self.open(next((n for n in places if self.steps[n].name not in done), places[0]))

    def go_back(self) -> None:
        is_begun = self.is_solved or self.objection or self.idea
        self.open(max(self.index - (not is_begun), 0))

    def _set_up(self) -> None:
        self.game, self._is_solved = self.step.game, False
        #: What was wrong with the latest try, and what was right with it.
        self.objection: Objection | None = None
        self.praise = ""

    def _give_the_idea(self) -> bool:
        self.idea, self.objection = self.step.hint().idea, None
        return bool(self.step.answers)

    def _give_the_answer(self) -> None:
        self.answer = self.step.hint()

    def play(self, move: Move) -> None:
        """Plays `move` if it is right, and otherwise sets the objection to it."""
        step = self.step
        self.objection = step.objection(move)
        if not self.objection:
            self.game, self._is_solved = self.game.play(move), True
            self.praise = step.then or step.hint(move).merit
            with self._progress.together():
                self._progress.add_today(COURSE_DAYS, self.variant)
                self._progress.add(_STORED_AS[0], self.variant, step.name)
