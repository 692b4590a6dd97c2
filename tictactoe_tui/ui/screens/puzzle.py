"""A puzzle: force the win, against the longest defence."""

from __future__ import annotations

from dataclasses import replace
from datetime import date
from functools import partial
from typing import TYPE_CHECKING

from tictactoe_tui.coach.effects import effect_of
from tictactoe_tui.coach.puzzles import (
    Outlook,
    Puzzle,
    first_unsolved,
    index_of_the_day,
    outlook,
    puzzles,
)
from tictactoe_tui.engines.base import result_for
from tictactoe_tui.games import Move, State
from tictactoe_tui.text import counted

from ..boards.base import Scene
from ..canvas import Span, Text, prose, wrapped
from ..widgets.charts import progress_bar
from ..widgets.key_bar import ENTER, Key
from ..widgets.panel import Panel, key_hint, paragraphs
from .board_page import COMPUTER_IS_THINKING, BoardPage

if TYPE_CHECKING:
    from ..app import TicTacToeApp


class PuzzleScreen(BoardPage):
    needs_side = True

    def __init__(self, shell: TicTacToeApp, variant: str, daily: bool = False) -> None:
        self._puzzles = puzzles(variant)
        self._todays = index_of_the_day(variant, date.today())
        solved = shell.progress.done("puzzles", variant)
        self._index = self._todays if daily else first_unsolved(variant, solved)
        super().__init__(shell, self._puzzle.game)
        self._begin()
        self.warn(shell.progress.take_notice())

    def _begin(self) -> None:
        game = self._puzzle.game
        self._solver = game.state.turn
        #: The latest position known to be winning, and the move that wins it soonest.
        self._winning, self._solution = game, game.state.parse_move(self._puzzle.answer)
        #: The solver's result, once the game is won or the win is gone.
        self._result: int | None = None
        self._helped = False

    @property
    def _puzzle(self) -> Puzzle:
        return self._puzzles[self._index]

    @property
    def _solved_names(self) -> set[str]:
        return self.shell.progress.done("puzzles", self._puzzle.variant)

    # Judging and defending

    def why_not_now(self) -> str | None:
        if self._result is not None:
            return f"Enter {'goes on to the next puzzle' if self._result > 0 else 'tries again'}"
        return None if self.game.state.turn is self._solver else COMPUTER_IS_THINKING

    def consider(self) -> None:
        state = self.game.state
        if self._result is not None or state == self._winning.state:
            return
        if not state.outcome:
            pause = self.computer_pause * (state.turn is not self._solver)
            self.think(partial(outlook, state), self._take, pause)
            return
        self._result = result_for(self._solver, state)
        if self._result > 0 and not self._helped:
            self.shell.progress.add("puzzles", state.variant, self._puzzle.name)
            self.warn(self.shell.progress.take_notice())

    def _take(self, seen: Outlook) -> None:
        defending = self.game.state.turn is not self._solver
        value = -seen.value if defending else seen.value
        if value <= 0 or not seen.move:
            self._result, self.cursor = value, None
        elif defending:
            self.commit(seen.move)
        else:
            self._winning, self._solution = self.game, seen.move

    # Keys

    def keys(self) -> list[Key]:
        if self._result is None:
            keys = [*self.move_keys(), Key("i", self._show_answer, "i Answer", spare=2)]
        elif self._result > 0:
            keys = [Key(ENTER, self._next_unsolved, "enter Next puzzle")]
        else:
            keys = [Key(ENTER, self._retry, "enter Try again")]
            keys.append(Key("i", self._show_answer, "i Answer", spare=2))
        return [
            *keys,
            Key("u", self.half_move_first(lambda: self._open(self._index)), "u Restart", 4),
            Key("n", lambda: self._open(self._index + 1)),
            Key("p", lambda: self._open(self._index - 1)),
            Key("d", lambda: self._open(self._todays)),
            self.back_key,
            self.rules_key,
            self.quit_key,
        ]

    def _open(self, index: int) -> None:
        self._index, self.cursor = index % len(self._puzzles), None
        self._begin()
        self.set_game(self._winning)

    def _next_unsolved(self) -> None:
        self._open(first_unsolved(self._puzzle.variant, self._solved_names, self._index + 1))

    def _retry(self) -> None:
        self._result = None
        self.set_game(self._winning)

    def _show_answer(self) -> None:
        if self._result is None and self.game.state != self._winning.state:
            self.warn("The computer is still checking your move.")
            return
        self._retry()
        self.hint, self._helped = self._solution, True

    # Drawing

    def scene(self) -> Scene[State]:
        return replace(super().scene(), verdicts=False)

    def heading(self) -> tuple[str, Text]:
        today = [Span("★ puzzle of the day  ", "accent")] * (self._index == self._todays)
        done = [Span("  ✓ solved", "good")] * (self._puzzle.name in self._solved_names)
        place = Span(f"{self._index + 1} of {len(self._puzzles)}", "muted")
        return f"{self.variant.title} · Puzzle", [*today, place, *done]

    def detail(self, scene: Scene[State]) -> Text:
        if self.why_not_now() == COMPUTER_IS_THINKING:
            return [Span("● The computer is thinking…", "accent")]
        return super().detail(scene)

    def panels(self, scene: Scene[State], width: int) -> list[Panel]:
        names = self._solved_names
        solved = sum(puzzle.name in names for puzzle in self._puzzles)
        lines = [
            progress_bar(solved, len(self._puzzles), width),
            [*key_hint("n", "Next"), Span("  "), *key_hint("p", "Previous")],
            key_hint("d", "Puzzle of the day"),
        ]
        spotlight = self.board.spotlight(scene)
        return [
            *([spotlight] if spotlight else []),
            self._task_panel(width),
            Panel("Solved", lines, spare=1),
            *([] if spotlight else [self.board.legend(scene)]),
        ]

    def _task_panel(self, width: int) -> Panel:
        if self.hint:
            return Panel("Answer", wrapped(self._about(self.hint), width), ink="accent")
        if self._result is None:
            turns = self._puzzle.turns
            goal = f"in {counted(turns, 'move')}" if turns else "with this collapse"
            advice = "Only one way to start does it."
            if self.game.ply > len(self._puzzle.moves.split()):
                advice = "So far so good." if self.game.state == self._winning.state else ""
            text = paragraphs(
                width, prose(f"Win {goal}, as {self._solver}.", "strong"), prose(advice, "muted")
            )
            return Panel("Find the win", text, ink="accent")
        if self._result > 0:
            words = "Solve it without the answer, and it counts." if self._helped else "Well found."
            return Panel("✓ Solved", wrapped(prose(words), width), ink="good")
        words = f"{self._solver.opponent} can now {'win' if self._result else 'hold a draw'}."
        if self.game.state.outcome:
            words = "That ends the game without a win."
        return Panel(
            "Not that one", wrapped(prose(f"{words} Enter takes it back."), width), ink="orange"
        )

    def _about(self, move: Move) -> Text:
        return [Span(f"★ {move} ", "accent"), *prose(f"{effect_of(self.game.state, move)}.")]
