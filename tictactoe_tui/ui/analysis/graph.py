"""The graph of a reviewed game."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from textual import events
from textual.message import Message

from tictactoe_tui.coach.review import Graded

from ..drawing.canvas import Canvas
from ..drawing.charts import GRAPH_MARGIN, draw_graph
from ..widgets.canvas_view import CanvasView


class Graph(CanvasView):
    @dataclass
    class Picked(Message):
        ply: int

    def __init__(self, total: int) -> None:
        super().__init__()
        self.border_title = "Evaluation"
        self._total, self._at = total, 0
        self._moves: Sequence[Graded] = ()

    def show(self, moves: Sequence[Graded], at: int) -> None:
        self._moves, self._at = moves, at
        self.redraw()

    def draw(self, width: int, height: int) -> Canvas:
        return draw_graph(self._moves, self._total, (width, height), self._at)

    def on_click(self, event: events.Click) -> None:
        if place := event.get_content_offset(self):
            room = max(self.size.width - GRAPH_MARGIN, 1)
            self.post_message(self.Picked((place.x - GRAPH_MARGIN) * self._total // room))
