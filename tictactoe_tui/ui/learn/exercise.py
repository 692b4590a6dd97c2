"""What the screens of a lesson and of a puzzle share: a board, and a card with the task."""

from typing import Generic, TypeVar

from tictactoe_tui.coach.exercise import Exercise
from tictactoe_tui.words.registry import WORDINGS

from ..board.board import Board
from ..board.screen import BoardScreen
from ..context import Context
from ..drawing.scene import NO_SKETCH
from ..widgets.card import Card

E = TypeVar("E", bound=Exercise)


class ExerciseScreen(BoardScreen, Generic[E]):
    CSS_PATH = "learn.tcss"

    def __init__(self, context: Context, run: E, name: str) -> None:
        self.run = run
        super().__init__(context, run.game, f"{WORDINGS[run.variant].name} · {name}")
        self.task_card = Card(id="task")

    def show_the_task(self) -> None:
        """Bring the board, the cards and the status up to date with `run`."""
        raise NotImplementedError

    def changed(self) -> None:
        self.show_the_task()
        self.task_card.set_class(self.run.is_solved, "-passed")
        self.warn(self.context.profile.progress.take_notice())
        self.refresh_bindings()

    def opened(self) -> None:
        """Show another position, without the cursor or the hint of the last."""
        self.board.show_hint(None)
        self.board.sketch(NO_SKETCH)
        self.board.show(self.run.game, self.run.advice, finished=True)
        self.changed()

    def on_mount(self) -> None:
        self.changed()

    def on_board_move_chosen(self, chosen: Board.MoveChosen) -> None:
        self.run.play(chosen.move)
        self.after_a_move()

    def after_a_move(self) -> None:
        self.changed()

    def action_undo(self) -> None:
        self.run.go_back()
        self.opened()
