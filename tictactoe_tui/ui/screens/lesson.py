"""A lesson: each step says one thing and asks for a move."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tictactoe_tui.coach.lessons import Step, lesson
from tictactoe_tui.games import Move, State
from tictactoe_tui.games.history import Game

from ..boards.base import Scene
from ..canvas import Span, Text, prose, wrapped
from ..seats import seated
from ..widgets.key_bar import CONFIRM, Key
from ..widgets.panel import Panel, paragraphs
from .board_page import BoardPage
from .play import PlayScreen

if TYPE_CHECKING:
    from ..app import TicTacToeApp


class LessonScreen(BoardPage):
    needs_side = True

    def __init__(self, shell: TicTacToeApp, variant: str) -> None:
        self._steps = lesson(variant)
        done = shell.progress.done("lessons", variant)
        self._index = next((n for n, step in enumerate(self._steps) if step.title not in done), 0)
        self._passed, self._objection = False, ""
        super().__init__(shell, self._step.game)
        self.warn(shell.progress.take_notice())

    @property
    def _step(self) -> Step:
        return self._steps[self._index]

    @property
    def _is_last(self) -> bool:
        return self._index + 1 == len(self._steps)

    def keys(self) -> list[Key]:
        if self._passed:
            onward = "Play the computer" if self._is_last else "Next"
            keys = [Key(f"{CONFIRM} n", self._go_on, f"enter {onward}")]
            keys.append(Key("u", lambda: self._open_step(self._index), "u Again", spare=2))
        else:
            keys = [*self.move_keys(), Key("i", self._show_answer, "i Show me", spare=2)]
            keys.append(Key("u", self.take_back_half_move))
            keys.append(Key("n", self._go_on, "n Skip", spare=2))
        previous = Key("p", lambda: self._open_step(self._index - 1), "p Previous", spare=4)
        return [
            *keys,
            *[previous] * bool(self._index),
            self.back_key,
            self.rules_key,
            self.quit_key,
        ]

    def why_not_now(self) -> str | None:
        return "this step is done: Enter goes on" if self._passed else None

    def submit(self, move: Move) -> None:
        self._objection = self._step.objection(move) or ""
        if self._objection:
            self.take_back_half_move()
            return
        self._passed = True
        self.commit(move)
        if not self.game.state.outcome and not self.board.spotlight(self.scene()):
            self.cursor = None
        self.shell.progress.add("lessons", self._step.variant, self._step.title)
        self.warn(self.shell.progress.take_notice())

    def _show_answer(self) -> None:
        self.hint = self._step.right_moves[0]
        self.say(f"★ marks {self.hint}.")

    def _open_step(self, index: int) -> None:
        self._index, self._passed, self._objection, self.cursor = index, False, "", None
        self.set_game(self._step.game)

    def _go_on(self) -> None:
        if self._is_last:
            record = seated(Game.start(self._step.variant), self.shell.settings, "beginner")
            self.shell.go(PlayScreen(self.shell, record))
        else:
            self._open_step(self._index + 1)

    def heading(self) -> tuple[str, Text]:
        later = len(self._steps) - self._index - 1
        return f"{self.variant.title} · Lesson", [
            Span("● " * (self._index + 1), "accent"),
            Span("· " * later, "muted"),
            Span(f" step {self._index + 1} of {len(self._steps)}", "muted"),
        ]

    def detail(self, scene: Scene[State]) -> Text:
        if not self._passed:
            return super().detail(scene)
        last = "That is the whole game. Enter starts one against the beginner."
        return prose(last if self._is_last else "Enter goes on to the next step.", "muted")

    def panels(self, scene: Scene[State], width: int) -> list[Panel]:
        step = self._step
        spare = int(self._passed or bool(self._objection))
        says = Panel(step.title, wrapped(prose(step.says), width), spare=spare)
        if self._passed:
            physics = Panel("The physics", wrapped(prose(step.physics, "muted"), width))
            praise = Panel("✓ Well played", wrapped(prose(step.then, "strong"), width), ink="good")
            return [says, praise, *[physics] * bool(step.physics)]
        task = paragraphs(width, prose(self._objection, "orange"), prose(step.asks, "strong"))
        return [says, Panel("Try again" if self._objection else "Your move", task, ink="accent")]
