"""The screen that games, replays, reviews, lessons and puzzles all are: a board and a cursor."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from tictactoe_tui.games import IllegalMove, Move, State
from tictactoe_tui.games.history import Game
from tictactoe_tui.text import sentence

from ..animation import Animation
from ..boards.base import Scene, Size, keypad_swap
from ..boards.cursor import Cursor
from ..boards.status import draw_status, headline
from ..canvas import Text
from ..variants import VARIANTS
from ..widgets.key_bar import CONFIRM, Key, arrows
from ..widgets.pane import Placed
from ..widgets.panel import PANEL_MARGIN, Panel, draw_column
from .board_layout import lay_out, least_window
from .page import Frame, Page, draw_title

if TYPE_CHECKING:
    from ..app import TicTacToeApp

T = TypeVar("T")

# The board is three panes side by side, because a pane's rows are repainted from its left edge.
_LANES = ("board-left", "board-middle", "board-right")
# The least time before a computer's move, and before one that follows a collapse.
_PAUSE, _PAUSE_AFTER_COLLAPSE = 0.45, 1.1
COMPUTER_IS_THINKING = "the computer is thinking"
# What the corners of a keypad send when Num Lock is off.
_DIAGONALS = {"home": (-1, -1), "pageup": (1, -1), "end": (-1, 1), "pagedown": (1, 1)}


class BoardPage(Page):
    PANES = ("title", *_LANES, "side", "status")
    needs_side = False

    def __init__(self, shell: TicTacToeApp, game: Game) -> None:
        super().__init__(shell)
        self.game = game
        self.variant = VARIANTS[game.state.variant]
        self.board = self.variant.board
        self.cursor = None if game.state.outcome else self.board.home(game.state, None)
        self.hint: Move | None = None
        self._animation = Animation(self)
        self._stalled = False
        self._refusal: Text = ()

    # What a kind of board screen may define

    def panels(self, scene: Scene[State], width: int) -> list[Panel]:
        """`width` is the room for text inside them."""
        raise NotImplementedError

    def why_not_now(self) -> str | None:
        """Why the keyboard may not move at present."""
        return "the game is over" if self.game.state.outcome else None

    def submit(self, move: Move) -> None:
        """Take a legal move from the keyboard."""
        self.commit(move)

    def game_changed(self) -> None:
        pass

    def consider(self) -> None:
        """Ask `think` for whatever the position needs. Called when it or the page comes up."""

    def headline(self, scene: Scene[State]) -> Text:
        return headline(self.board, scene)

    def heading(self) -> tuple[str, Text]:
        return self.variant.title, ()

    def detail(self, scene: Scene[State]) -> Text:
        """The second line of the status."""
        return self.board.preview(scene, scene.cursor) if scene.cursor and scene.live else ()

    def scene(self) -> Scene[State]:
        return replace(
            Scene.of(self.game, self.cursor),
            live=not self.why_not_now(),
            hint=self.hint,
            keypad=self.shell.settings.digits == "keypad",
            frame=self._animation.frame,
        )

    # Thinking, which the worker process does

    def entered(self) -> None:
        self.consider()

    def think(self, job: partial[T], on_result: Callable[[T], None], pause: float = 0) -> None:
        """`on_result` is called only if the position and the page are still the same."""

        def answered(result: T) -> None:
            if self.notice is self._refusal:
                self.notice = ()
            on_result(result)
            self.redraw()

        def failed() -> None:
            self._stalled = True
            self.warn("The computer's process keeps stopping. Any key tries again.")
            self.redraw()

        self.shell.thinker.ask(job, answered, failed, pause)

    @property
    def computer_pause(self) -> float:
        """Long enough for a person to see the move before the computer's."""
        game = self.game
        moves_again = game.ply and game.states[game.ply - 1].turn is game.state.turn
        return _PAUSE_AFTER_COLLAPSE if moves_again else _PAUSE

    # The one path for moves

    def commit(self, move: Move) -> None:
        """Play a move, whoever made it."""
        before = self.game.state
        self.cursor = (
            self.cursor if self.cursor and self._aims_at(move) else self.board.point_at(move)
        )
        self.set_game(self.game.play(move))
        if self.shell.settings.animation == "on":
            self._animation.start(self.board.frames(before, move))

    def _aims_at(self, move: Move) -> bool:
        return bool(self.cursor and self.board.aimed_move(self.game.state, self.cursor) == move)

    def set_game(self, game: Game) -> None:
        self._animation.stop()
        self.shell.stop_thinking()
        self.game, self.hint = game, None
        self.cursor = None if game.state.outcome else self.board.home(game.state, self.cursor)
        self.game_changed()
        self.consider()

    # Input

    def press(self, name: str, character: str | None) -> None:
        self._animation.stop()
        if self._stalled:
            self._stalled = False
            self.consider()
        super().press(name, character)

    def move_keys(self) -> list[Key]:
        digits = "keypad" if self.shell.settings.digits == "keypad" else "1-9"
        return [
            *arrows(self._move_cursor, "←↑↓→ Move", spare=3),
            *(Key(name, partial(self._move_cursor, *step)) for name, step in _DIAGONALS.items()),
            Key(CONFIRM, self._enter, f"enter/{digits} Play", spare=2),
            *(Key(str(digit), partial(self._type_digit, digit)) for digit in range(1, 10)),
        ]

    @property
    def rules_key(self) -> Key:
        return Key("question_mark f1", self._show_rules, "? Rules", spare=1)

    @property
    def back_key(self) -> Key:
        return Key("escape e", self.half_move_first(self.shell.back), "esc Back")

    def half_move_first(self, action: Callable[[], None]) -> Callable[[], None]:
        """`action`, unless there is half a move to take back instead."""
        return lambda: None if self.take_back_half_move() else action()

    def take_back_half_move(self) -> bool:
        if not (self.cursor and self.cursor.picked):
            return False
        self.cursor = Cursor(self.cursor.spot)
        return True

    def _show_rules(self) -> None:
        from .rules import RulesScreen

        self.shell.open(RulesScreen(self.shell, self.game.state))

    def _move_cursor(self, dx: int, dy: int) -> None:
        for step in ((dx, 0), (0, dy)):
            if self.cursor and any(step):
                self.cursor = self.board.move_cursor(self.game.state, self.cursor, *step)

    def _enter(self) -> None:
        self._attempt(self.cursor, None)

    def _type_digit(self, digit: int) -> None:
        keypad = self.shell.settings.digits == "keypad"
        self._attempt(self.cursor, keypad_swap(digit) if keypad else digit)

    def click_pane(self, pane: str, x: int, y: int) -> None:
        if pane in _LANES and self.cursor:
            x += self.frame[pane].x - self.frame[_LANES[0]].x
            if spot := self.board.spot_at(x, y, lay_out(self.board.sizes, self.window).board):
                self._attempt(self.cursor._replace(spot=spot), None)

    def _attempt(self, cursor: Cursor | None, square: int | None) -> None:
        """Enter at `cursor`, or the digit for `square`. A refusal changes nothing."""
        state = self.game.state
        if (reason := self.why_not_now()) or not cursor:
            self.warn(sentence(reason or "the game is over"))
            self._refusal = self.notice
            return
        try:
            if square:
                result = self.board.type_digit(state, cursor, square)
            else:
                result = self.board.enter(state, cursor)
            if isinstance(result, Move):
                state.play(result)
        except IllegalMove as error:
            self.warn(sentence(str(error)))
            return
        if isinstance(result, Move):
            self.submit(result)
        else:
            self.cursor = result

    # Drawing

    @property
    def has_side(self) -> bool:
        return lay_out(self.board.sizes, self.window).side_width > 0

    def least_size(self) -> Size:
        return least_window(self.board.sizes, self.needs_side)

    def draw(self, window: Size) -> Frame:
        at, scene = lay_out(self.board.sizes, window), self.scene()
        words = self.headline(scene), self.notice, self.detail(scene)
        status = draw_status(*words, Size(at.width, at.status_rows))
        frame = {"status": Placed(at.x, at.status_y, status)}
        board, (width, height) = self.board.draw(scene, at.board), at.board
        for n, lane in enumerate(_LANES):
            left, right = n * width // 3, (n + 1) * width // 3
            frame[lane] = Placed(
                at.board_x + left, at.board_y, board.crop(left, 0, right - left, height)
            )
        if at.title_y is not None:
            frame["title"] = Placed(at.x, at.title_y, draw_title(*self.heading(), at.width))
        if at.side_width:
            panels = self.panels(scene, at.side_width - PANEL_MARGIN)
            side = draw_column(panels, at.side_width, height)
            frame["side"] = Placed(at.board_x + width + 1, at.board_y, side)
        return frame
