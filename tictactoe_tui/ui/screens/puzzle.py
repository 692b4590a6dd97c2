"""A puzzle: force the win, against the longest defence."""

from __future__ import annotations

import asyncio
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import ProgressBar, Static

from tictactoe_tui.coach.puzzle_run import PuzzleRun
from tictactoe_tui.coach.puzzles import outlook
from tictactoe_tui.engines.thinker import WorkerFailed
from tictactoe_tui.tables.computer import pause_before_a_move
from tictactoe_tui.text import sentence
from tictactoe_tui.words.status import COMPUTER_IS_THINKING, position_status
from tictactoe_tui.words.variants import WORDINGS
from tictactoe_tui.words.wording import Remark

from ..context import Context
from ..navigation import OpenRules
from ..prose import NOTHING, inked, key_hint, prose
from ..variants import VIEWS
from ..widgets.bars import KeyBar, TitleBar
from ..widgets.board import Board
from ..widgets.panels import Card, Side
from .base import BACK_KEYS, RULES_KEY, WINDOW_WITH_SIDE, BaseScreen


class PuzzleScreen(BaseScreen):
    CSS_PATH = "coach.tcss"
    AUTO_FOCUS = "Board"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "next_unsolved", "Next puzzle", key_display="enter"),
        Binding("enter", "take_back", "Try again", key_display="enter"),
        Binding("i", "answer", "Answer", tooltip="show the answer; the puzzle then does not count"),
        Binding("u", "open(0)", "Restart", tooltip="start the puzzle again"),
        Binding("n", "open(1)", show=False, key_display="n p", tooltip="the next, the previous"),
        Binding("p", "open(-1)", show=False),
        Binding("d", "daily", show=False, tooltip="the puzzle of the day"),
        *BACK_KEYS,
        RULES_KEY,
    ]

    def __init__(self, context: Context, variant: str, daily: bool, theme: str) -> None:
        super().__init__(context, WINDOW_WITH_SIDE)
        self.run, self._view = PuzzleRun(variant, context.profile.progress, daily), VIEWS[variant]
        self.board = self._view.board(self.run.game, context, verdicts=False)
        self._title, self._task_card = (
            TitleBar(f"{WORDINGS[variant].title} · Puzzle"),
            Card(id="task"),
        )
        self._solved = Vertical(id="solved")
        self._bar = ProgressBar(len(self.run.puzzles), show_eta=False, show_percentage=False)

    def compose(self) -> ComposeResult:
        yield self._title
        with Horizontal(id="stage"):
            yield self.board
            with Side(self.board):
                yield from (panel() for panel in self._view.panels)
                yield self._task_card
                with self._solved:
                    yield self._bar
                    yield Static(key_hint("n", "Next  ") + key_hint("p", "Previous"))
                    yield Static(key_hint("d", "Puzzle of the day"))
                yield self._view.legend()
        yield self.status
        yield KeyBar()

    def on_mount(self) -> None:
        self._changed()

    def on_board_move_chosen(self, chosen: Board.MoveChosen) -> None:
        self.run.play(chosen.move)
        self._changed()

    def on_board_refused(self, refused: Board.Refused) -> None:
        self.warn(refused.reason)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        run = self.run
        shown = {"next_unsolved": run.is_solved, "take_back": run.has_failed}
        return (shown | {"answer": not run.is_solved}).get(action, True)

    def action_open(self, step: int) -> None:
        self.run.open(self.run.index + step)
        self.board.show(self.run.game, finished=True)
        self._changed()

    def action_daily(self) -> None:
        self.action_open(self.run.todays - self.run.index)

    def action_next_unsolved(self) -> None:
        self.run.open_next_unsolved()
        self._changed()

    def action_take_back(self) -> None:
        self.run.take_back()
        self._changed()

    def action_answer(self) -> None:
        if self.run.awaits_outlook:
            self.warn("The computer is still checking your move.")
        else:
            self.run.show_answer()
            self._changed()

    def action_rules(self) -> None:
        self.post_message(OpenRules(self.run.game.state))

    def _changed(self) -> None:
        self.workers.cancel_node(self)
        if self.run.awaits_outlook:
            self.run_worker(self._judge)  # type: ignore[arg-type]
        self._show()

    async def _judge(self) -> None:
        run = self.run
        try:
            while run.awaits_outlook:
                pause = asyncio.sleep(pause_before_a_move(run.game) if run.is_defending else 0)
                seen = self.context.thinker().run(partial(outlook, run.game.state))
                run.take((await asyncio.gather(seen, pause))[0])
                self.status.announce(None)
                self._show()
        except WorkerFailed as failure:
            run.take_back()
            self._show()
            self.warn(sentence(str(failure)))

    def _show(self) -> None:
        run, waiting = self.run, ""
        if run.result is not None:
            waiting = "Enter goes on to the next puzzle." if run.is_solved else "Enter tries again."
        elif run.is_defending:
            waiting = COMPUTER_IS_THINKING
        self.board.show(run.game, waiting, finished=run.result is not None)
        self.board.show_hint(run.answer)
        solved = run.solved
        self._title.show(
            (inked("★ puzzle of the day  ", "accent") if run.index == run.todays else NOTHING)
            + inked(f"{run.index + 1} of {len(run.puzzles)}", "muted")
            + (inked("  ✓ solved", "good") if run.puzzle.name in solved else NOTHING)
        )
        heading, text = run.message()
        self._task_card.retitle(heading)
        self._task_card.show([prose(line, "strong") for line in text.split("\n")])
        self._task_card.set_class(run.is_solved, "-passed")
        self._task_card.set_class(run.has_failed, "-failed")
        self._solved.border_title = f"Solved {len(solved)} of {len(run.puzzles)}"
        self._bar.update(progress=len(solved))
        self.warn(self.context.profile.progress.take_notice())
        self.refresh_bindings()
        self.on_board_aimed()

    def on_board_aimed(self) -> None:
        status = position_status(self.run.game.state, self.board.picked)
        if self.run.is_defending:
            self.status.show(status, inked("● The computer is thinking…", "accent"))
        elif self.run.has_failed:
            self.status.show(status, Remark("Enter takes it back."))
        else:
            self.status.show(status, self.board.remark())
