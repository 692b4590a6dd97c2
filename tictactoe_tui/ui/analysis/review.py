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

from tictactoe_tui.coach.explanations import annotated, judge_retry, retry_verdict, take_note
from tictactoe_tui.coach.hints import evaluation_text
from tictactoe_tui.coach.review import Graded, Review, describe_accuracy
from tictactoe_tui.engines.process import WorkerFailed
from tictactoe_tui.games import Move, Player, State
from tictactoe_tui.games.history import Game
from tictactoe_tui.match.actions import Play
from tictactoe_tui.records.record import Record
from tictactoe_tui.records.tags import own_side
from tictactoe_tui.storage.export import write_here
from tictactoe_tui.tables.seating import retry_of
from tictactoe_tui.tables.table import Acted, Event, Table
from tictactoe_tui.text import cause, sentence
from tictactoe_tui.words.moves import reason_for, spelt
from tictactoe_tui.words.registry import WORDINGS
from tictactoe_tui.words.status import match_status, position_status

from ..board.adviser import NO_ADVICE_YET
from ..board.panels import SidePanel
from ..board.view import Stepper
from ..context import Context
from ..drawing.charts import SIGN_COLOURS
from ..drawing.scene import ink_of
from ..navigation import OpenRules, OpenStudy, OpenTable, WriteFile
from ..play.move_list import MoveList
from ..prose import NOTHING, inked, key_hint, prose
from ..screen import BACK_KEYS, COPY_KEY, RULES_KEY, STUDY_KEY, WINDOW_WITH_SIDE, BaseScreen
from ..terminal.glyphs import padded
from ..widgets.bars import KeyBar, TitleBar
from ..widgets.card import Card
from .graph import Graph
from .refutation import Refutation


def _keeping_keys(context: Context) -> Content:
    copy = key_hint("c", "Copy")
    return copy + "  " + key_hint("x", "Export") if context.offers(WriteFile) else copy


class ReviewScreen(BaseScreen):
    CSS_PATH = "../learn/learn.tcss"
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
        Binding("w", "why", "Why", tooltip="play out what follows from a mistake"),
        Binding("t", "turning_point", "Turning point", tooltip="the move that decided the game"),
        Binding(
            "enter", "retry", "Retry", key_display="enter", tooltip="retry against the computer"
        ),
        Binding("v", "grade", show=False, tooltip="carry on with grading that was cancelled"),
        STUDY_KEY,
        Binding("x", "write", show=False, tooltip="write the graded record to a file"),
        Binding("escape", "stop_why", "Stop"),
        Binding("escape", "cancel", "Cancel"),
        *BACK_KEYS,
        COPY_KEY,
        RULES_KEY,
    ]

    def __init__(self, context: Context, record: Record, is_own: bool) -> None:
        super().__init__(context, WINDOW_WITH_SIDE)
        self._is_off_limits = any(map(context.is_in_a_club_game, record.game.states))
        kept = None if self._is_off_limits else context.profile.reviews
        self._record, self._review = record, Review(record.match, kept)
        game = self._review.game
        self.board = Stepper(game, context.scene_of(game))
        self._title = TitleBar(f"{WORDINGS[game.state.variant].title} · Review")
        self._graph, self._moves = Graph(len(game.line)), MoveList(_keeping_keys(context))
        self._accuracy, self._grading = Card("Accuracy", id="accuracy"), Vertical(id="grading")
        self._bar, self._note = ProgressBar(len(game.line) or 1, show_eta=False), Static()
        self._grader: Worker[None] | None = None
        self._counts = is_own and bool(record.match.result) and record.branch is None
        self._why = Refutation(self._show, context.settings.animation == "on")
        names = (record.name(player) for player in Player)
        self._own_side = own_side(
            next(names), next(names), record.members, context.settings.own_name
        )

    def compose(self) -> ComposeResult:
        yield self._title
        with Horizontal(id="stage"):
            yield self.board
            with SidePanel(self.board):
                yield self._graph
                with self._grading:
                    yield self._bar
                    yield self._note
                yield self._why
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
                self._review.take(await self.context.engine().run(job))
                self._show()
        except WorkerFailed as failure:
            self.warn(sentence(str(failure)))
        else:
            self._graded()
        self._grader = None
        self._show()

    def _graded(self) -> None:
        review, side = self._review, self._own_side
        if not side:
            return
        if self._counts:
            take_note(review, side, self.context.profile.progress)
            self.warn(self.context.profile.progress.take_notice())
        first = review.error_near(-1, 1, side)
        if first is not None and review.moves[first].player is side and not self.board.game.undone:
            self.board.action_go_to(first)

    def action_grade(self) -> None:
        if self._is_off_limits:
            self.warn(NO_ADVICE_YET)
        else:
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
        return {
            "cancel": is_working,
            "grade": not is_working,
            "why": self._why.display,
            "stop_why": self._why.shown is not None,
            "write": self.context.offers(WriteFile),
        }.get(action, True)

    def action_why(self) -> None:
        self._why.step()

    def action_stop_why(self) -> None:
        self._why.stop()
        self._show()

    def action_study(self) -> None:
        game = self._why.shown or self.board.game
        self.post_message(OpenStudy(annotated(self._record, self._review), game.moves))

    def action_write(self) -> None:
        try:
            path = write_here(annotated(self._record, self._review), "review")
        except OSError as error:
            self.warn(f"Not written: {cause(error)}.")
        else:
            self.say(f"Written with its grades and lines to {path}")

    def action_seek_error(self, step: int) -> None:
        ply = self._review.error_near(self.board.game.ply, step, self._own_side)
        if ply == self.board.game.ply:
            self.say("There is no other mistake to go to.")
        elif ply is not None:
            self.board.action_go_to(ply)
        elif self._review.is_complete:
            self.say("Nobody made a mistake.")
        else:
            self.say("No mistake found so far.")

    def action_turning_point(self) -> None:
        review = self._review
        if not review.is_complete:
            self.warn("The turning point is known once every move is graded.")
        elif (ply := review.turning_point) is None or ply == self.board.game.ply:
            self.say(review.describe_turning_point())
        else:
            self.board.action_go_to(ply)

    def action_retry(self) -> None:
        if self.board.game.state.outcome:
            self.warn("The game is over here. Step back to the move that you want to retry.")
            return
        record = retry_of(self._record, self.board.game.ply, self.context.settings)
        table, before = (
            self.context.table_for(record, tentative=True),
            self._review.at(record.game.ply),
        )
        if before:
            table.subscribe(partial(self._hear_of_a_retry, table, record.game, before))
        self.post_message(OpenTable(table))

    def _hear_of_a_retry(self, table: Table, start: Game, before: Graded, event: Event) -> None:
        is_first_move = table.match.game.moves[:-1] == start.moves
        if isinstance(event, Acted) and isinstance(event.action, Play) and is_first_move:
            self.run_worker(self._judge_retry(table, start.state, before, event.action.move))

    async def _judge_retry(self, table: Table, state: State, before: Graded, move: Move) -> None:
        judgement = None
        if move not in (before.best.move, before.played.move):
            try:
                job = partial(judge_retry, state, move, before.proven)
                judgement = await self.context.engine().run(job)
            except WorkerFailed:
                return  # the game itself says so
        text, is_good = retry_verdict(before, move, judgement)
        for screen in self.app.screen_stack:
            if (
                isinstance(screen, BaseScreen)
                and screen.table is table
                and move in table.match.game.moves
            ):
                (screen.say if is_good else screen.warn)(text)

    def action_copy(self) -> None:
        self.copy_record(annotated(self._record, self._review))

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
        self._why.follow(game, graded)
        if self._why.shown:
            self.board.scene = self.context.scene_of(self._why.shown)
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
        if shown := self._why.shown:
            moves = inked(f"If play goes {spelt(shown.moves[game.ply :])}.", "accent")
            self.status.show(
                position_status(shown.state), moves + inked(" Esc goes back.", "muted")
            )
        else:
            self.status.show(status, detail, self._verdict())
        self.refresh_bindings()

    def _verdict(self) -> Content:
        game, graded = self.board.game, self._review.at(self.board.game.ply)
        if not game.undone:
            return NOTHING
        if not graded:
            return inked(f"Played {game.undone[0]}, not graded yet.")
        reason = reason_for(game.state, graded.best.move, graded.best.line)
        better = inked(f"★ {graded.best.move}", "on_chip", "hint") if graded.loss else inked("It")
        return Content.assemble(
            inked("Played ") + inked(f"»{game.undone[0]}«", "on_chip", "played") + inked(", "),
            inked(graded.judgement, *SIGN_COLOURS.get(graded.sign, ("good",))),
            inked(", proven. " if graded.proven else ". "),
            better + prose(f" {reason or 'was better'}.") if reason or graded.loss else NOTHING,
        )

    def _show_progress(self) -> None:
        review = self._review
        has_room = self.has_class("-tall") or not self._why.display
        self._accuracy.display = has_room and review.is_complete
        self._grading.display = has_room and not review.is_complete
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
