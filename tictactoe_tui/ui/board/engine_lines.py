"""What the engine thinks: a bar for who leads, and its lines, one to a row."""

from __future__ import annotations

from collections.abc import Sequence
from textwrap import wrap

from textual.message import Message

from tictactoe_tui.coach.analysis import EngineLine

from ..widgets.rows import Piece, Rows, width_of


class EngineLines(Rows):
    """The best lines stay in sight. If the marked one is further down, it takes the last row."""

    class Clicked(Message):
        def __init__(self, line: EngineLine) -> None:
            super().__init__()
            self.line = line

    def __init__(self) -> None:
        super().__init__()
        self._lines: Sequence[EngineLine] = ()
        self._marked: int | None = None
        self._score_for_x, self._note = 0.0, ""

    def show(self, lines: Sequence[EngineLine], marked: int | None, score_for_x: float) -> None:
        self._lines, self._marked, self._score_for_x, self._note = lines, marked, score_for_x, ""
        self.refresh()

    def show_note(self, note: str) -> None:
        """Say why there are no lines."""
        self._note = note
        self.refresh()

    def pieces(self, row: int) -> Sequence[Piece]:
        width, height = self.size
        if self._note:
            return [Piece(f" {line}", "muted") for line in wrap(self._note, 24)[row : row + 1]]
        if not row:
            room = max(width - 6, 0)
            share = round((self._score_for_x + 1) / 2 * room)
            return [Piece(f" X {'█' * share}", "x"), Piece(f"{'░' * (room - share)} O", "o")]
        place = max(row - 1, self._marked or 0) if row == height - 1 else row - 1
        return self._line(place) if place < len(self._lines) else ()

    def _line(self, place: int) -> list[Piece]:
        line, is_marked = self._lines[place], place == self._marked
        value = line.value or "…"
        pieces = [
            Piece("▸" if is_marked else " ", "accent"),
            Piece(f"{value:>6}", {"X": "x", "O": "o"}.get(value[0], "text")),
            Piece(" book" if line.is_book else "", "accent"),
        ]
        pieces += [Piece(f" {m}", "muted" if n else "strong") for n, m in enumerate(line.moves)]
        # Half a move would read as another move.
        while pieces and width_of(pieces) > self.size.width:
            pieces.pop()
        return [piece._replace(target=line) for piece in pieces]

    def choose(self, target: EngineLine) -> None:
        self.post_message(self.Clicked(target))
