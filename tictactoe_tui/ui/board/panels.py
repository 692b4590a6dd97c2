"""The column beside a board, and the panels in it that follow the board."""

from __future__ import annotations

from typing import Any

from textual.containers import Vertical
from textual.content import Content
from textual.reactive import var
from textual.widget import Widget

from ..drawing.scene import Scene
from ..prose import prose
from ..widgets.card import Card
from .view import BoardView


class ScenePanel(Card):
    """A card that follows the board."""

    scene: var[Scene[Any] | None] = var(None, init=False)

    @property
    def asks_for_room(self) -> bool:
        """Whether the moves should give way to it in a short window."""
        return False


class Legend(ScenePanel):
    def __init__(self) -> None:
        super().__init__("Key")

    def entries(self, scene: Scene[Any]) -> list[tuple[Content, str]]:
        """List each sign with its meaning."""
        raise NotImplementedError

    def watch_scene(self, scene: Scene[Any]) -> None:
        self.show([sign + prose(f" {meaning}", "muted") for sign, meaning in self.entries(scene)])


class SidePanel(Vertical):
    """The column beside or under a board. It tells its panels what the board shows."""

    def __init__(self, board: BoardView, *panels: Widget) -> None:
        super().__init__(*panels)
        self._board, self._least_height = board, self.styles.min_height

    def notify_style_update(self) -> None:
        """The board takes the room that is left, and Textual would keep its old size."""
        super().notify_style_update()
        if self._least_height != self.styles.min_height:
            self._least_height = self.styles.min_height
            self._board.refresh(layout=True)

    def on_mount(self) -> None:
        self.watch(self._board, "scene", self._pass_on)

    def _pass_on(self, scene: Scene[Any]) -> None:
        panels = [child for child in self.children if isinstance(child, ScenePanel)]
        for panel in panels:
            panel.scene = scene
        self.set_class(any(panel.asks_for_room for panel in panels), "-crowded")
