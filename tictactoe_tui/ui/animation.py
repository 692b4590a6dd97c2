"""Plays a move out in steps. It is only for show: the move is already made, and a key ends it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from textual.timer import Timer

if TYPE_CHECKING:
    from .screens.page import Page

_FRAME_SECONDS = 0.13


class Animation:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._timer: Timer | None = None
        #: How many steps have been shown, or None when nothing is playing out.
        self.frame: int | None = None

    def start(self, steps: int) -> None:
        if steps > 1:
            self.frame = 1
            self._timer = self._page.set_interval(_FRAME_SECONDS, lambda: self._advance(steps))

    def stop(self) -> None:
        if self._timer:
            self._timer.stop()
        self._timer = self.frame = None

    def _advance(self, steps: int) -> None:
        if self.frame is None or self.frame + 1 >= steps:
            self.stop()
        else:
            self.frame += 1
        self._page.redraw()
