"""Gives a lesson line by line. Each step says one thing and asks for a move."""

from __future__ import annotations

from tictactoe_tui.coach.lessons import LessonRun
from tictactoe_tui.games.history import Game
from tictactoe_tui.storage.progress import Progress
from tictactoe_tui.words.registry import WORDINGS
from tictactoe_tui.words.status import position_status

from .console import Console
from .session import Command, Session


class LessonSession(Session):
    def __init__(self, console: Console, variant: str, progress: Progress) -> None:
        super().__init__(console)
        self._variant, self._progress = variant, progress
        self._lesson = LessonRun(variant, progress, spoken=True)

    @property
    def game(self) -> Game:
        return self._lesson.game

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
        if self._lesson.has_sequel:
            commands["strategy"] = Command("goes on to the lesson in strategy", self._open_strategy)
        return commands

    async def play(self, text: str) -> None:
        lesson, ply = self._lesson, self.game.ply
        if lesson.passed:
            self._say_lesson_is_over()
        elif move := self.legal_move(text):
            lesson.attempt(move)
            if lesson.objection:
                self.say(lesson.objection, lesson.step.asks)
                return
            self.say_moves_since(ply)
            if self.game.state.outcome:
                self.say(str(position_status(self.game.state)))
            self.say(f"Well played. {lesson.step.then}", lesson.step.physics)
            self.say(self._progress.take_notice())
            self._go_on()

    def say_status(self) -> None:
        if not self._lesson.passed:
            super().say_status()

    def _hint(self) -> None:
        if self._lesson.passed:
            self._say_lesson_is_over()
        else:
            idea, move = self._lesson.hint()
            self.say(f"Play {move}." if move else f"{idea} Type hint again for the move.")

    def _go_back(self) -> None:
        self._lesson.open(max(self._lesson.index - (not self._lesson.passed), 0))
        self._say_step()

    def _go_on(self) -> None:
        if self._lesson.is_last:
            self._say_lesson_is_over()
        else:
            self._lesson.open(self._lesson.index + 1)
            self._say_step()

    def _open_strategy(self) -> None:
        self._lesson = LessonRun(self._variant, self._progress, strategy=True, spoken=True)
        self._say_step()

    def _say_step(self) -> None:
        lesson, step = self._lesson, self._lesson.step
        self.say(f"Step {lesson.index + 1} of {len(lesson.steps)}: {step.title}.", step.says)
        self.say_position()
        self.say(step.asks)

    def _say_lesson_is_over(self) -> None:
        onward = "Type strategy to go on, or quit." if self._lesson.has_sequel else "Type quit."
        game = f"tictactoe-tui {self._variant} --vs beginner --plain"
        self.say(f"That was the last step. {onward} To play a game: {game}")
