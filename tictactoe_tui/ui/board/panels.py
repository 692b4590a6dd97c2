"""The column beside a board, and the panels in it that follow the board."""

from __future__ import annotations

from typing import Any

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.reactive import var
from textual.widget import Widget

from ..drawing.scene import Scene
from ..prose import prose
from ..widgets.card import Card
from .view import BoardView

#: The moves take whatever is left, and give way where that is less than this.
_LEAST_ROWS = 3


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


class Links(Card):
    """What the threads would show, on a terminal that cannot draw them."""

    def __init__(self) -> None:
        super().__init__("Links")

    @property
    def rows_needed(self) -> int:
        return len(self._lines) + 2 if self._lines else 0


class SidePanel(Vertical):
    """The column beside a board, and as tall. It tells its panels what the board shows."""

    def __init__(self, board: BoardView, *panels: Widget) -> None:
        super().__init__(*panels)
        self._board = board
        has_no_threads = board.scene and not board.scene.threads and board.drawing.links
        self._links = Links() if has_no_threads else None

    def compose(self) -> ComposeResult:
        if self._links:
            yield self._links

    def on_mount(self) -> None:
        self.watch(self._board, "scene", self._pass_on)
        self.screen.screen_layout_refresh_signal.subscribe(self, self._match_height)
        self._match_height()

    def _match_height(self, _: object = None) -> None:
        # No rule of a stylesheet can say "as tall as my neighbour".
        height = self._board.size_in(self.app.size)[1]
        if self.size.height != height:
            self.styles.height = height
        if links := self._links:
            # Half a list would mislead, so it shows only if all of it fits.
            others = [child for child in self.children if child.display and child is not links]
            room = height - sum(map(_fixed_rows, others))
            links.display = 0 < links.rows_needed <= room
            self.set_class(links.display and room - links.rows_needed < _LEAST_ROWS, "-full")

    def _pass_on(self, scene: Scene[Any]) -> None:
        panels = [child for child in self.children if isinstance(child, ScenePanel)]
        for panel in panels:
            panel.scene = scene
        self.set_class(any(panel.asks_for_room for panel in panels), "-crowded")
        if self._links and (links_of := self._board.drawing.links):
            self._links.show([prose(line) for line in links_of(scene.state)])
            self.set_class(self._links.rows_needed > 0, "-linked")
            self._match_height()


def _fixed_rows(panel: Widget) -> int:
    height = panel.styles.height
    return 0 if height and height.is_fraction else panel.outer_size.height
