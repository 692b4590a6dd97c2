"""A game with every move graded. Each position is shown with the move that was played in it."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import ProgressBar, Static
from textual.worker import Worker

from tictactoe_tui.coach.hints import evaluation_text
from tictactoe_tui.coach.review import Review, describe_accuracy
from tictactoe_tui.engines.thinker import WorkerFailed
from tictactoe_tui.games import Player
from tictactoe_tui.storage.record import Record
from tictactoe_tui.tables.seating import retry_of
from tictactoe_tui.text import sentence
from tictactoe_tui.words.moves import effect_of
from tictactoe_tui.words.status import match_status
from tictactoe_tui.words.variants import WORDINGS

from ..boards.charts import SIGN_COLOURS
from ..boards.scene import ink_of
from ..context import Context
from ..navigation import OpenRules, OpenTable
from ..prose import NOTHING, inked, key_hint, prose
from ..terminal.glyphs import padded
from ..widgets.bars import KeyBar, TitleBar
from ..widgets.board_view import Stepper
from ..widgets.graph import Graph
from ..widgets.move_list import MoveList
from ..widgets.panels import Card, Side
from .base import BACK_KEYS, COPY_KEY, RULES_KEY, WINDOW_WITH_SIDE, BaseScreen


class ReviewScreen(BaseScreen):
    CSS_PATH = "coach.tcss"
    AUTO_FOCUS = "Stepper"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(
            "down,j,tab",
            "seek_error(1)",
            "Mistakes",
            key_display="↑↓",
            tooltip="the previous or the next mistake",
        ),
        Binding("up,k", "seek_error(-1)", show=False),
        Binding("t", "turning_point", "Turning point", tooltip="the move that decided the game"),
        Binding(
            "enter", "retry", "Retry", key_display="enter", tooltip="retry against the computer"
        ),
        Binding("v", "grade", show=False, tooltip="carry on with grading that was cancelled"),
        Binding("escape", "cancel", "Cancel"),
        *BACK_KEYS,
        COPY_KEY,
        RULES_KEY,
    ]

    def __init__(self, context: Context, record: Record) -> None:
        super().__init__(context, WINDOW_WITH_SIDE)
        self._record, self._review = record, Review(record.match, context.profile.reviews)
        game = self._review.game
        self.board = Stepper(game, context.scene_of(game))
        self._title = TitleBar(f"{WORDINGS[game.state.variant].title} · Review")
        self._graph, self._moves = Graph(len(game.line)), MoveList()
        self._accuracy, self._grading = Card("Accuracy", id="accuracy"), Vertical(id="grading")
        self._bar, self._note = ProgressBar(len(game.line) or 1, show_eta=False), Static()
        self._grader: Worker[None] | None = None

    def compose(self) -> ComposeResult:
        yield self._title
        with Horizontal(id="stage"):
            yield self.board
            with Side(self.board):
                yield self._graph
                with self._grading:
                    yield self._bar
                    yield self._note
                yield self._accuracy
                yield self._moves
        yield self.status
        yield KeyBar()

    def on_mount(self) -> None:
        self.action_grade()

    def on_resize(self) -> None:
        self.call_after_refresh(self._show)

    # Grading

    async def _grade(self) -> None:
        try:
            while not self._review.is_complete:
                job: partial[Any] = self._review.next_job()
                self._review.take(await self.context.thinker().run(job))
                self._show()
        except WorkerFailed as failure:
            self.warn(sentence(str(failure)))
        self._grader = None
        self._show()

    def action_grade(self) -> None:
        self._grader = self.run_worker(self._grade, exclusive=True)
        self._show()

    def action_cancel(self) -> None:
        if self._grader:
            self._grader.cancel()
        self._grader = None
        self._show()

    # Keys

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        is_working = self._grader is not None and not self._review.is_complete
        return {"cancel": is_working, "grade": not is_working}.get(action, True)

    def action_seek_error(self, step: int) -> None:
        if (ply := self._review.error_near(self.board.game.ply, step)) is not None:
            self.board.action_go_to(ply)
        elif self._review.is_complete:
            self.say("Nobody made a mistake.")
        else:
            self.say("No mistake found so far.")

    def action_turning_point(self) -> None:
        review = self._review
        if not review.is_complete:
            self.warn("The turning point is known once every move is graded.")
        elif (ply := review.turning_point) is None:
            self.say(review.describe_turning_point())
        else:
            self.board.action_go_to(ply)

    def action_retry(self) -> None:
        if self.board.game.state.outcome:
            self.warn("The game is over here. Step back to the move that you want to retry.")
            return
        record = retry_of(self._record, self.board.game.ply, self.context.settings)
        self.post_message(OpenTable(self.context.table_for(record, tentative=True)))

    def action_copy(self) -> None:
        self.copy_record(self._record)

    def action_rules(self) -> None:
        self.post_message(OpenRules(self.board.game.state))

    def on_move_list_picked(self, picked: MoveList.Picked) -> None:
        self.board.action_go_to(picked.ply - 1)

    def on_graph_picked(self, picked: Graph.Picked) -> None:
        self.board.action_go_to(picked.ply)

    # Drawing

    def on_stepper_stepped(self) -> None:
        self._show()

    def _show(self) -> None:
        game, review = self.board.game, self._review
        graded = review.at(game.ply)
        self.board.scene = replace(
            self.context.scene_of(game),
            played=game.undone[0] if game.undone else None,
            hint=graded.best.move if graded and graded.loss else None,
        )
        self._title.show(inked(f"step {game.ply} of {len(game.line)}", "muted"))
        self._graph.show(review.moves, game.ply)
        self._graph.border_title = (
            "Evaluation: proven" if graded and graded.proven else "Evaluation"
        )
        self._graph.border_subtitle = None
        if graded:
            best, played = (
                evaluation_text(verdict, graded.player, name_the_side=False)
                for verdict in (graded.best, graded.played)
            )
            change = played if best == played else f"{best} → {played}"
            change += "" if graded.best.proven and graded.played.proven else " for X"
            self._graph.border_subtitle = prose(change, "muted")
        self._moves.show(game.at(game.ply + 1), [move.sign for move in review.moves])
        self._show_progress()
        detail = None
        if review.is_complete and not game.undone:
            detail = prose(review.describe_turning_point(), "accent")
        status = match_status(self._record.match.seen_at(game.ply))
        self.status.show(status, detail, self._verdict())
        self.refresh_bindings()

    def _verdict(self) -> Content:
        game, graded = self.board.game, self._review.at(self.board.game.ply)
        if not game.undone:
            return NOTHING
        if not graded:
            return inked(f"Played {game.undone[0]}, not graded yet.")
        return Content.assemble(
            inked("Played ") + inked(f"»{game.undone[0]}«", "on_chip", "played") + inked(", "),
            inked(graded.judgement, *SIGN_COLOURS.get(graded.sign, ("good",))),
            inked(", proven. " if graded.proven else ". "),
            inked(f"★ {graded.best.move}", "on_chip", "hint") if graded.loss else inked("It"),
            prose(f" {effect_of(game.state, graded.best.move)}."),
        )

    def _show_progress(self) -> None:
        review = self._review
        self._accuracy.display, self._grading.display = review.is_complete, not review.is_complete
        self._bar.update(progress=len(review.moves))
        self._grading.border_title = "Grading" if self._grader else "Grading stopped"
        browse = inked("You can browse meanwhile", "muted")
        self._note.update(browse if self._grader else key_hint("v", "carries on"), layout=False)
        width = self._graph.size.width - 7
        self._accuracy.show(
            [
                inked(f"{player} ", ink_of(player))
                + inked(padded(self._record.name(player), width))
                + inked(describe_accuracy(review.moves, player).rjust(5), "strong")
                for player in Player
            ]
        )
