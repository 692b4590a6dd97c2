"""Gives a lesson line by line. Each step says one thing and asks for a move."""

from __future__ import annotations

from functools import partial

from tictactoe_tui.coach.advice import Advice
from tictactoe_tui.coach.lessons import Course, LessonRun, courses_of
from tictactoe_tui.games.history import Game
from tictactoe_tui.storage.progress import Progress
from tictactoe_tui.words.registry import WORDINGS
from tictactoe_tui.words.status import position_status

from .console import Console
from .session import Command, Session

_COURSES = {
    "opening": "goes on to the lesson in the opening and the middle game",
    "strategy": "goes on to the lesson in strategy",
    "drills": "starts a round of drills",
}


class LessonSession(Session):
    def __init__(self, console: Console, variant: str, progress: Progress) -> None:
        super().__init__(console)
        self._variant, self._progress = variant, progress
        self._lesson = LessonRun(variant, progress, spoken=True)

    @property
    def game(self) -> Game:
        return self._lesson.game

    @property
    def advice(self) -> Advice:
        return self._lesson.advice

    def begin(self) -> None:
        self.say(f"A lesson in {WORDINGS[self._variant].title}.", self._progress.take_notice())
        self.say_how_to_play()
        self._say_step()

    def own_commands(self) -> dict[str, Command]:
        commands = {
            "hint": Command("gives the idea, and then the move", self._hint),
            "undo": Command("goes back a step", self._go_back),
            "next": Command("skips this step", self._go_on),
        }
        for course in courses_of(self._variant)[1:]:
            commands[course] = Command(_COURSES[course], partial(self._open, course))
        return commands

    async def play(self, text: str) -> None:
        lesson, ply = self._lesson, self.game.ply
        if lesson.passed:
            self._say_lesson_is_over()
        elif move := self.legal_move(text):
            lesson.attempt(move)
            if lesson.objection:
                self.say(lesson.objection.text, lesson.step.asks)
                return
            self.say_moves_since(ply)
            if self.game.state.outcome:
                self.say(str(position_status(self.game.state)))
            self.say(" ".join(["Well played.", *lesson.praise]), lesson.step.physics)
            self.say(self._progress.take_notice())
            self._go_on()

    def say_status(self) -> None:
        if not self._lesson.passed:
            super().say_status()

    def _hint(self) -> None:
        if self._lesson.passed:
            self._say_lesson_is_over()
        else:
            hint, shows_the_move = self._lesson.hint()
            again = f"{hint.idea} Type hint again for the move."
            self.say(f"Play {hint.move}." if shows_the_move else again)

    def _go_back(self) -> None:
        self._lesson.open(max(self._lesson.index - (not self._lesson.passed), 0))
        self._say_step()

    def _go_on(self) -> None:
        if self._lesson.is_last:
            self._say_lesson_is_over()
        else:
            self._lesson.open(self._lesson.index + 1)
            self._say_step()

    def _open(self, course: Course) -> None:
        self._lesson = LessonRun(self._variant, self._progress, course, spoken=True)
        self._say_step()

    def _say_step(self) -> None:
        lesson, step = self._lesson, self._lesson.step
        self.say(f"Step {lesson.index + 1} of {len(lesson.steps)}: {step.title}.", step.says)
        self.say_position()
        self.say(step.asks)

    def _say_lesson_is_over(self) -> None:
        sequel = "drills" if self._lesson.course == "drills" else self._lesson.sequel
        onward = f"Type {sequel} to go on, or quit." if sequel else "Type quit."
        self.say(self._lesson.score if self._lesson.course == "drills" else "")
        game = f"tictactoe-tui {self._variant} --vs beginner --aids coach --plain"
        self.say(f"That was the last step. {onward} To play a game: {game}")
