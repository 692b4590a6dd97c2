"""A lesson: each step says one thing and asks for a move."""

from __future__ import annotations

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal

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
from ..board.panels import SidePanel
from ..board.registry import VIEWS
from ..context import Context
from ..navigation import OpenLesson, OpenRules, OpenTable
from ..prose import inked, prose
from ..screen import BACK_KEYS, RULES_KEY, WINDOW_WITH_SIDE, BaseScreen
from ..widgets.bars import KeyBar, TitleBar
from ..widgets.card import Card


class LessonScreen(BaseScreen):
    CSS_PATH = "learn.tcss"
    AUTO_FOCUS = "Board"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,space,n", "next", "Next", key_display="enter"),
        Binding("enter,space,n", "finish", "Play the computer", key_display="enter"),
        Binding("s", "strategy", "Strategy", tooltip="after the last step, go on to strategy"),
        Binding("i", "show_me", "Show me", tooltip="mark the right move"),
        Binding("n", "skip", "Skip", tooltip="go on to the next step"),
        Binding("u", "again", "Again", tooltip="repeat a step that is done"),
        Binding("p", "previous", "Previous", tooltip="go back a step"),
        *BACK_KEYS,
        RULES_KEY,
    ]

    def __init__(self, context: Context, variant: str, strategy: bool) -> None:
        super().__init__(context, WINDOW_WITH_SIDE)
        self.run = LessonRun(variant, context.profile.progress, strategy)
        # With verdicts, the status line would say which move wins.
        self.board = VIEWS[variant].board(self.run.game, context, verdicts=False)
        self._is_strategy = strategy
        self._title = TitleBar(
            f"{WORDINGS[variant].title} · {'Strategy' if strategy else 'Lesson'}"
        )
        self._says, self._task_card = Card(id="says"), Card(id="task")
        self._physics = Card("The physics", id="physics")

    def compose(self) -> ComposeResult:
        yield self._title
        with Horizontal(id="stage"):
            yield self.board
            with SidePanel(self.board):
                yield self._says
                yield self._task_card
                yield self._physics
        yield self.status
        yield KeyBar()

    def on_mount(self) -> None:
        self._show()

    def on_board_move_chosen(self, chosen: Board.MoveChosen) -> None:
        self.run.attempt(chosen.move)
        if self.run.objection:
            self.board.action_take_back()
        self._show()

    def on_board_refused(self, refused: Board.Refused) -> None:
        self.warn(refused.reason)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        run = self.run
        return {
            "next": run.passed and not run.is_last,
            "finish": run.passed and run.is_last,
            "strategy": run.passed and run.is_last and run.has_sequel,
            "show_me": not run.passed,
            "skip": not run.passed,
            "again": run.passed,
            "previous": run.index > 0,
        }.get(action, True)

    def action_next(self) -> None:
        self._open(self.run.index + 1)

    def action_skip(self) -> None:
        self.action_finish() if self.run.is_last else self.action_next()

    def action_again(self) -> None:
        self._open(self.run.index)

    def action_previous(self) -> None:
        self._open(self.run.index - 1)

    def action_strategy(self) -> None:
        self.post_message(OpenLesson(self.run.step.variant, strategy=True, alone=True))

    @property
    def _level(self) -> Level:
        return Level.CASUAL if self._is_strategy else Level.BEGINNER

    def action_finish(self) -> None:
        seats = seats_for(self.context.settings, self._level)
        record = Record.new(Match.start(Game.start(self.run.step.variant), *seats))
        self.post_message(OpenTable(self.context.table_for(record), alone=True))

    def action_show_me(self) -> None:
        move = self.run.step.right_moves[0]
        self.board.show_hint(move)
        self.say(f"★ marks {move}. Enter plays it.")

    def action_rules(self) -> None:
        self.post_message(OpenRules(self.run.game.state))

    def _open(self, index: int) -> None:
        self.run.open(index)
        self.board.show(self.run.game, finished=True)
        self._show()

    def _show(self) -> None:
        run, step = self.run, self.run.step
        done = "This step is done: Enter goes on." if run.passed else ""
        self.board.show(run.game, done, finished=run.passed)
        self._title.show(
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
            return "That is the whole game. Enter plays the beginner; s goes on to strategy."
        return "That is the whole game. Enter starts one against the beginner."
