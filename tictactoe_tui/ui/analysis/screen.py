"""The analysis board: a study with its review, its edits, and all that is shown of them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.widget import Widget

from tictactoe_tui.coach.advice import Advice
from tictactoe_tui.coach.habits import describe_sights
from tictactoe_tui.coach.puzzles.collection import puzzle_from
from tictactoe_tui.coach.puzzles.errors import error_at
from tictactoe_tui.coach.review import Graded
from tictactoe_tui.coach.study import Study
from tictactoe_tui.coach.summary import annotated
from tictactoe_tui.games import Move
from tictactoe_tui.games.history import Game
from tictactoe_tui.records.record import Record
from tictactoe_tui.records.tags import own_side
from tictactoe_tui.words.status import COMPUTER_IS_THINKING, match_status, position_status
from tictactoe_tui.words.wording import Remark

from ..board.move_list import MoveList
from ..context import Context
from ..drawing.scene import NO_SKETCH, Sketch
from ..navigation import OpenAnalysis, OpenPuzzle, Tool
from ..prose import NOTHING, inked
from ..sizes import hides_panels
from ..terminal.glyphs import fitted
from . import captions
from .captions import SaveNotices
from .editing import CommentBar, Edit, deletion, promotion
from .keys import KEYS
from .move_card import MoveCard
from .review_panel import ReviewPanel, WhyLine
from .study_screen import StudyScreen
from .summary import Summary


class AnalysisScreen(StudyScreen):
    CSS_PATH: ClassVar = ["../widgets/form.tcss", "analysis.tcss"]
    BINDINGS: ClassVar[list[BindingType]] = KEYS

    def __init__(self, context: Context, request: OpenAnalysis) -> None:
        record, table, studies = request.record, request.table, context.profile.studies
        file = request.file or (
            studies.named(table.game_id) if table and table.game_id else studies.of_record(record)
        )
        if (table or request.file) and record.match.result:
            # What the players undid before their game ended is no part of it.
            record = replace(record, match=replace(record.match, game=record.game.cut()))
        study = Study(record, file, request.is_a_game)
        if request.ply is not None:
            study.go_to(study.game.moves[: request.ply])
        super().__init__(context, study, table)
        self.moves, self._card = MoveList(), MoveCard()
        self._grader = ReviewPanel(context)
        self._comment, self._tool = CommentBar(study), request.tool
        self._why: WhyLine | None = None
        self._save_notices = SaveNotices(study)
        seats = record.match.x, record.match.o
        self._own_side = own_side(seats, record.members, context.settings.own_name)
        self._summary = Summary(record.match, self._own_side)

    def panels(self) -> Iterator[Widget]:
        yield from (panel() for panel in self.view.panels)
        yield from (self._grader, self._summary, self._card, self.adviser, self.moves)
        yield from (legend() for legend in self.view.legends)

    def compose(self) -> ComposeResult:
        *above, key_bar = super().compose()
        yield from (*above, self._comment, key_bar)

    def on_mount(self) -> None:
        self._show()
        if self._tool is Tool.SUMMARY and self.study.source.match.result:
            self.action_summary()
        elif self._tool is not Tool.NONE and self._advice is Advice.FREE and not hides_panels(self):
            self.action_engine()
        if problem := self.study.file.problem:
            self.warn(f"{self.study.file.path.name}, your study, is left as it is: {problem}.")

    @property
    def record(self) -> Record:
        review = self._grader.review
        return annotated(self.study.record, review) if review else self.study.record

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return not self._comment.is_open

    @property
    def key_labels(self) -> dict[str, str]:
        has_review, is_refused = bool(self._grader.review), self._advice.is_refused
        is_busy = is_refused or bool(self.board.shown.cursor or self._why)
        in_summary = self._summary.is_open
        is_shown = {
            "seek(1)": has_review,
            "summary": not (is_busy or in_summary) and bool(self.study.game.line),
            "try": not (is_busy or self.board.game.state.outcome),
            "play_on": not (is_busy or in_summary or has_review or self.board.game.state.outcome),
            "engine": not is_refused,
            "hint": bool(self._opponent),
            "step(1)": not self.board.shown.cursor,
        }
        labels = {"leave": "Stop"} if self._opponent or self._why else {}
        if in_summary:
            labels = {"seek(1)": "Choose", "try": "Try again", "step(1)": "Go through"}
        return labels | {action: "" for action, shown in is_shown.items() if not shown}

    # Walking, where a review changes it

    def _leave_the_position(self) -> None:
        self._comment.keep()
        self._why, self._summary.is_open = None, False
        super()._leave_the_position()

    def action_step(self, plies: int) -> None:
        if self._summary.is_open and (abs(plies) == 1 and self._summary.plies):
            self._go_to(self.study.game.moves)
        elif not self._why:
            super().action_step(plies)
        elif self._why.step(plies):
            self._show()
        elif plies < 0:
            self._go_to(self.study.game.moves)
        else:
            self.warn("This line ends here.")

    def on_move_list_picked(self, picked: MoveList.Picked) -> None:
        # A review describes a move from the position in which it was played.
        review, ply = self._grader.review, len(picked.moves) - 1
        is_graded = review and review.game.line[: ply + 1] == picked.moves and review.at(ply)
        self._go_to(picked.moves[:ply] if is_graded else picked.moves)

    def action_leave(self) -> None:
        if self._why and not self._opponent:
            self._go_to(self.study.game.moves)
        else:
            super().action_leave()

    # The review

    def action_summary(self) -> None:
        study, review = self.study, self._grader.review
        match = study.source.match if study.played else study.record.match
        if not match.game.moves:
            self.warn("There is no move to analyse yet.")
        elif self.take_advice(match.game):
            if not (review and review.game.line == match.game.moves):
                review = self.context.grader.review_of(match)
            if review is not self._grader.review or not self._grader.is_grading:
                self._grader.start(review)
            if self.adviser.is_engine_on:
                self.adviser.toggle_engine()
            self._opponent = None
            self.board.hide_cursor()
            self._open_the_summary()

    def _open_the_summary(self) -> None:
        """The board shows the position before the chosen move."""
        self._leave_the_position()
        if review := self._grader.review:
            self._summary.take(review)
            self._summary.is_open = True
            self.study.go_to(review.game.line[: self._summary.ply])
        self._show()

    def on_review_panel_changed(self, changed: ReviewPanel.Changed) -> None:
        self.warn(changed.trouble)
        self._show()

    def on_review_panel_finished(self) -> None:
        self._summary.is_open &= not (self.board.shown.cursor or self._comment.is_open)
        self._open_the_summary() if self._summary.is_open else self._show()
        if self.own_game and self.study.is_a_game and self.study.source.match.result:
            self.app.run_worker(self._count(self.own_game.game_id))

    async def _count(self, saved_as: str) -> None:
        """Opening a game's summary is practice, even where it was graded unasked."""
        if review := self._grader.review:
            progress = self.context.profile.progress
            await self.context.grader.count(review, saved_as)
            progress.note_practice()
            if self._own_side:
                self._summary.count = describe_sights(review.game.state.variant, progress)
            if self.is_attached:
                self.warn(progress.take_notice())
                self._summary.follow(review)

    def action_try(self) -> None:
        summary, review = self._summary, self._grader.review
        if not (summary.is_open and review):
            super().action_try()
        elif summary.plies and not self._advice.is_refused:
            variant = review.game.state.variant
            plies = summary.plies[summary.row :] + summary.plies[: summary.row]
            errors = tuple(puzzle_from(variant, error_at(ply, review)) for ply in plies)
            self.post_message(OpenPuzzle(variant, errors=errors))

    def on_review_panel_picked(self, picked: ReviewPanel.Picked) -> None:
        if review := self._grader.review:
            self._go_to(review.game.line[: picked.ply])

    def action_seek(self, step: int) -> None:
        if not (review := self._grader.review):
            self.action_step(999 * step)
            return
        if self._summary.is_open and self._summary.plies:
            self._summary.row = (self._summary.row + step) % len(self._summary.plies)
            self._open_the_summary()
            return
        game, left_at = self.study.game, self.study.left_the_game_at
        ply = review.error_near(game.ply if left_at is None else left_at, step, self._own_side)
        if ply is None:
            self.say("Nobody made a mistake." if review.is_complete else "No mistake found so far.")
        elif review.game.line[:ply] == self.board.game.moves:
            self.say("There is no other mistake to go to.")
        else:
            self._go_to(review.game.line[:ply])

    def _graded_move(self) -> tuple[Game, Graded] | None:
        """Return the graded move for the card, and the position in which it was played."""
        game = self.study.game
        if self._advice.is_refused:
            return None
        if graded := self._grader.next_move(game):
            return game, graded
        # The computer's reply must not take a try's grade away before it can be read.
        return self._grader.retry(game, within=2 if self._opponent else 1)

    def action_why(self) -> None:
        if self._why and self._why.is_the_better:
            self.action_leave()
        elif self._why:
            self._why.show_the_better()
            self._show()
        elif (subject := self._graded_move()) and subject[1].is_error:
            self._leave_the_position()
            self._why = WhyLine(*subject)
            self._show()
        else:
            where = "↑↓ go to one." if self._grader.review else "v finds them."
            self.warn(f"w explains a mistake, and {where}")

    # Editing

    @property
    def _card_move(self) -> Game:
        """Return the game just after the move on the card, which in a review is the next one."""
        game, graded = self.study.game, self._graded_move()
        return game.at(game.ply + 1) if graded and graded[0] is game else game

    def _move_to_edit(self, verb: str) -> Game | None:
        """Put the study back on the board. If there is no move to `verb`, say so."""
        self._go_to(self.study.game.moves)
        if not (game := self._card_move).last_move:
            self.warn(f"There is no move here to {verb}.")
            return None
        return game

    def action_promote(self) -> None:
        if not (game := self._move_to_edit("promote")):
            return
        if self.study.left_the_game_at is None:
            self.warn("This is the main line already.")
        else:
            self._edit(promotion(self.study, game))

    def action_delete(self) -> None:
        if game := self._move_to_edit("delete"):
            self._edit(deletion(self.study, game))

    def _edit(self, edit: Edit) -> None:
        def go_ahead() -> None:
            edit.make()
            self._go_to(self.study.game.moves)

        if edit.is_of_the_game and self._advice.is_refused:
            self.warn(self._advice.value)
        elif edit.warning:
            self.ask(edit.question, edit.warning, go_ahead)
        else:
            go_ahead()

    def action_sign(self) -> None:
        if game := self._move_to_edit("mark"):
            self.study.next_sign(game.ply)
            self._show()

    def action_comment(self) -> None:
        self._go_to(self.study.game.moves)
        self._comment.open(self._card_move)

    def on_comment_bar_closed(self) -> None:
        self._show()

    # Showing

    def _show(self, engine_line: tuple[Move, ...] = ()) -> None:
        study = self.study
        game = self._why.game if self._why else study.game
        advice = self.advice_on(game)
        refusal = advice.value if advice.is_refused else ""
        self.board.show(game, advice, COMPUTER_IS_THINKING if self._is_replying else "")
        self.adviser.follow(
            game.state, "The game is over." if game.state.outcome else refusal, engine_line
        )
        self._grader.follow(study.game)
        signs = [move.sign for move in self._grader.review.moves] if self._grader.review else []
        card_move = self._card_move
        self.moves.pointer = "cursor" if card_move is study.game else "played"
        self.moves.show(card_move, signs, len(study.played))
        self.moves.retitle("Moves", captions.keys_under_the_moves(study))
        if self._why:
            self._card.show_why(self._why)
        else:
            self._card.follow(study, advice, self._graded_move(), self._own_side)
        self._summary.is_open &= bool(self._grader.review)
        self._summary.follow(self._grader.review)
        ply = self._why.before.ply + 1 if self._why else card_move.ply
        self.title_bar.show(*captions.title(study, ply, self._opponent))
        if news := self._save_notices.take():
            self.status.announce(news)
        self.mark_the_cursors_line()
        self.on_board_aimed()

    def on_adviser_changed(self) -> None:
        if self._summary.is_open and (self.adviser.is_engine_on or self.adviser.hint_sentences):
            self._summary.is_open = False
            self._show()
        # A graded move has no forecast to explain, and needs the line for its comparison.
        if self.adviser.picked and self._grader.next_move(self.board.game):
            self.status.announce(None)
        self.on_board_aimed()

    def on_board_aimed(self) -> None:
        game, is_choosing = self.board.game, self.board.shown.cursor is not None
        graded = None if self._why or self._advice.is_refused else self._grader.next_move(game)
        line, better = self.adviser.picked, graded.best.move if graded and graded.loss else None
        hint, is_a_secret = self.adviser.whole_hint, self._summary.is_open
        # The card speaks of the ★ move, so the engine's line has it only where there is none.
        best = None if is_a_secret else better or (line and line.moves[0])
        played = graded.played.move if graded and not is_choosing else None
        self.board.mark(hint.move if hint else best, played)
        if self._why:
            self.board.sketch(NO_SKETCH if is_choosing else self._why.sketch)
        elif not hint:
            reason = None if is_a_secret else graded and graded.reason
            self.board.sketch(Sketch((), reason.squares if reason else ()))
        match, is_a_variation = self.study.match, self.study.left_the_game_at is not None
        if self._why or self._opponent or is_a_variation or not self.study.is_a_game:
            status = position_status(game.state, self.board.picked)
        else:
            status = match_status(match, self.board.picked)
        card = NOTHING if is_choosing or match.result else self._card.words
        card = self._summary.words if is_a_secret else card
        self.status.show(status, self._detail(better), card=card)
        self.refresh_bindings()

    def _detail(self, better: Move | None) -> Remark | Content | None:
        if self._is_replying:
            return inked(f"● {COMPUTER_IS_THINKING}", "accent")
        if self.board.shown.cursor or self._opponent:
            return self.board.remark()
        if self._why:
            return captions.about_the_line(self._why)
        if self._summary.is_open and self._summary.plies:
            return Remark(
                "Can you find a better move here? Enter tries it, and → shows the answer."
            )
        if self._summary.is_open:
            return Remark("←→ go through the game, move by move.")
        if comparison := better and self.adviser.compared_with(better):
            return Remark(comparison)
        if comment := self._card_move.node.comment:
            return inked(fitted(comment, 400), "accent")
        if better:
            return Remark("« marks the move played, ★ a better one, and ! what the reason names.")
        return captions.guidance(self.study, self._advice, self._is_looking_back)
