"""Lessons and puzzles, line by line."""

from __future__ import annotations

from functools import partial
from typing import Generic, TypeVar

from tictactoe_tui.coach.advice import Advice
from tictactoe_tui.coach.exercise import Exercise
from tictactoe_tui.coach.lessons import LessonRun
from tictactoe_tui.coach.practice import PRACTICE
from tictactoe_tui.coach.puzzle_run import PuzzleRun
from tictactoe_tui.engines.process import EngineProcess, WorkerFailed
from tictactoe_tui.games.history import Game
from tictactoe_tui.games.quantum import QuantumState
from tictactoe_tui.storage.progress import Progress
from tictactoe_tui.text import sentence
from tictactoe_tui.words.quantum import possible_boards
from tictactoe_tui.words.registry import WORDINGS
from tictactoe_tui.words.status import position_status

from .console import Console
from .session import Command, Session

E = TypeVar("E", bound=Exercise)


class ExerciseSession(Session, Generic[E]):
    def __init__(self, console: Console, exercise: E, progress: Progress) -> None:
        super().__init__(console)
        self.exercise, self._progress = exercise, progress

    @property
    def game(self) -> Game:
        return self.exercise.game

    @property
    def advice(self) -> Advice:
        return self.exercise.advice


class LessonSession(ExerciseSession[LessonRun]):
    def __init__(
        self, console: Console, variant: str, progress: Progress, engine: EngineProcess
    ) -> None:
        super().__init__(console, LessonRun(variant, progress, spoken=True), progress)
        self._engine = engine

    def begin(self) -> None:
        self.say(
            f"A lesson in {WORDINGS[self.exercise.variant].title}.", self._progress.take_notice()
        )
        self.say_how_to_play()
        self._say_step()

    def own_commands(self) -> dict[str, Command]:
        commands = {
            "hint": Command("gives the idea, and then the move", self._hint),
            "undo": Command("goes back a step", self._go_back),
            "next": Command("skips this step", self._go_on),
        }
        for part in dict.fromkeys(
            step.part for step in self.exercise.steps if step.part != "rules"
        ):
            commands[part] = Command("goes to that part of the course", partial(self._open, part))
        commands["practice"] = Command("goes on to your errors, drills and puzzles", self._practise)
        return commands | {"drills": Command("does that too", self._practise)}

    async def _practise(self) -> None:
        variant = self.exercise.variant
        await PuzzleSession(self.console, variant, self._progress, self._engine, PRACTICE).run()
        self.quit()

    async def play(self, text: str) -> None:
        lesson, ply = self.exercise, self.game.ply
        if lesson.is_solved:
            self._say_lesson_is_over()
        elif move := self.legal_move(text):
            lesson.play(move)
            if lesson.objection:
                self.say(lesson.objection.text, lesson.step.asks)
                return
            self.say_moves_since(ply)
            if self.game.state.outcome:
                self.say(str(position_status(self.game.state)))
            if lesson.step.shows_boards and isinstance(state := self.game.state, QuantumState):
                self.say(*possible_boards(state))
            self.say(f"Well played. {lesson.praise}")
            self.say(self._progress.take_notice())
            self._go_on()

    def say_status(self) -> None:
        if not self.exercise.is_solved:
            super().say_status()

    def _hint(self) -> None:
        if self.exercise.is_solved:
            self._say_lesson_is_over()
        else:
            self.exercise.hint()
            answer, idea = self.exercise.answer, self.exercise.idea
            self.say(f"Play {answer.move}." if answer else f"{idea} Type hint again for the move.")

    def _go_back(self) -> None:
        self.exercise.go_back()
        self._say_step()

    def _go_on(self) -> None:
        if self.exercise.ends_a_part:
            self._say_lesson_is_over()
        else:
            self.exercise.open(self.exercise.index + 1)
            self._say_step()

    def _open(self, part: str) -> None:
        self.exercise.open_part(part)
        self._say_step()

    def _say_step(self) -> None:
        lesson, step = self.exercise, self.exercise.step
        self.say(f"{lesson.place.capitalize()}: {step.title}.", step.says)
        self.say_position()
        self.say(step.asks)

    def _say_lesson_is_over(self) -> None:
        onward = f"Type {self.exercise.next_part or PRACTICE} to go on, or quit."
        game = f"tictactoe-tui {self.exercise.variant} --vs beginner --aids coach --plain"
        self.say(f"That was the last step. {onward} To play a game: {game}")


_ONWARD = "Type next for another puzzle."


class PuzzleSession(ExerciseSession[PuzzleRun]):
    def __init__(
        self,
        console: Console,
        variant: str,
        progress: Progress,
        engine: EngineProcess,
        theme: str = "",
    ) -> None:
        super().__init__(console, PuzzleRun(variant, progress, theme=theme), progress)
        self._engine = engine

    def begin(self) -> None:
        self.say(f"Puzzles in {WORDINGS[self.exercise.variant].title}.")
        self.say_how_to_play()
        self._say_puzzle()

    def own_commands(self) -> dict[str, Command]:
        return {
            "hint": Command("gives the idea, and then the answer", self._hint),
            "undo": Command("starts the puzzle again", lambda: self._open(self.exercise.index)),
            "next": Command("goes on to another puzzle", self._open_next),
            "daily": Command("opens the puzzle of the day", self._open_daily),
            "practice": Command("mixes in your errors and drills", self._practise),
        }

    async def play(self, text: str) -> None:
        run, ply = self.exercise, self.game.ply
        if run.is_solved:
            self.say(_ONWARD)
        elif move := self.legal_move(text):
            run.play(move)
            self.say_moves_since(ply)
            try:
                await run.respond(self._engine)
            except WorkerFailed as failure:
                self.say(sentence(str(failure)))
            self.say_moves_since(ply + 1)
            self._say_verdict()

    def _say_verdict(self) -> None:
        run = self.exercise
        if run.has_failed and self.game.state.outcome:
            self.say(str(position_status(self.game.state)))
        self._say_message()
        if run.is_finished and (rating := run.card.rating) is not None:
            self.say(f"Your puzzle rating is {rating:.0f}.")
        if run.is_solved:
            self.say(_ONWARD)
            return
        if run.has_failed:
            run.take_back()
            self.say("That is taken back. Try again.")
        self.say_choices()

    def _hint(self) -> None:
        if self.exercise.is_solved:
            self.say(_ONWARD)
        else:
            self.exercise.hint()
            self._say_message()
            self.say("Type hint again for the answer." if self.exercise.idea else "")

    def _open(self, index: int) -> None:
        self.exercise.open(index)
        self._say_puzzle()

    def _open_daily(self) -> None:
        self.exercise.open_todays()
        self._say_puzzle()

    def _practise(self) -> None:
        self.exercise.practise(PRACTICE)
        self._say_puzzle()

    def _open_next(self) -> None:
        self.exercise.open_next()
        self._say_puzzle()

    def _say_puzzle(self) -> None:
        run = self.exercise
        rated = f", rated {run.puzzle.rating}" if run.puzzle.rating else ""
        place = f"Puzzle {run.index + 1} of {len(run.puzzles)}"
        self.say(f"{f'Exercise {run.index + 1}' if run.theme == PRACTICE else place}{rated}.")
        self.say_position()
        self._say_message()

    def _say_message(self) -> None:
        heading, text = self.exercise.message(spoken=True)
        self.say(f"{heading}. {text.rstrip().rstrip('.')}.", self._progress.take_notice())
