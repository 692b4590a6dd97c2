"""Walks a study's tree, tries moves in it, and plays on against the computer."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from textual import events

from tictactoe_tui.coach.advice import Advice
from tictactoe_tui.coach.study import Study
from tictactoe_tui.engines.process import WorkerFailed
from tictactoe_tui.games import Move
from tictactoe_tui.tables.seating import practice_level
from tictactoe_tui.tables.table import Table
from tictactoe_tui.text import sentence
from tictactoe_tui.words.registry import WORDINGS

from ..board.adviser import EngineLines
from ..board.board import Board
from ..board.game_screen import GameScreen
from ..context import Context
from ..navigation import OpenRules, OpenTable
from ..prose import key_hint
from .opponent import Opponent


class StudyScreen(GameScreen):
    """The part of the analysis board that moves about. It knows nothing of reviews or edits."""

    def __init__(self, context: Context, study: Study, own_game: Table | None) -> None:
        title = f"{WORDINGS[study.game.state.variant].name} · Analysis"
        engine_keys = key_hint("tab", "Pick  ") + key_hint("space", "Play")
        super().__init__(context, study.game, title, own_game, engine_keys)
        self.study = self.work = study
        self.board.keeps_cursor = False
        self._opponent: Opponent | None = None
        self._is_replying = False

    def _show(self, engine_line: tuple[Move, ...] = ()) -> None:
        """Bring every widget up to date. `engine_line` is the rest of one that led here."""
        raise NotImplementedError

    @property
    def _is_looking_back(self) -> bool:
        """Whether the game is going on, on a screen beneath."""
        tables = (getattr(screen, "table", None) for screen in self.app.screen_stack)
        return bool(self.own_game and self.own_game.match.mover and self.own_game in tables)

    @property
    def _advice(self) -> Advice:
        return self.advice_on(self.board.game)

    # Walking

    def _go_to(self, moves: Sequence[Move], engine_line: tuple[Move, ...] = ()) -> None:
        self._leave_the_position()
        self.study.go_to(moves)
        self._let_the_computer_reply()
        self._show(engine_line)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        if event.widget is self.board:
            self.action_step(1)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        if event.widget is self.board:
            self.action_step(-1)

    def action_switch(self, step: int) -> None:
        if moves := self.study.other_move(step):
            self._go_to(moves)
        else:
            self.warn("No other move was tried on this line.")

    def action_rules(self) -> None:
        self.post_message(OpenRules(self.board.game.state, at_the_keys=True))

    def _leave_the_position(self) -> None:
        """End whatever is being done here, before the position or the tree changes."""
        self.workers.cancel_node(self)
        self._is_replying = False

    def action_step(self, plies: int) -> None:
        game = self.study.game
        there = game.at(game.ply + plies)
        if self._opponent:
            there = self._opponent.past_its_turns(there, 1 if plies > 0 else -1)
        if there.ply == game.ply:
            self.warn("This is the start." if plies < 0 else "This line ends here.")
        else:
            self._go_to(there.moves)

    def action_leave(self) -> None:
        if self._opponent:
            self.action_play_on()
        elif (left_at := self.study.left_the_game_at) is not None:
            self._go_to(self.study.game.moves[:left_at])
        else:
            self.action_back()

    # Trying moves

    def action_try(self) -> None:
        self.board.show_cursor()

    def on_board_move_chosen(self, chosen: Board.MoveChosen) -> None:
        self._play(chosen.move)

    def _play(self, move: Move, *engine_line: Move) -> None:
        if self.take_advice(self.board.game, is_a_try=True):
            self._go_to((*self.board.game.moves, move), engine_line)

    def action_pick(self, step: int) -> None:
        if not self.adviser.is_engine_on:
            self.warn("The engine is off. Press a to turn it on.")
        self.adviser.pick(step)

    def action_follow(self) -> None:
        if line := self.adviser.picked:
            self._play(*line.moves)
        elif self.adviser.is_engine_on:
            self.warn(self.adviser.why_not or "The engine is still thinking.")
        else:
            self.action_step(1)

    def on_engine_lines_clicked(self, clicked: EngineLines.Clicked) -> None:
        if clicked.line.moves[0] in self.board.game.state.legal_moves():
            self._play(*clicked.line.moves)

    # Playing on

    def _may_play_on(self) -> bool:
        if self.board.game.state.outcome:
            self.warn("The game is over here. Step back to play on.")
            return False
        return self.take_advice(self.board.game)

    def action_play_on(self) -> None:
        if self._opponent:
            self._opponent = None
            self.board.hide_cursor()
        elif self._may_play_on():
            side = self.board.game.state.turn.opponent
            self._opponent = Opponent(side, practice_level(self.study.source.match, side))
            self.board.keeps_cursor = True
        else:
            return
        self._go_to(self.board.game.moves)

    def _let_the_computer_reply(self) -> None:
        if self._opponent and self._opponent.is_to_move(self.study.game):
            if self._advice.is_refused:
                self.warn(self._advice.value)
                return
            self._is_replying = True
            self.run_worker(partial(self._reply, self._opponent))  # type: ignore[arg-type]

    async def _reply(self, opponent: Opponent) -> None:
        try:
            await opponent.reply(self.study, self.context.engine(), self._show)
        except WorkerFailed as failure:
            self.warn(sentence(str(failure)))
        self._is_replying = False
        self._show()

    def action_new(self) -> None:
        if self._is_looking_back:
            self.warn("Your game is still going on. Esc returns to it.")
        elif self._may_play_on():
            record = self.study.source.played_on(self.board.game)
            self.post_message(OpenTable(self.context.table_for(record, tentative=True)))
