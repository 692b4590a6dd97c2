"""The layout that every screen with a board to play on shares."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widget import Widget

from tictactoe_tui.games.history import Game

from ..context import Context
from ..navigation import OpenRules
from ..screen import BaseScreen
from ..sizes import hides_panels
from ..widgets.bars import KeyBar, TitleBar
from .board import Board
from .panels import Stage
from .possible_boards import PossibleBoards
from .variants import VIEWS

RULES_KEY = Binding("question_mark,f1", "rules", "Rules", tooltip="the rules, and these keys")
BACK_KEY = Binding("escape", "back", "Back", tooltip="go back")


class BoardScreen(BaseScreen):
    """A board, and a side panel that holds whatever `panels` yields."""

    AUTO_FOCUS = "Board"

    def __init__(self, context: Context, game: Game, title: str) -> None:
        self.view = VIEWS[game.state.variant]
        self.board: Board[Any] = self.view.board(game, context)
        super().__init__(context)
        self.set_class(bool(self.view.panels), "-with-outcomes", update=False)
        self.title_bar = TitleBar(title)

    def panels(self) -> Iterator[Widget]:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield self.title_bar
        yield Stage(self.board, *self.panels())
        yield self.status
        yield KeyBar()

    def show_the_panels(self) -> None:
        """Bring what was asked for into sight, in a window with no room for it by the board."""
        if hides_panels(self):
            self.query_one(Stage).show_panels()

    def action_boards(self) -> None:
        """In a small window they are always among the panels that cover the board."""
        if self.has_class("-narrow") and not self.has_class("-covered"):
            self.update_classes({"-boards": True, "-no-boards": False})
            self.query_one(Stage).show_panels()
        else:
            self.query_one(PossibleBoards).turn_the_page()

    def on_board_move_refused(self, refused: Board.MoveRefused) -> None:
        self.warn(refused.reason)

    def on_board_asked_again(self, asked: Board.AskedAgain) -> None:
        self.say(asked.how)

    def on_mouse_down(self) -> None:
        # A tap on the key bar presses Enter on purpose. A hidden cursor is shown first even so.
        if not self.board.check_action("move", ()):
            self.board.lower_the_guard()

    def on_screen_suspend(self) -> None:
        self.board.lower_the_guard()

    def action_rules(self) -> None:
        self.post_message(OpenRules(self.board.game.state))
