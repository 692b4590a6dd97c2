"""A position to look at, and one to step through."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.message import Message
from textual.reactive import var

from tictactoe_tui.games.history import Game

from ..drawing.canvas import Canvas, Extent
from ..drawing.registry import drawing_for
from ..drawing.scene import Drawing, Scene
from ..widgets.canvas_view import CanvasView

#: What the stylesheet puts around a board: the side panels and margins, and the bars.
SIDE_COLUMNS, BAR_ROWS = 31, 4
LEAST_WIDTH_WITH_SIDE = 74


class BoardView(CanvasView):
    """It draws the largest board that fits. With an `auto` size it asks for all that it can use."""

    scene: var[Scene[Any] | None] = var(None, init=False)

    def __init__(self, scene: Scene[Any] | None = None) -> None:
        super().__init__()
        self.set_reactive(BoardView.scene, scene)

    @property
    def drawing(self) -> Drawing:
        assert self.scene is not None
        return drawing_for(self.scene.state.variant)

    def watch_scene(self) -> None:
        self.redraw()

    def draw(self, width: int, height: int) -> Canvas:
        if self.scene and (size := self.drawing.largest_within(width, height)):
            return self.drawing.draw(self.scene, size)
        return Canvas(0, 0)

    def size_in(self, window: Size) -> Extent:
        width = window.width - (SIDE_COLUMNS if window.width >= LEAST_WIDTH_WITH_SIDE else 0)
        least = self.drawing.sizes[0]
        # The bars give way to the smallest boards.
        return self.drawing.largest_within(width, max(window.height - BAR_ROWS, least[1])) or least

    def get_content_width(self, container: Size, viewport: Size) -> int:
        return self.size_in(viewport)[0]

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self.size_in(viewport)[1]


class Stepper(BoardView, can_focus=True):
    """The board of a replay or a review. Its keys go back and forth along a game."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(
            "right,l,space,r", "step(1)", "Step", key_display="←→", tooltip="a move back or on"
        ),
        Binding("left,h,u", "step(-1)", show=False),
        Binding(
            "home", "go_to(0)", show=False, key_display="home end", tooltip="the start, the end"
        ),
        Binding("end", "go_to_end", show=False),
    ]

    @dataclass
    class Stepped(Message):
        game: Game

    def __init__(self, game: Game, scene: Scene[Any]) -> None:
        super().__init__(scene)
        self.game = game

    def action_go_to(self, ply: int) -> None:
        if (game := self.game.at(ply)).ply != self.game.ply:
            self.game = game
            self.post_message(self.Stepped(game))

    def action_go_to_end(self) -> None:
        self.action_go_to(len(self.game.line))

    def action_step(self, plies: int) -> None:
        self.action_go_to(self.game.ply + plies)

    def on_click(self) -> None:
        self.action_step(1)

    def on_mouse_scroll_down(self, _: events.MouseScrollDown) -> None:
        self.action_step(1)

    def on_mouse_scroll_up(self, _: events.MouseScrollUp) -> None:
        self.action_step(-1)
