"""The engine's lines, one to a row, with the picked one kept in sight."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from textual import events
from textual.content import Content
from textual.message import Message

from tictactoe_tui.coach.study import Line

from ..prose import inked, key_hint, prose
from ..widgets.card import Card


class EngineLines(Card):
    @dataclass
    class Picked(Message):
        place: int

    def __init__(self) -> None:
        super().__init__("Engine")
        self._offered: Sequence[Line] = ()
        self._picked = self._top = 0

    def excuse(self, why: str) -> None:
        self._offered = ()
        self.remove_class("-listing")
        self.retitle("Engine")
        self.show([prose(why, "muted")])

    def offer(self, title: str, lines: Sequence[Line], picked: int) -> None:
        self._offered, self._picked = lines, picked
        self.add_class("-listing")
        keys = key_hint("tab", "Pick  ") + key_hint("i", "Follow")
        self.retitle(f"{title} · {picked + 1} of {len(lines)}", keys)
        self.on_resize()

    def on_resize(self) -> None:
        if self._offered:
            height = self.size.height or 1
            self._top = max(self._picked - height + 1, 0)
            places = range(len(self._offered))[self._top : self._top + height]
            self.show([self._row(place) for place in places])

    def _row(self, place: int) -> Content:
        line, is_picked = self._offered[place], place == self._picked
        row = inked("▸" if is_picked else " ", "accent") + prose(f"{line.value or '…':>6}")
        if line.is_book:
            row += inked(" book", "accent")
        for n, move in enumerate(line.moves):
            word = inked(f" {move}", "strong" if not n else "text" if is_picked else "muted")
            # Half a move would read as another move.
            if row.cell_length + word.cell_length > self.size.width:
                break
            row += word
        return row

    def on_click(self, event: events.Click) -> None:
        place = event.get_content_offset(self)
        if place is not None and self._top + place.y < len(self._offered):
            self.post_message(self.Picked(self._top + place.y))
