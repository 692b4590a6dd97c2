"""Stepping through a record."""

from __future__ import annotations

from dataclasses import replace
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.geometry import Size

from tictactoe_tui.words.registry import WORDINGS
from tictactoe_tui.words.status import match_status
from tictactoe_tui.words.wording import Remark

from ..board.adviser import ADVICE_KEYS, Adviser
from ..board.panels import SidePanel
from ..board.registry import VIEWS
from ..board.view import Stepper
from ..context import Context
from ..navigation import OpenReplay, OpenReview, OpenRules, OpenStudy, OpenTable
from ..play.move_list import MoveList
from ..play.players import Players
from ..prose import inked
from ..screen import BACK_KEYS, COPY_KEY, RULES_KEY, STUDY_KEY, BaseScreen
from ..terminal.glyphs import fitted
from ..widgets.bars import KeyBar, TitleBar


class ReplayScreen(BaseScreen):
    AUTO_FOCUS = "Stepper"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,k", "go_to(0)", "Start"),
        Binding("down,j", "go_to_end", "End"),
        Binding(
            "enter,p", "play_on", "Play on", key_display="enter", tooltip="play on, as a new game"
        ),
        Binding("v", "review", "Review", tooltip="grade every move"),
        *(replace(key, show=False) for key in ADVICE_KEYS),
        STUDY_KEY,
        COPY_KEY,
        *BACK_KEYS,
        RULES_KEY,
    ]

    def __init__(self, context: Context, request: OpenReplay) -> None:
        record, self._no_advice, self._is_own = request.record, request.no_advice, request.is_own
        game = record.game.cut().at(request.ply)
        self.board = Stepper(game, context.scene_of(game))
        width, height = self.board.drawing.sizes[0]
        super().__init__(context, Size(width, height + 2))
        self._record, self._looking_back = record, request.looking_back
        self._variant = record.game.state.variant
        self._title = TitleBar(f"{WORDINGS[self._variant].title} · Replay")
        self._players, self._adviser = Players(record.match), Adviser(context)
        self._moves = MoveList()

    def compose(self) -> ComposeResult:
        yield self._title
        with Horizontal(id="stage"):
            yield self.board
            with SidePanel(self.board):
                yield self._players
                yield from (panel() for panel in VIEWS[self._variant].panels)
                yield self._moves
                yield self._adviser
                yield VIEWS[self._variant].legend()
        yield self.status
        yield KeyBar()

    def on_mount(self) -> None:
        self._moves.advertise(analysis=not self._no_advice)
        self.on_stepper_stepped()

    def on_stepper_stepped(self) -> None:
        game = self.board.game
        match = self._record.match.seen_at(game.ply)
        self.board.scene = replace(self.context.scene_of(game), ended=bool(match.result))
        self._title.show(inked(f"step {game.ply} of {len(game.line)}", "muted"))
        self._players.show_match(match)
        self._moves.show(game, [node.sign for node in game.nodes[1:]])
        self._adviser.follow(
            game.state, "The game is over." if game.state.outcome else self._no_advice
        )
        status = match_status(match)
        if game.node.comment:
            self.status.show(status, inked(fitted(game.node.comment, 400), "accent"))
        elif self._looking_back:
            self.status.show(status, Remark("Looking back. Esc returns to the game."))
        elif game.state.outcome:
            self.status.show(status, None)
        else:
            self.status.show(status, Remark("Enter plays on from here, as a new game."))

    def on_move_list_picked(self, picked: MoveList.Picked) -> None:
        self.board.action_go_to(picked.ply)

    def on_adviser_hinted(self, hint: Adviser.Hinted) -> None:
        self.board.scene = self.board.scene and replace(self.board.scene, hint=hint.move)
        if hint.text and self.has_class("-narrow"):
            self.say(hint.text)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return not (self._looking_back and action in ("play_on", "review"))

    def action_go_to(self, ply: int) -> None:
        self.board.action_go_to(ply)

    def action_go_to_end(self) -> None:
        self.board.action_go_to_end()

    def action_play_on(self) -> None:
        game, match = self.board.game, self._record.match
        if game.state.outcome:
            self.warn("The game is over here. Step back to play on.")
            return
        record = self._record.played_on(game.ply, match.x, match.o)
        self.post_message(OpenTable(self.context.table_for(record, tentative=True), alone=True))

    def action_study(self) -> None:
        if self._no_advice:
            self.warn(self._no_advice)
            return
        self.post_message(OpenStudy(self._record, self.board.game.moves))

    def action_review(self) -> None:
        self.post_message(OpenReview(self._record, self._is_own))

    def action_hint(self) -> None:
        self.warn(self._adviser.toggle_hint())

    def action_analysis(self) -> None:
        self.warn(self._adviser.toggle_analysis())

    def action_copy(self) -> None:
        self.copy_record(self._record)

    def action_rules(self) -> None:
        self.post_message(OpenRules(self.board.game.state))
