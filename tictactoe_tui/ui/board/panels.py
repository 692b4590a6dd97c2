"""The panels beside a board, and the stage that arranges them with it."""

from __future__ import annotations

from typing import Any, ClassVar

from textual import on
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.layout import WidgetPlacement
from textual.reactive import var
from textual.widget import Widget

from ..drawing.scene import Scene
from ..prose import prose
from ..sizes import is_small
from ..widgets.card import Card
from .board import Board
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


#: Beside a lower board, the panels take this many rows all the same.
_LEAST_ROWS = 19


class Stage(Horizontal):
    """The stylesheet does the arranging. In a small window the panels can cover the board."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("z", "swap", "More", tooltip="swap the board for the panels, and back"),
        # These come before the board's, so that no move is played at a cursor that is out of sight.
        Binding("enter,space", "uncover", show=False, priority=True),
        Binding("up,k", "scroll_panels(-1)", show=False, priority=True),
        Binding("down,j", "scroll_panels(1)", show=False, priority=True),
    ]

    def __init__(self, board: Board[Any], *panels: Widget) -> None:
        self._board, self._panels = board, SidePanel(board, *panels)
        super().__init__(board, self._panels, classes="-board")

    def process_layout(self, placements: list[WidgetPlacement]) -> list[WidgetPlacement]:
        """No rule of a stylesheet can make the panels as tall as the board beside them."""
        if is_small(self.screen) or len(placements) < 2:
            return placements
        board, panels = placements
        height = min(max(board.region.height, _LEAST_ROWS), panels.region.height)
        return [board, panels._replace(region=panels.region._replace(height=height))]

    @property
    def _is_covered(self) -> bool:
        return self.has_class("-panels")

    @property
    def key_labels(self) -> dict[str, str]:
        return {"swap": "Board"} if self._is_covered else {}

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "scroll_panels":
            return self._is_covered and self._panels.max_scroll_y > 0
        if action == "uncover":
            return self._is_covered and self._board.shown.cursor is not None
        return is_small(self.screen)

    def on_mount(self) -> None:
        self.watch(self._board, "scene", self._follow, init=False)

    def _follow(self, old: Scene[Any], new: Scene[Any]) -> None:
        """A move in a game brings the board back. A step on the analysis board does not."""
        if self._board.keeps_cursor and new.state != old.state:
            self.show_panels(False)

    def show_panels(self, are_shown: bool = True) -> None:
        if are_shown != self._is_covered:
            self.set_classes("-panels" if are_shown else "-board")
            self.screen.set_class(are_shown, "-covered")
            self._panels.scroll_home(animate=False)
            self.refresh_bindings()

    def action_swap(self) -> None:
        self.show_panels(not self._is_covered)

    def on_board_aimed(self, aimed: Board.Aimed) -> None:
        self.show_panels(self._is_covered and not aimed.is_news)

    @on(Board.MoveChosen)
    def action_uncover(self) -> None:
        self.show_panels(False)

    def action_scroll_panels(self, rows: int) -> None:
        self._panels.scroll_relative(y=rows, animate=False)

    def on_resize(self) -> None:
        self.show_panels(self._is_covered and is_small(self.screen))
        self.refresh_bindings()
