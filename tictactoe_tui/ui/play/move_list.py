"""The moves of a game, X's and O's to a row. It scrolls, and says which move was clicked."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from rich.segment import Segment
from textual import events
from textual.content import Content
from textual.geometry import Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from tictactoe_tui.games.history import Game
from tictactoe_tui.words.registry import WORDINGS

from ..drawing.charts import SIGN_COLOURS
from ..drawing.scene import ink_of
from ..prose import key_hint
from ..themes import style_of

_COLUMN = 12
#: Text, its ink or the sign that decides it, and the ply that a click on it asks for.
_Piece = tuple[str, str, int]


class MoveList(ScrollView, can_focus=False):
    @dataclass
    class Picked(Message):
        ply: int

    def __init__(self, foot: Content | None = None) -> None:
        super().__init__()
        self.border_title, self.border_subtitle = "Moves", foot
        self._rows: list[list[_Piece]] = []
        self._current_row = 0
        self._advertises_analysis: bool | None = None

    def advertise(self, analysis: bool) -> None:
        """Name the keys for the record at its foot."""
        foot = key_hint("c", "Copy")
        if analysis != self._advertises_analysis:
            self._advertises_analysis = analysis
            self.border_subtitle = foot + "  " + key_hint("a", "Analysis") if analysis else foot

    def show(self, game: Game, signs: Sequence[str] = ()) -> None:
        """`signs` go after the first so many moves."""
        rows = _rows_of(game, signs)
        if rows == self._rows:
            return
        self._rows = rows
        self._current_row = (game.numbers[game.ply - 1] - 1) // 2 if game.ply else 0
        self.virtual_size = Size(0, len(rows))
        self.refresh()
        self._follow()

    def on_resize(self) -> None:
        self._follow()

    def _follow(self) -> None:
        self.scroll_to(y=self._current_row - self.size.height // 2, animate=False, force=True)

    def render_line(self, y: int) -> Strip:
        row = y + self.scroll_offset.y
        pieces = self._rows[row] if row < len(self._rows) else []
        strip = Strip(
            [
                Segment(text, style_of(self.app, *SIGN_COLOURS.get(ink, (ink,))))
                for text, ink, _ in pieces
                if text
            ]
        )
        return strip.adjust_cell_length(self.size.width, style_of(self.app, "text"))

    def on_click(self, event: events.Click) -> None:
        if not (place := event.get_content_offset(self)):
            return
        x, row = place.x, place.y + self.scroll_offset.y
        for text, _, ply in self._rows[row] if row < len(self._rows) else ():
            if 0 <= x < len(text) and ply:
                self.post_message(self.Picked(ply))
            x -= len(text)


def _rows_of(game: Game, signs: Sequence[str]) -> list[list[_Piece]]:
    """A collapse joins the move that caused it."""
    label, turns = WORDINGS[game.state.variant].label, dict[int, list[_Piece]]()
    for ply, (number, move) in enumerate(zip(game.numbers, game.line, strict=True), 1):
        if number not in turns:
            player = game.states[ply - 1].turn
            before, letter, after = label(player, number).partition(player)
            turns[number] = [(before, "muted", ply), (letter + after, ink_of(player), ply)]
        pointer = "▸" if ply == game.ply and game.undone else " "
        ink = "accent" if ply == game.ply else "text" if ply < game.ply else "muted"
        sign = signs[ply - 1] if ply <= len(signs) else ""
        turns[number] += [(f"{pointer}{move}", ink, ply), (sign, sign, ply)]
    rows = []
    for number in range(1, len(turns) + 1, 2):
        gap = max(_COLUMN - sum(len(text) for text, _, _ in turns[number]), 1)
        rows.append([*turns[number], (" " * gap, "text", 0), *turns.get(number + 1, ())])
    return rows or [[("No moves yet", "muted", 0)]]
