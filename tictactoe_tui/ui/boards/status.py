"""The lines under a board: whose turn it is or how the game ended, and what helps."""

from typing import Any

from tictactoe_tui.text import sentence

from ..canvas import Canvas, Span, Text, prose, width_of, wrapped
from .base import Board, Scene, Size, ink_of


def headline(board: Board[Any], scene: Scene[Any]) -> list[Span]:
    if outcome := scene.state.outcome:
        colours = ("page", ink_of(outcome.winner)) if outcome.winner else ("on_cursor", "cursor")
        return [
            Span(f" {outcome.headline} ", *colours),
            *prose(f" {sentence(outcome.explanation)}"),
        ]
    turn = scene.state.turn
    verb, rest = board.prompt(scene)
    return [Span(f" {turn} to {verb} ", "page", ink_of(turn)), *prose(f" {rest}")]


def draw_status(headline: Text, notice: Text, detail: Text, size: Size) -> Canvas:
    """A notice takes the detail's place, and a long one all but the headline's first span."""
    width, rows = size
    lines: list[Text] = [*wrapped(headline, width), detail]
    if notice and rows == 1:
        lines = [notice]
    elif width_of(notice) > width:
        lines = [*wrapped([headline[0], Span(" "), *notice], width)]
    elif notice:
        lines = [headline, notice]
    canvas = Canvas(width, rows)
    canvas.write_lines(0, 0, lines)
    for row, line in enumerate(lines):
        if width_of(line) > width + 1 or row + 1 == rows < len(lines) - 1:
            canvas.put(min(width_of(line), width - 1), row, "…", "muted")
    return canvas
