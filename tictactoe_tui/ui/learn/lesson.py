"""A lesson: each step says one thing and asks for a move."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.widget import Widget

from tictactoe_tui.coach.lessons import Course, LessonRun
from tictactoe_tui.coach.reasons.reason import Kind
from tictactoe_tui.games.history import Game
from tictactoe_tui.levels import Level
from tictactoe_tui.match import Aids, Match, Seat
from tictactoe_tui.records.record import Record
from tictactoe_tui.tables.seating import seats_for
from tictactoe_tui.words.status import position_status
from tictactoe_tui.words.wording import Remark

from ..board.screen import BACK_KEY, RULES_KEY
from ..context import Context
from ..drawing.scene import Sketch
from ..navigation import OpenLesson, OpenTable
from ..prose import inked, prose
from ..widgets.card import Card
from .exercise import ExerciseScreen

_NAMES = {"rules": "Lesson", "opening": "Opening", "strategy": "Strategy", "drills": "Drills"}
_GHOSTS_OF_AN_OBJECTION = 3
#: With more characters than this in both cards, the explanation gives way to the objection.
_ROOM_FOR_WORDS = 210


class LessonScreen(ExerciseScreen[LessonRun]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,space", "go_on", "Next", key_display="enter"),
        Binding("i", "hint", "Hint", tooltip="a hint: the idea, then the move"),
        Binding("n", "next", "Skip", tooltip="the next step; after the last one, the next lesson"),
        Binding("u", "undo", "Back a step", tooltip="repeat a step that is done, or go back one"),
        BACK_KEY,
        RULES_KEY,
    ]

    def __init__(
        self, context: Context, variant: str, course: Course, kinds: tuple[Kind, ...]
    ) -> None:
        run = LessonRun(variant, context.profile.progress, course, kinds=kinds)
        super().__init__(context, run, _NAMES[course])
        self._kinds = kinds
        self._says = Card(id="says")
        self._physics = Card("The physics", id="physics")

    def panels(self) -> Iterator[Widget]:
        yield from (self._says, self.task_card)
        yield from (panel() for panel in self.view.panels)
        yield self._physics

    def after_a_move(self) -> None:
        if self.run.objection:
            self.board.drop_half_a_move()
        self.changed()
        if objection := self.run.objection:
            self.board.sketch(Sketch(objection.line[:_GHOSTS_OF_AN_OBJECTION], objection.squares))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        run = self.run
        is_on = {
            "go_on": run.is_solved,
            "hint": not run.is_solved,
            "undo": run.is_solved or run.index > 0,
        }
        return is_on.get(action, True)

    @property
    def key_labels(self) -> dict[str, str]:
        run = self.run
        if not run.is_solved:
            return {}
        if not run.is_last:
            return {"undo": "Again", "next": ""}
        if run.course == "drills":
            return {"undo": "Again", "next": "", "go_on": "More drills"}
        sequel = _NAMES[run.sequel] if run.sequel else ""
        return {"undo": "Again", "next": sequel, "go_on": "Play the computer"}

    def action_go_on(self) -> None:
        run = self.run
        if not run.is_last:
            self._open(run.index + 1)
        elif run.course == "drills":
            self.run = LessonRun(
                run.variant, self.context.profile.progress, "drills", kinds=self._kinds
            )
            self._open(self.run.index)
        else:
            level = Level.CASUAL if run.course == "strategy" else Level.BEGINNER
            seats = seats_for(self.context.settings, Seat.computer(level))
            match = Match.start(Game.start(run.variant), *seats)
            record = Record.new(replace(match, aids=Aids.COACH))
            self.post_message(OpenTable(self.context.table_for(record), alone=True))

    def action_next(self) -> None:
        if self.run.is_last and self.run.is_solved and self.run.sequel:
            self.post_message(OpenLesson(self.run.variant, self.run.sequel, alone=True))
        else:
            self.action_go_on()

    def action_hint(self) -> None:
        self.run.hint()
        self.board.lower_the_guard()
        self.board.show(self.run.game, self.run.advice)
        self.on_board_aimed()
        if hint := self.run.answer:
            self.board.show_hint(hint)
            self.say(f"★ marks {hint.move}. Enter plays it.")
        else:
            self.say(f"{self.run.idea} i shows the move.")

    def _open(self, index: int) -> None:
        self.run.open(index)
        self.opened()

    def show_the_task(self) -> None:
        run, step = self.run, self.run.step
        done = "This step is done: Enter goes on." if run.is_solved else ""
        self.board.show(run.game, run.advice, done, finished=run.is_solved)
        self._says.retitle(step.title)
        self._says.show([prose(step.says)])
        if run.is_solved:
            self.task_card.retitle("✓ Well played")
            self.task_card.show([*map(prose, run.praise, ("strong", "muted"))])
        else:
            objection = [prose(run.objection.text, "orange")] if run.objection else []
            self.task_card.retitle("Try again" if run.objection else "Your move")
            self.task_card.show([*objection, prose(step.asks, "strong")])
        self._physics.show([prose(step.physics, "muted")])
        self._physics.display = run.is_solved and bool(step.physics)
        self.title_bar.show(inked(f"step {run.index + 1} of {len(run.steps)}", "muted"))
        is_long = run.objection and len(step.says + run.objection.text) > _ROOM_FOR_WORDS
        self._says.update_classes(
            {
                "-answered": bool(run.is_solved or run.objection),
                "-gives-way": bool(is_long or self._physics.display),
            }
        )
        self.on_board_aimed()
        self.show_the_panels()

    def on_board_aimed(self) -> None:
        detail = self.board.remark()
        if self.run.is_solved and self.run.is_last:
            detail = Remark(self._farewell())
        elif self.run.is_solved:
            detail = Remark("Enter goes on to the next step.")
        status = position_status(self.run.game.state, self.board.picked)
        self.status.show(
            status, detail, card=prose("" if self.run.is_solved else self.run.step.asks)
        )

    def _farewell(self) -> str:
        run = self.run
        if run.course == "drills":
            return f"{run.score} Enter starts another round."
        done = "That is the whole game." if run.course == "rules" else "Those are the main ideas."
        sequel = f"; n goes on to {_NAMES[run.sequel].lower()}" if run.sequel else ""
        return f"{done} Enter plays with a coach{sequel}."
