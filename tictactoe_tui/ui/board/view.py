"""A position to look at."""

from __future__ import annotations

from typing import Any

from textual.geometry import Size
from textual.reactive import var

from ..drawing.canvas import Canvas, Extent
from ..drawing.registry import drawing_for
from ..drawing.scene import Drawing, Scene
from ..screen import LEAST_WIDTH_WITH_SIDE
from ..widgets.canvas_view import CanvasView

#: What the stylesheet puts around a board: the side panels and margins, and the bars.
SIDE_COLUMNS, BAR_ROWS = 31, 4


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
