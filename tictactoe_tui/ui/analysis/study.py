"""The analysis board: move both sides, follow the engine, and keep what was tried as a tree."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Static

from tictactoe_tui.coach.study import Study, size_of
from tictactoe_tui.engines.process import WorkerFailed
from tictactoe_tui.engines.registry import analyse
from tictactoe_tui.games import Move, State
from tictactoe_tui.records.record import Record
from tictactoe_tui.storage.export import write_here
from tictactoe_tui.text import printable, sentence
from tictactoe_tui.words.registry import WORDINGS
from tictactoe_tui.words.status import position_status

from ..board.adviser import NO_ADVICE_YET
from ..board.board import Board
from ..board.panels import SidePanel
from ..board.registry import VIEWS
from ..context import Context
from ..dialogs import YesNoDialog
from ..navigation import GoBack, OpenRules, WriteFile
from ..prose import NOTHING, inked, key_hint, prose
from ..screen import BACK_KEYS, RULES_KEY, WINDOW_WITH_SIDE, BaseScreen
from ..terminal.glyphs import fitted
from ..widgets.bars import KeyBar, TitleBar
from ..widgets.card import Card
from .comment_input import CommentInput
from .engine_lines import EngineLines
from .variation_tree import VariationTree

#: Seconds for a first look at a position, and for the one that stands.
_LOOKS = (0.15, 1.5)
_SIGN_NAMES = {"!": "a good move", "?!": "an inaccuracy", "?": "a mistake", "??": "a blunder"}
_WHILE_COMMENTING = ("keep_comment", "drop_comment")


def _key(keys: str, action: str, tooltip: str = "", shown: str = "", label: str = "") -> Binding:
    return Binding(keys, action, label, bool(label), shown or None, tooltip=tooltip)


class StudyScreen(BaseScreen):
    CSS_PATH = "analysis.tcss"
    AUTO_FOCUS = "Board"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "keep_comment", "Done", key_display="enter", priority=True),
        Binding("escape", "drop_comment", "Cancel"),
        _key("c", "copy", "copy the study, with its variations", label="Copy"),
        _key("w", "write", "write it to a new file in this folder", label="Write"),
        _key("r,full_stop", "step(1)", "a move back or on (or , and .)", "u r", "Step"),
        _key("u,comma,backspace", "step(-1)"),
        _key("less_than_sign", "step(-999)", "the start, the end of this line", "< >"),
        _key("greater_than_sign", "step(999)"),
        _key("right_square_bracket", "switch(1)", "another move at the last fork", "[ ]", "Fork"),
        _key("left_square_bracket", "switch(-1)"),
        _key("m", "main_line", "back to the main line"),
        _key("tab", "pick(1)", "pick the engine's next line; with shift, the one before"),
        _key("shift+tab", "pick(-1)"),
        _key("i", "follow", "follow the picked line by one move"),
        _key("a", "engine", "the engine, on or off"),
        _key("p", "promote", "promote this variation"),
        _key("x,delete", "delete", "delete this move and all after it"),
        _key("t", "comment", "type a comment"),
        _key("g", "grade", "grade this move: ! ?! ? ?? or none"),
        *BACK_KEYS,
        RULES_KEY,
        Binding("q", "quit", "Quit", tooltip="quit; ctrl+c does so without asking"),
    ]

    def __init__(self, context: Context, record: Record, moves: Sequence[Move] | None) -> None:
        super().__init__(context, WINDOW_WITH_SIDE)
        self.study, self._variant = Study(record, moves), record.game.state.variant
        self.board = VIEWS[self._variant].board(self.study.game, context)
        self._title = TitleBar(f"{WORDINGS[self._variant].title} · Study")
        self._engine, self._variations = EngineLines(), VariationTree()
        self._keys, self._prompt, self._input = Card("Keys", "study-keys"), Static(), CommentInput()
        self._is_engine_on, self._failure = True, ""
        #: The position that the engine is looking at, and those that it is done with.
        self._looking_at: State | None = None
        self._settled: set[State] = set()

    def compose(self) -> ComposeResult:
        yield self._title
        with Horizontal(id="stage"):
            yield self.board
            with SidePanel(self.board):
                yield from (panel() for panel in VIEWS[self._variant].panels)
                yield self._engine
                yield self._variations
                yield self._keys
        yield self.status
        with Vertical(id="commenting"):
            yield self._prompt
            yield self._input
        yield KeyBar()

    def on_mount(self) -> None:
        self._keys.show(
            [
                key_hint("< >", "Start, end".ljust(12)) + key_hint("m", "Main line"),
                key_hint("  t", "Comment".ljust(12)) + key_hint("p", "Promote"),
                key_hint("  g", "Grade".ljust(12)) + key_hint("x", "Delete"),
                key_hint("  a", "Engine on or off"),
            ]
        )
        self._changed()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if self.has_class("-commenting") != (action in _WHILE_COMMENTING):
            return False
        return action != "write" or self.context.offers(WriteFile)

    # Walking

    def on_board_move_chosen(self, chosen: Board.MoveChosen) -> None:
        self.action_keep_comment()
        self.study.play(chosen.move)
        self._changed()

    def on_board_refused(self, refused: Board.Refused) -> None:
        self.warn(refused.reason)

    def on_variation_tree_picked(self, picked: VariationTree.Picked) -> None:
        self.action_keep_comment()
        self.study.go_to(picked.moves)
        self._changed()

    def action_step(self, plies: int) -> None:
        edge = "This is the start." if plies < 0 else "This line ends here."
        self._changed_if(self.study.go_to_ply(self.study.game.ply + plies), edge)

    def action_switch(self, step: int) -> None:
        self._changed_if(self.study.switch(step), "No fork yet. Step back and try another move.")

    def action_main_line(self) -> None:
        self._changed_if(self.study.to_main_line(), "This is the main line.")

    # Editing

    def action_promote(self) -> None:
        self._changed_if(self.study.promote(), "This is the main line already.")

    def action_delete(self) -> None:
        node = self.study.game.node
        if not node.move:
            self.warn("There is no move here to delete.")
        elif node.children or node.comment:
            after = size_of(node) - 1
            what = f"the {after} moves after it" if after > 1 else "the move after it"
            text = f"This deletes {node.move} and {what if after else 'its comment'}."
            self._ask(self._delete, "Delete?", text)
        else:
            self._delete()

    def _delete(self) -> None:
        self.study.delete()
        self._changed()

    def action_grade(self) -> None:
        if not self.study.game.last_move:
            self.warn("There is no move here to grade.")
            return
        self.study.next_sign()
        self._changed()
        node = self.study.game.node
        self.say(f"{node.move}{node.sign}: {_SIGN_NAMES.get(node.sign, 'no grade')}.")

    def action_comment(self) -> None:
        node = self.study.game.node
        self._prompt.update(prose(f"Comment on {node.move or 'the start'}", "accent"))
        self._input.begin(node.comment)
        self.add_class("-commenting")
        self.set_focus(self._input)

    def on_input_blurred(self) -> None:
        self.action_keep_comment()

    def action_keep_comment(self) -> None:
        if self.has_class("-commenting"):
            if self._input.value != printable(self.study.game.node.comment):
                self.study.comment(self._input.value)
            self.action_drop_comment()

    def action_drop_comment(self) -> None:
        self.remove_class("-commenting")
        self.set_focus(self.board)
        self._changed()

    # The engine

    def action_engine(self) -> None:
        self._is_engine_on = not self._is_engine_on
        self._changed()

    def action_pick(self, step: int) -> None:
        self.study.pick(self.study.picked + step)
        self.warn(self._excuse())
        self._show_lines()

    def action_follow(self) -> None:
        excuse = self._excuse()
        has_moved = not excuse and self.study.follow()
        self._changed_if(has_moved, excuse or self._failure or "The engine is still thinking.")

    def on_engine_lines_picked(self, picked: EngineLines.Picked) -> None:
        self.action_keep_comment()
        self.study.pick(picked.place)
        self.action_follow()

    def _excuse(self) -> str:
        """Why there are no lines to be had here."""
        game = self.study.game
        if game.state.outcome:
            return "The game is over."
        if any(map(self.context.is_in_a_club_game, game.states)):
            return NO_ADVICE_YET
        return "" if self._is_engine_on else "The engine is off. Press a to turn it on."

    def _look(self) -> None:
        state = None if self._excuse() else self.study.game.state
        if state != self._looking_at:
            self._looking_at, self._failure = state, ""
            self.workers.cancel_node(self)
            if state and state not in self._settled:
                self.run_worker(partial(self._analyse, state))  # type: ignore[arg-type]

    async def _analyse(self, state: State) -> None:
        try:
            for seconds in _LOOKS:
                verdicts = await self.context.engine().run(partial(analyse, state, seconds))
                self.study.take(state, verdicts)
                self._show_lines()
                if all(verdict.proven for verdict in verdicts):
                    break
            self._settled.add(state)
        except WorkerFailed as failure:
            self._failure = sentence(str(failure))
            self._show_lines()

    # Keeping and leaving

    def action_copy(self) -> None:
        self.copy_record(self.study.record)
        self._kept()

    def action_write(self) -> None:
        try:
            path = write_here(self.study.record, f"{self._variant}-study")
        except OSError as error:
            self.warn(f"Could not write the study: {error.strerror or error}.")
        else:
            self.say(f"Wrote {path.name} in {path.parent}")
            self._kept()

    def _kept(self) -> None:
        self.study.mark_kept()
        self._changed()

    def action_back(self) -> None:
        self._leave(partial(self.post_message, GoBack()), "Leave this study?")

    def action_quit(self) -> None:
        self._leave(partial(self.app.call_next, self.app.action_quit), "Quit?")

    def _leave(self, go: Callable[[], object], question: str) -> None:
        if not self.study.is_unsaved:
            go()
            return
        ways = "w to write it to a file, or c" if self.context.offers(WriteFile) else "c"
        advice = f"To keep it, answer no and press {ways} to copy it."
        self._ask(go, question, "What you have changed here would be lost.", advice)

    def _ask(self, act: Callable[[], object], question: str, *paragraphs: str) -> None:
        def answered(agreed: bool | None) -> None:
            if agreed:
                act()

        self.app.push_screen(YesNoDialog(question, *paragraphs), answered)

    def action_rules(self) -> None:
        self.post_message(OpenRules(self.study.game.state))

    # Showing

    def _changed_if(self, has_changed: bool, why_not: str) -> None:
        if has_changed:
            self._changed()
        else:
            self.warn(why_not)

    def _changed(self) -> None:
        game, is_variation = self.study.game, self.study.depth > 0
        self.board.show(game)
        self._variations.show(game)
        self._variations.border_subtitle = (
            key_hint("p", "Promote  ") + key_hint("x", "Delete")
            if is_variation
            else key_hint("t", "Comment  ") + key_hint("g", "Grade")
        )
        line = "variation" if is_variation else "main line"
        self._title.show(
            (inked("not saved  ", "accent") if self.study.is_unsaved else NOTHING)
            + inked(f"{line} · step {game.ply} of {len(game.line)}", "muted")
        )
        self._look()
        self._show_lines()
        self.refresh_bindings()
        self._show_status(inked(fitted(game.node.comment, 400), "accent"))

    def _show_lines(self) -> None:
        excuse, picked = self._excuse(), self.study.picked
        lines = [] if excuse else self.study.lines
        if lines:
            self._engine.offer("Book" if self.study.is_exact_opening else "Engine", lines, picked)
        else:
            self._engine.excuse(excuse or self._failure or "Thinking…")
        # Only marked: an answer that moved the cursor would spoil a move being entered.
        self.board.scene = replace(self.board.shown, hint=lines[picked].moves[0] if lines else None)

    def on_board_aimed(self) -> None:
        self._show_status(NOTHING)

    def _show_status(self, comment: Content) -> None:
        status = position_status(self.study.game.state, self.board.picked)
        self.status.show(status, comment or self.board.remark())
