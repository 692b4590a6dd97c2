"""A puzzle: find the move, and keep the result against the best defence."""

from __future__ import annotations

from tictactoe_tui.coach.advice import Advice
from tictactoe_tui.coach.puzzles.run import PuzzleRun
from tictactoe_tui.engines.process import EngineProcess, WorkerFailed
from tictactoe_tui.games.history import Game
from tictactoe_tui.storage.progress import Progress
from tictactoe_tui.text import sentence
from tictactoe_tui.words.registry import WORDINGS
from tictactoe_tui.words.status import position_status

from .console import Console
from .session import Command, Session

_ONWARD = "Type next for another puzzle."


class PuzzleSession(Session):
    def __init__(
        self, console: Console, variant: str, progress: Progress, engine: EngineProcess
    ) -> None:
        super().__init__(console)
        self._progress, self._engine = progress, engine
        self._puzzle = PuzzleRun(variant, progress)

    @property
    def game(self) -> Game:
        return self._puzzle.game

    @property
    def advice(self) -> Advice:
        return self._puzzle.advice

    def begin(self) -> None:
        self.say(f"Puzzles in {WORDINGS[self._puzzle.variant].title}.")
        self.say_how_to_play()
        self._say_puzzle()

    def own_commands(self) -> dict[str, Command]:
        return {
            "hint": Command("gives the idea, and then the answer", self._hint),
            "undo": Command("starts the puzzle again", lambda: self._open(self._puzzle.index)),
            "next": Command("goes on to another puzzle", self._open_next),
            "daily": Command("opens the puzzle of the day", self._open_daily),
        }

    async def play(self, text: str) -> None:
        run, ply = self._puzzle, self.game.ply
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
        run = self._puzzle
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
        if self._puzzle.is_solved:
            self.say(_ONWARD)
        else:
            self._puzzle.hint()
            self._say_message()
            self.say("Type hint again for the answer." if self._puzzle.idea else "")

    def _open(self, index: int) -> None:
        self._puzzle.open(index)
        self._say_puzzle()

    def _open_daily(self) -> None:
        self._puzzle.open_todays()
        self._say_puzzle()

    def _open_next(self) -> None:
        self._puzzle.open_next()
        self._say_puzzle()

    def _say_puzzle(self) -> None:
        run = self._puzzle
        self.say(f"Puzzle {run.index + 1} of {len(run.puzzles)}, rated {run.puzzle.rating}.")
        self.say_position()
        self._say_message()

    def _say_message(self) -> None:
        heading, text = self._puzzle.message(spoken=True)
        self.say(f"{heading}. {text.rstrip().rstrip('.')}.", self._progress.take_notice())
