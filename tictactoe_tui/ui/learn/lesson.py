"""A course: each step says one thing and asks for a move."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.widget import Widget

from tictactoe_tui.coach.lessons import LessonRun
from tictactoe_tui.coach.practice import PRACTICE
from tictactoe_tui.games.history import Game
from tictactoe_tui.levels import Level
from tictactoe_tui.match import Aids, Match, Seat
from tictactoe_tui.records.record import Record
from tictactoe_tui.tables.seating import seats_for
from tictactoe_tui.words.status import position_status
from tictactoe_tui.words.wording import Remark

from ..board.panels import Stage
from ..board.screen import BACK_KEY, RULES_KEY
from ..context import Context
from ..drawing.scene import Sketch
from ..navigation import OpenPuzzle, OpenTable
from ..prose import NOTHING, inked, prose
from .exercise import ExerciseScreen

_GHOSTS_OF_AN_OBJECTION = 3


class LessonScreen(ExerciseScreen[LessonRun]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,space", "go_on", "Next", key_display="enter"),
        Binding("i", "hint", "Hint", tooltip="a hint: the idea, then the move"),
        Binding("n", "next", "Skip", tooltip="the next step; after the last one, practice"),
        Binding("u", "undo", "Back a step", tooltip="repeat a step that is done, or go back one"),
        BACK_KEY,
        RULES_KEY,
    ]

    def __init__(self, context: Context, variant: str) -> None:
        super().__init__(context, LessonRun(variant, context.profile.progress), "Course")
        self.set_class(self.run.step.shows_boards, "-boards", update=False)

    def panels(self) -> Iterator[Widget]:
        yield self.task_card
        yield from (panel() for panel in (*self.view.panels, *self.view.legends))

    def after_a_move(self) -> None:
        if self.run.objection:
            self.board.drop_half_a_move()
        self.changed()
        if objection := self.run.objection:
            self.board.sketch(Sketch(objection.line[:_GHOSTS_OF_AN_OBJECTION], objection.squares))

    def opened(self) -> None:
        self.update_classes({"-boards": self.run.step.shows_boards, "-no-boards": False})
        super().opened()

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
            return {"undo": "Again"} if run.objection or run.idea else {}
        if not run.ends_a_part:
            return {"undo": "Again", "next": ""}
        sequel = (run.next_part or PRACTICE).capitalize()
        return {"undo": "Again", "next": sequel, "go_on": "Play the computer"}

    def action_go_on(self) -> None:
        if not self.run.ends_a_part:
            self.action_next()
            return
        level = Level.CASUAL if self.run.step.part == "strategy" else Level.BEGINNER
        seats = seats_for(self.context.settings, Seat.computer(level))
        match = Match.start(Game.start(self.run.variant), *seats)
        record = Record.new(replace(match, aids=Aids.COACH))
        self.post_message(OpenTable(self.context.table_for(record), alone=True))

    def action_next(self) -> None:
        if self.run.is_last:
            self.post_message(OpenPuzzle(self.run.variant, theme=PRACTICE, alone=True))
        else:
            self.run.open(self.run.index + 1)
            self.opened()

    def action_hint(self) -> None:
        self.run.hint()
        self.board.lower_the_guard()
        self.changed()
        if hint := self.run.answer:
            self.board.show_hint(hint)
            self.say(f"★ marks {hint.move}. Enter plays it.")
            self.query_one(Stage).show_panels(False)
        else:
            self.say("i again shows the move.")

    def show_the_task(self) -> None:
        run, step = self.run, self.run.step
        done = "This step is done: Enter goes on." if run.is_solved else ""
        self.board.show(run.game, run.advice, done, finished=run.is_solved)
        if run.is_solved:
            self.task_card.retitle(f"✓ {step.title}")
            self.task_card.show([prose(run.praise, "strong")])
        else:
            title, words = step.title, prose(step.says)
            if run.objection:
                title, words = "Try again", prose(run.objection.text, "orange")
            elif run.idea:
                title, words = "Hint", prose(run.idea, "good")
            self.task_card.retitle(title)
            self.task_card.show([words, NOTHING, prose(step.asks, "strong")])
        self.set_class(bool(run.objection), "-answering")
        self.title_bar.show(inked(step.part, "muted"), inked(run.place, "muted"))
        self.on_board_aimed()
        if not run.answer or run.is_solved:
            self.show_the_panels()

    def on_board_aimed(self) -> None:
        run, detail = self.run, self.board.remark()
        if run.is_solved and run.ends_a_part:
            done = "That is the whole game." if run.step.part == "rules" else "Time to try it out."
            sequel = "goes on with the course" if run.next_part else "starts practice"
            detail = Remark(f"{done} Enter plays with a coach; n {sequel}.")
        elif run.is_solved:
            detail = Remark("Enter goes on to the next step.")
        status = position_status(run.game.state, self.board.picked)
        if run.is_solved and not run.game.state.outcome:
            status = status._replace(text="", brief="")
        self.status.show(status, detail, card=prose("" if run.is_solved else run.step.asks))
