"""A puzzle: find the move, and keep the result against the best defence."""

from __future__ import annotations

import asyncio
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import ProgressBar, Static

from tictactoe_tui.coach.puzzles.collection import OWN_GAMES, puzzles_about
from tictactoe_tui.coach.puzzles.run import PuzzleRun
from tictactoe_tui.coach.puzzles.themes import THEMES
from tictactoe_tui.engines.process import WorkerFailed
from tictactoe_tui.match import Match, Seat
from tictactoe_tui.records.record import Record
from tictactoe_tui.tables.computer import pause_before_a_move
from tictactoe_tui.text import sentence
from tictactoe_tui.words.registry import WORDINGS
from tictactoe_tui.words.status import COMPUTER_IS_THINKING, position_status
from tictactoe_tui.words.wording import Remark

from ..board.board import Board
from ..board.panels import SidePanel
from ..board.registry import VIEWS
from ..context import Context
from ..navigation import OpenRules, OpenStudy
from ..prose import NOTHING, inked, key_hint, prose
from ..screen import BACK_KEYS, RULES_KEY, WINDOW_WITH_SIDE, BaseScreen
from ..widgets.bars import KeyBar, TitleBar
from ..widgets.card import Card

#: A refutation is both sides' moves in a row, and the player has to follow them.
_SLOWER_TO_FOLLOW = 1.5


class PuzzleScreen(BaseScreen):
    CSS_PATH = "learn.tcss"
    AUTO_FOCUS = "Board"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "next", "Next puzzle", key_display="enter"),
        Binding("enter", "take_back", "Try again", key_display="enter"),
        Binding("i", "answer", "Answer", tooltip="show the answer; the puzzle then does not count"),
        Binding("s", "study", "Study", tooltip="study a finished puzzle"),
        Binding("u", "open(0)", "Restart", tooltip="start the puzzle again"),
        Binding("n", "open(1)", show=False, key_display="n p", tooltip="the next, the previous"),
        Binding("p", "open(-1)", show=False),
        Binding("d", "daily", show=False, tooltip="the puzzle of the day"),
        Binding("t", "next_theme", show=False, tooltip="practise the next theme"),
        *BACK_KEYS,
        RULES_KEY,
    ]

    def __init__(self, context: Context, variant: str, daily: bool, theme: str) -> None:
        super().__init__(context, WINDOW_WITH_SIDE)
        self.run = PuzzleRun(variant, context.profile.progress, daily, theme)
        self._view = VIEWS[variant]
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
            with SidePanel(self.board):
                yield from (panel() for panel in self._view.panels)
                yield self._task_card
                with self._solved:
                    yield self._bar
                    yield Static(key_hint("n", "Next   ") + key_hint("p", "Previous"))
                    yield Static(key_hint("t", "Theme  ") + key_hint("d", "Today's"))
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
        shown = {"next": run.is_solved, "take_back": run.has_failed, "study": run.is_finished}
        return (shown | {"answer": not run.is_solved}).get(action, True)

    def action_open(self, step: int) -> None:
        self.run.open(self.run.index + step)
        self._opened()

    def action_daily(self) -> None:
        self.run.practise("")
        self.action_open(self.run.puzzles.index(self.run.todays) - self.run.index)

    def action_next_theme(self) -> None:
        run, progress = self.run, self.context.profile.progress
        every = ("", *THEMES[run.variant], OWN_GAMES)
        later = every[every.index(run.theme) + 1 :]
        run.practise(next((t for t in later if puzzles_about(t, run.variant, progress)), ""))
        self._opened()
        if theme := THEMES[run.variant].get(run.theme):
            self.say(theme.meaning)

    def action_next(self) -> None:
        self.run.open_next()
        self._opened()

    def action_take_back(self) -> None:
        self.run.take_back()
        self._changed()

    def action_answer(self) -> None:
        if self.run.job:
            self.warn("The computer is still checking your move.")
        else:
            self.run.show_answer()
            self._changed()

    def action_study(self) -> None:
        while self.run.is_replying:
            self.run.reply()
        self._changed()
        self.post_message(OpenStudy(Record(Match(self.run.game, Seat("X"), Seat("O")))))

    def action_rules(self) -> None:
        self.post_message(OpenRules(self.run.game.state))

    def _opened(self) -> None:
        # This drops the cursor, which would otherwise stay where the last puzzle left it.
        self.board.show(self.run.game, finished=True)
        self._changed()

    def _changed(self) -> None:
        self.workers.cancel_node(self)
        if self.run.job or self.run.is_replying:
            self.run_worker(self._respond)  # type: ignore[arg-type]
        self._show()

    async def _respond(self) -> None:
        run = self.run
        try:
            if run.job:
                run.take(await self.context.engine().run(run.job))
                self.status.announce(None)
                self._show()
        except WorkerFailed as failure:
            run.take_back()
            self._show()
            self.warn(sentence(str(failure)))
        while run.is_replying:
            pause = pause_before_a_move(run.game)
            await asyncio.sleep(pause * _SLOWER_TO_FOLLOW if run.has_failed else pause)
            run.reply()
            self.status.announce(None)
            self._show()

    def _show(self) -> None:
        run, waiting = self.run, ""
        if run.is_finished:
            waiting = "Enter goes on to the next puzzle." if run.is_solved else "Enter tries again."
        elif run.job or run.is_replying:
            waiting = COMPUTER_IS_THINKING
        self.board.show(run.game, waiting, finished=run.is_finished)
        self.board.show_hint(run.answer)
        solved = run.card.solved
        self._title.show(
            (inked("★ puzzle of the day  ", "accent") if run.puzzle == run.todays else NOTHING)
            + inked(f"{run.theme} {run.index + 1} of {len(run.puzzles)}".lstrip(), "muted")
            + (inked("  ✓ solved", "good") if run.puzzle.name in solved else NOTHING)
        )
        heading, text = run.message()
        rated = inked(f"rated {run.puzzle.rating}", "muted") if run.puzzle.rating else NOTHING
        self._task_card.retitle(heading, rated)
        self._task_card.show([prose(line, "strong") for line in text.split("\n")])
        self.set_class(run.answer is not None, "-answering")
        self._task_card.set_class(run.is_solved, "-passed")
        self._task_card.set_class(run.has_failed, "-failed")
        self._show_score(solved)
        self.warn(self.context.profile.progress.take_notice())
        self.refresh_bindings()
        self.on_board_aimed()

    def _show_score(self, solved: set[str]) -> None:
        run, rating = self.run, self.run.card.rating
        here = sum(puzzle.name in solved for puzzle in run.puzzles)
        # The whole count has those of earlier sets too, so it may not be out of this one.
        self._solved.border_title = f"Solved {here if run.theme else len(solved)}"
        change = f" ({run.change:+.0f})" if round(run.change) else ""
        self._solved.border_subtitle = "" if rating is None else f"you {rating:.0f}{change}"
        self._bar.update(total=len(run.puzzles), progress=here)

    def on_board_aimed(self) -> None:
        status = position_status(self.run.game.state, self.board.picked)
        if self.run.has_failed:
            self.status.show(status, Remark("Enter takes it back."))
        elif self.run.job or self.run.is_replying:
            self.status.show(status, inked("● The computer is thinking…", "accent"))
        else:
            self.status.show(status, self.board.remark())
