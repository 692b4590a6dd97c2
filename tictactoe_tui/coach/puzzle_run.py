"""A puzzle being solved: force the win, against the longest defence."""

from __future__ import annotations

from datetime import date

from tictactoe_tui.engines.base import result_for
from tictactoe_tui.games import Move
from tictactoe_tui.storage.progress import Progress
from tictactoe_tui.text import counted
from tictactoe_tui.words.moves import effect_of

from .puzzles import Outlook, Puzzle, first_unsolved, index_of_the_day, puzzles, solved_names


class PuzzleRun:
    """While `awaits_outlook`, the front end works out `outlook(game.state)` and gives it `take`."""

    def __init__(self, variant: str, progress: Progress, daily: bool = False) -> None:
        self.puzzles, self._variant, self._progress = puzzles(variant), variant, progress
        self.todays = index_of_the_day(variant, date.today())
        self.open(self.todays if daily else first_unsolved(variant, self.solved))

    @property
    def puzzle(self) -> Puzzle:
        return self.puzzles[self.index]

    @property
    def solved(self) -> set[str]:
        return solved_names(self._variant, self._progress)

    @property
    def is_solved(self) -> bool:
        return self.result == 1

    @property
    def has_failed(self) -> bool:
        return self.result in (0, -1)

    @property
    def is_defending(self) -> bool:
        return self.result is None and self.game.state.turn is not self.solver

    @property
    def awaits_outlook(self) -> bool:
        return self.result is None and self.game.state != self._winning.state

    def open(self, index: int) -> None:
        self.index = index % len(self.puzzles)
        self.game = self.puzzle.game
        self.solver = self.game.state.turn
        #: The latest position known to be winning, and the move that wins it soonest.
        self._winning, self._solution = self.game, self.game.state.parse_move(self.puzzle.answer)
        #: The solver's result, once the game is won or the win is gone.
        self.result: int | None = None
        #: The move on show, after the player asked for it.
        self.answer: Move | None = None
        self._helped = False

    def open_next_unsolved(self) -> None:
        self.open(first_unsolved(self._variant, self.solved, self.index + 1))

    def play(self, move: Move) -> None:
        self.game, self.answer = self.game.play(move), None
        if self.game.state.outcome:
            self.result = result_for(self.solver, self.game.state)
            if self.result > 0 and not self._helped:
                self._progress.add("puzzles", self._variant, self.puzzle.name)

    def take(self, seen: Outlook) -> None:
        value = -seen.value if self.is_defending else seen.value
        if value <= 0 or not seen.move:
            self.result = value
        elif self.is_defending:
            self.play(seen.move)
        else:
            self._winning, self._solution = self.game, seen.move

    def take_back(self) -> None:
        self.game, self.result = self._winning, None

    def show_answer(self) -> None:
        self.take_back()
        self.answer, self._helped = self._solution, True

    def message(self) -> tuple[str, str]:
        """A heading, and what to say under it."""
        if self.answer:
            return "Answer", f"★ {self.answer} {effect_of(self.game.state, self.answer)}."
        if self.result is None:
            turns = self.puzzle.turns
            goal = f"in {counted(turns, 'move')}" if turns else "with this collapse"
            advice = "Only one way to start does it."
            if self.game.ply > len(self.puzzle.moves.split()):
                advice = "" if self.awaits_outlook else "So far so good."
            return "Find the win", f"Win {goal}, as {self.solver}.\n\n{advice}"
        if self.result > 0:
            words = "Solve it without the answer, and it counts." if self._helped else "Well found."
            return "✓ Solved", words
        if self.game.state.outcome:
            return "Not that one", "That ends the game without a win."
        fate = "win" if self.result else "hold a draw"
        return "Not that one", f"{self.solver.opponent} can now {fate}."
