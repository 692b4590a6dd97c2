"""A lesson: each step says one thing and asks for a move."""

from __future__ import annotations

from collections.abc import Iterator
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.widget import Widget

from tictactoe_tui.coach.lessons import LessonRun
from tictactoe_tui.games.history import Game
from tictactoe_tui.levels import Level
from tictactoe_tui.match import Match
from tictactoe_tui.records.record import Record
from tictactoe_tui.tables.seating import seats_for
from tictactoe_tui.words.registry import WORDINGS
from tictactoe_tui.words.status import position_status
from tictactoe_tui.words.wording import Remark

from ..board.board import Board
from ..board.screen import BACK_KEY, RULES_KEY, BoardScreen
from ..context import Context
from ..navigation import OpenLesson, OpenTable
from ..prose import inked, prose
from ..widgets.card import Card


class LessonScreen(BoardScreen):
    CSS_PATH = "learn.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,space", "go_on", "Next", key_display="enter"),
        Binding("i", "hint", "Hint", tooltip="a hint: the idea, then the move"),
        Binding("n", "next", "Skip", tooltip="the next step; after the last one, the next lesson"),
        Binding("u", "undo", "Back a step", tooltip="repeat a step that is done, or go back one"),
        BACK_KEY,
        RULES_KEY,
    ]

    def __init__(self, context: Context, variant: str, strategy: bool) -> None:
        self.run = LessonRun(variant, context.profile.progress, strategy)
        title = f"{WORDINGS[variant].title} · {'Strategy' if strategy else 'Lesson'}"
        super().__init__(context, self.run.game, title, sets_a_task=True)
        self._is_strategy = strategy
        self._says, self._task_card = Card(id="says"), Card(id="task")
        self._physics = Card("The physics", id="physics")

    def panels(self) -> Iterator[Widget]:
        yield from (self._says, self._task_card, self._physics)

    def on_mount(self) -> None:
        self._show()

    def on_board_move_chosen(self, chosen: Board.MoveChosen) -> None:
        self.run.attempt(chosen.move)
        if self.run.objection:
            self.board.action_take_back()
        self._show()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        run = self.run
        is_on = {"go_on": run.passed, "hint": not run.passed, "undo": run.passed or run.index > 0}
        return is_on.get(action, True)

    @property
    def key_labels(self) -> dict[str, str]:
        run = self.run
        if not run.passed:
            return {}
        if not run.is_last:
            return {"undo": "Again", "next": ""}
        sequel = "Strategy" if run.has_sequel else ""
        return {"undo": "Again", "next": sequel, "go_on": "Play the computer"}

    def action_go_on(self) -> None:
        if not self.run.is_last:
            self._open(self.run.index + 1)
            return
        seats = seats_for(
            self.context.settings, Level.CASUAL if self._is_strategy else Level.BEGINNER
        )
        record = Record.new(Match.start(Game.start(self.run.step.variant), *seats))
        self.post_message(OpenTable(self.context.table_for(record), alone=True))

    def action_next(self) -> None:
        if self.run.is_last and self.run.passed and self.run.has_sequel:
            self.post_message(OpenLesson(self.run.step.variant, strategy=True, alone=True))
        else:
            self.action_go_on()

    def action_undo(self) -> None:
        self._open(self.run.index - (not self.run.passed))

    def action_hint(self) -> None:
        idea, move = self.run.hint()
        self.board.show_hint(move)
        self.say(f"★ marks {move}. Enter plays it." if move else f"{idea} i shows the move.")

    def _open(self, index: int) -> None:
        self.run.open(index)
        self.board.show(self.run.game, finished=True)
        self._show()

    def _show(self) -> None:
        run, step = self.run, self.run.step
        done = "This step is done: Enter goes on." if run.passed else ""
        self.board.show(run.game, done, finished=run.passed)
        self.title_bar.show(
            inked("● " * (run.index + 1), "accent")
            + inked("· " * (len(run.steps) - run.index - 1), "muted")
            + inked(f" step {run.index + 1} of {len(run.steps)}", "muted")
        )
        self._says.retitle(step.title)
        self._says.show([prose(step.says)])
        if run.passed:
            self._task_card.retitle("✓ Well played")
            self._task_card.show([prose(step.then, "strong")])
        else:
            objection = [prose(run.objection, "orange")] if run.objection else []
            self._task_card.retitle("Try again" if run.objection else "Your move")
            self._task_card.show([*objection, prose(step.asks, "strong")])
        self._physics.show([prose(step.physics, "muted")])
        self._physics.display = run.passed and bool(step.physics)
        self._task_card.set_class(run.passed, "-passed")
        self._says.set_class(self._physics.display, "-gives-way")
        self.warn(self.context.profile.progress.take_notice())
        self.refresh_bindings()
        self.on_board_aimed()

    def on_board_aimed(self) -> None:
        detail = self.board.remark()
        if self.run.passed and self.run.is_last:
            detail = Remark(self._farewell())
        elif self.run.passed:
            detail = Remark("Enter goes on to the next step.")
        self.status.show(position_status(self.run.game.state, self.board.picked), detail)

    def _farewell(self) -> str:
        if self._is_strategy:
            return "Those are the main ideas. Enter starts a game to try them in."
        if self.run.has_sequel:
            return "That is the whole game. Enter plays the beginner; n goes on to strategy."
        return "That is the whole game. Enter starts one against the beginner."
