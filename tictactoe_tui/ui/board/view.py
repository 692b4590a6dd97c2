"""A position to look at."""

from __future__ import annotations

from typing import Any

from textual.geometry import Size
from textual.reactive import var

from ..drawing.canvas import Canvas, Extent
from ..drawing.registry import DRAWINGS
from ..drawing.scene import Drawing, Scene
from ..widgets.canvas_view import CanvasView


class BoardView(CanvasView):
    """A position, drawn as the largest board that fits.

    With an `auto` size it asks for all that it can use, less the least size of its siblings.
    """

    scene: var[Scene[Any] | None] = var(None, init=False)

    def __init__(self, scene: Scene[Any] | None = None) -> None:
        super().__init__()
        self.set_reactive(BoardView.scene, scene)

    @property
    def drawing(self) -> Drawing:
        assert self.scene is not None
        return DRAWINGS[self.scene.state.variant]

    def watch_scene(self) -> None:
        self.redraw()

    def draw(self, width: int, height: int) -> Canvas:
        if not self.scene:
            return Canvas(0, 0)
        size = self.drawing.size_within(width, height)
        fits = size[0] <= width and size[1] <= height
        return self.drawing.draw(self.scene, size) if fits else Canvas(0, 0)

    def _size_in(self, container: Size) -> Extent:
        width, height = container
        for styles in (sibling.styles for sibling in self.siblings if sibling.display):
            width -= int(styles.min_width.value) if styles.min_width else 0
            height -= int(styles.min_height.value) if styles.min_height else 0
        most = self.styles.max_height
        return self.drawing.size_within(width, min(height, int(most.value)) if most else height)

    def get_content_width(self, container: Size, viewport: Size) -> int:
        return self._size_in(container)[0]

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self._size_in(container)[1]
