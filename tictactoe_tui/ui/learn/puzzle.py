"""A puzzle: find the move, and keep the result against the best defence."""

from __future__ import annotations

import asyncio
from collections.abc import Iterator
from typing import ClassVar

from textual import on
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widget import Widget
from textual.widgets import ProgressBar, Static

from tictactoe_tui.coach.practice import PRACTICE
from tictactoe_tui.coach.puzzle_run import PuzzleRun
from tictactoe_tui.coach.puzzles.collection import OWN_GAMES
from tictactoe_tui.coach.puzzles.ratings import Scorecard
from tictactoe_tui.coach.registry import COACHING
from tictactoe_tui.engines.process import WorkerFailed
from tictactoe_tui.match import Match
from tictactoe_tui.records.record import Record
from tictactoe_tui.storage.settings import Settings
from tictactoe_tui.tables.computer import pause_before_a_move
from tictactoe_tui.tables.seating import seats_for
from tictactoe_tui.text import sentence
from tictactoe_tui.words.status import COMPUTER_IS_THINKING, position_status
from tictactoe_tui.words.wording import Remark

from ..board.board import Board
from ..board.screen import BACK_KEY, RULES_KEY
from ..context import Context
from ..navigation import OpenAnalysis, OpenPuzzle, Tool
from ..prose import NOTHING, inked, key_hint, prose
from .exercise import ExerciseScreen

#: A refutation is both sides' moves in a row, and the player has to follow them.
_SLOWER_TO_FOLLOW = 1.5
_SOURCES = {"puzzles": "a puzzle", "drills": "a drill", "own puzzles": OWN_GAMES}


class PuzzleScreen(ExerciseScreen[PuzzleRun]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "go_on", "Next puzzle", key_display="enter"),
        Binding("enter", "try_again", "Try again", key_display="enter"),
        Binding("i", "hint", "Hint", tooltip="the idea; again for the answer, which is a miss"),
        Binding("v,s", "study", "Analyse", tooltip="open a finished puzzle with the engine"),
        Binding("u", "undo", "Restart", tooltip="restart the puzzle, or go back to the one before"),
        Binding("n", "next", show=False, tooltip="the next puzzle of the list"),
        Binding("tab", "next_theme", show=False, tooltip="practise the next theme"),
        Binding("asterisk", "daily", show=False, key_display="*", tooltip="the puzzle of the day"),
        BACK_KEY,
        RULES_KEY,
    ]

    def __init__(self, context: Context, request: OpenPuzzle) -> None:
        progress, errors = context.profile.progress, request.errors
        run = PuzzleRun(request.variant, progress, request.daily, request.theme, errors)
        name = "Practice" if run.theme == PRACTICE else "Puzzle"
        super().__init__(context, run, "Try again" if errors else name)
        self._bar = ProgressBar(len(self.run.puzzles), show_eta=False, show_percentage=False)
        self._solved = Vertical(
            self._bar,
            Static(key_hint("n", "Next     ") + key_hint("  u", "Previous")),
            Static(
                key_hint("*" if run.todays else " ", "Today's  " if run.todays else " " * 9)
                + key_hint("tab", "Theme")
            ),
            id="solved",
        )

    def panels(self) -> Iterator[Widget]:
        yield from (panel() for panel in self.view.panels)
        yield from (self.task_card, self._solved)[: 1 if self.run.is_a_second_try else 2]
        yield from (legend() for legend in self.view.legends)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        run = self.run
        is_on = {"go_on": run.is_solved, "try_again": run.has_failed, "study": run.is_finished}
        if run.is_a_second_try:
            is_on |= dict.fromkeys(("study", "next_theme", "daily"), False)
        return ({"daily": bool(run.todays), "hint": not run.is_solved} | is_on).get(action, True)

    @property
    def _is_the_last_try(self) -> bool:
        return self.run.is_a_second_try and self.run.index + 1 == len(self.run.puzzles)

    @property
    def key_labels(self) -> dict[str, str]:
        labels = {"hint": "" if self.run.answer else "Answer" if self.run.idea else "Hint"}
        if self.run.is_a_second_try:
            labels["go_on"] = "Summary" if self._is_the_last_try else "Next"
        return labels | {"undo": ""} if self.run.is_untouched else labels

    def action_next(self) -> None:
        self.run.open(self.run.index + 1)
        self.opened()

    def action_daily(self) -> None:
        self.run.open_todays()
        self.opened()

    def action_next_theme(self) -> None:
        self.run.practise_the_next_theme()
        self.opened()
        if theme := COACHING[self.run.variant].puzzle_themes.get(self.run.theme):
            self.say(theme.meaning)

    def action_go_on(self) -> None:
        if self._is_the_last_try:
            self.action_back()
        else:
            self.run.open_next()
            self.opened()

    def action_try_again(self) -> None:
        self.run.take_back()
        self.changed()

    def action_hint(self) -> None:
        self.board.lower_the_guard()
        if self.run.job:
            self.warn("The computer is still checking your move.")
        else:
            self.run.hint()
            self.changed()
            if not self.run.answer:
                self.show_the_panels()

    def action_study(self) -> None:
        while self.run.is_replying:
            self.run.reply()
        self.changed()
        record = Record(Match(self.run.game, *seats_for(Settings())))
        self.post_message(OpenAnalysis(record, tool=Tool.ENGINE))

    def changed(self) -> None:
        self.workers.cancel_node(self)
        if self.run.job or self.run.is_replying:
            self.run_worker(self._respond)  # type: ignore[arg-type]
        super().changed()

    async def _respond(self) -> None:
        async def pause() -> None:
            self.status.announce(None)
            self.show_the_task()
            seconds = pause_before_a_move(self.run.game)
            await asyncio.sleep(seconds * _SLOWER_TO_FOLLOW if self.run.has_failed else seconds)

        try:
            await self.run.respond(self.context.engine(), pause)
            self.status.announce(None)
        except WorkerFailed as failure:
            self.warn(sentence(str(failure)))
        super().changed()

    def show_the_task(self) -> None:
        run, waiting = self.run, ""
        if run.is_finished:
            waiting = "Enter goes on." if run.is_solved else "Enter tries again."
        elif run.job or run.is_replying:
            waiting = COMPUTER_IS_THINKING
        self.board.show(run.game, run.advice, waiting, finished=run.is_finished)
        self.board.mark(self.board.shown.hint, None)
        self.board.show_hint(run.answer)
        if run.puzzle.error and run.is_untouched and not self.board.picked:
            self.board.mark(None, run.game.state.parse_move(run.puzzle.error))
        solved, theme = run.card.solved, "" if run.is_a_second_try else run.theme
        place = f"{theme} {run.index + 1} of {len(run.puzzles)}".lstrip()
        place = _SOURCES[run.puzzle.source] if theme == PRACTICE else place
        self.title_bar.show(
            inked("★ puzzle of the day", "accent") if run.puzzle == run.todays else NOTHING,
            inked(place, "muted"),
            inked("✓ solved", "good") if run.puzzle.name in solved else NOTHING,
        )
        heading, text = run.message()
        rated = inked(f"difficulty {run.puzzle.rating}", "muted") if run.puzzle.rating else NOTHING
        self.task_card.retitle(heading, rated)
        self.task_card.show([prose(line, "strong") for line in text.split("\n")])
        self.set_class(bool(run.answer or run.idea or run.has_failed), "-answering")
        self.update_classes({"-failed": run.has_failed, "-teaching": bool(run.puzzle.kind)})
        self.task_card.set_class(run.has_failed, "-failed")
        self._show_score(solved)
        self.refresh_bindings()
        self.on_board_aimed()

    def _show_score(self, solved: set[str]) -> None:
        run, rating = self.run, self.run.card.rating
        progress = self.context.profile.progress
        done = {source: progress.done(source, run.variant) for source in Scorecard.SOURCES}
        here = sum(puzzle.name in done[puzzle.source] for puzzle in run.puzzles)
        # The whole count has those of earlier sets too, so it may not be out of this one.
        self._solved.border_title = f"Solved {here if run.theme else len(solved)}"
        change = f" ({run.change:+.0f})" if round(run.change) else ""
        self._solved.border_subtitle = (
            "" if rating is None else f"puzzle rating {rating:.0f}{change}"
        )
        self._bar.update(total=len(run.puzzles), progress=here)

    @on(Board.Aimed)
    def _unmark_the_error(self) -> None:
        self.board.mark(self.board.shown.hint, None)

    def on_board_aimed(self) -> None:
        status = position_status(self.run.game.state, self.board.picked)
        detail: Remark | Content | None = self.board.remark()
        if self.run.has_failed:
            detail = Remark("Enter takes it back.")
        elif self.run.is_solved:
            detail = Remark("Enter goes on.")
        elif self.run.job or self.run.is_replying:
            detail = inked("● The computer is thinking…", "accent")
        if self.run.is_finished and not self.run.game.state.outcome:
            status = status._replace(text="", brief="")
        self.status.show(status, detail, card=prose(f"{self.run.message()[0]}. z says more."))
