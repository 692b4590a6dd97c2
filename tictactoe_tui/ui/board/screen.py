"""The layout that every screen with a board to play on shares."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.geometry import Size
from textual.widget import Widget

from tictactoe_tui.games.history import Game

from ..context import Context
from ..navigation import OpenRules
from ..screen import LEAST_WIDTH_WITH_SIDE, BaseScreen
from ..widgets.bars import KeyBar, TitleBar
from .board import Board
from .panels import SidePanel
from .registry import VIEWS

RULES_KEY = Binding("question_mark,f1", "rules", "Rules", tooltip="the rules, and these keys")
BACK_KEY = Binding("escape", "back", "Back", tooltip="go back")


class BoardScreen(BaseScreen):
    """A board, and a side panel that holds whatever `panels` yields.

    A screen that `sets_a_task` cannot do without its panel, and its board never says who would win.
    """

    AUTO_FOCUS = "Board"

    def __init__(self, context: Context, game: Game, title: str, sets_a_task: bool = False) -> None:
        self.view = VIEWS[game.state.variant]()
        self.board: Board[Any] = self.view.board(game, context, verdicts=not sets_a_task)
        width, height = self.board.drawing.sizes[0]
        least = Size(LEAST_WIDTH_WITH_SIDE, 22) if sets_a_task else Size(width, height + 2)
        super().__init__(context, least)
        self.title_bar = TitleBar(title)

    def panels(self) -> Iterator[Widget]:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield self.title_bar
        yield Horizontal(self.board, SidePanel(self.board, *self.panels()), id="stage")
        yield self.status
        yield KeyBar()

    def on_board_move_refused(self, refused: Board.MoveRefused) -> None:
        self.warn(refused.reason)

    def action_rules(self) -> None:
        self.post_message(OpenRules(self.board.game.state))
