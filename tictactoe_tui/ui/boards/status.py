"""The first line of the status: whose turn it is, or how the game ended."""

from typing import Any

from tictactoe_tui.text import sentence

from ..canvas import Span, prose
from .base import Board, Scene, ink_of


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
