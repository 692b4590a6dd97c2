"""A number that the arrows move along a track."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.message import Message
from textual.reactive import reactive
from textual.widget import Widget

from ..prose import inked

_NUMBER_WIDTH = 7


class Dial(Widget, can_focus=True):
    """The arrows stop at each of `stops`, and the track has a notch at each of `notches`."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,l,space", "turn(1)", "Change", key_display="←→"),
        Binding("left,h", "turn(-1)", show=False),
    ]

    number = reactive(0)

    @dataclass
    class Changed(Message):
        dial: Dial

    def __init__(self, stops: range, notches: Collection[int], meaning: str) -> None:
        super().__init__()
        self._stops, self._notches, self.meaning = stops, notches, meaning

    @property
    def value(self) -> str:
        return str(self.number)

    @property
    def _last_column(self) -> int:
        return max(self.size.width - _NUMBER_WIDTH - 2, 1)

    def _column_of(self, number: int) -> int:
        first, last = self._stops[0], self._stops[-1]
        return round(self._last_column * (number - first) / (last - first))

    def render(self) -> Content:
        notches, knob = {*map(self._column_of, self._notches)}, self._column_of(self.number)
        track = "".join("┼" if n in notches else "─" for n in range(self._last_column + 1))
        colours = ("on_chip", "cursor") if self.has_focus else ("strong", "select")
        return Content.assemble(
            inked(label := f"‹{self.number}›", *colours),
            " " * (_NUMBER_WIDTH - len(label)),
            inked(track[:knob], "muted"),
            inked("●", "accent"),
            inked(track[knob + 1 :], "muted"),
        )

    def action_turn(self, step: int) -> None:
        onward = (stop for stop in self._stops[::step] if (stop - self.number) * step > 0)
        self._turn_to(next(onward, self.number))

    def on_click(self, click: events.Click) -> None:
        if (column := click.x - _NUMBER_WIDTH) >= 0:
            self._turn_to(min(self._stops, key=lambda stop: abs(self._column_of(stop) - column)))

    def _turn_to(self, number: int) -> None:
        self.number = number
        self.post_message(self.Changed(self))
