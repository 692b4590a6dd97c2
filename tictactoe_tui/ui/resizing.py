"""Keeps a screen in step with a window that is being dragged."""

from typing import TypeVar

from textual import events, on
from textual.screen import Screen

T = TypeVar("T")


class ResizeGuard(Screen[T], inherit_bindings=False):
    """Every screen and dialog derives from this, so that a dragged window cannot freeze it."""

    @on(events.Resize)
    def _drop_if_stale(self, event: events.Resize) -> None:
        # Textual lays a screen out at the event's size, and a layout that changes the screen's
        # size posts another event. Two sizes in the queue would chase each other for ever.
        if event.size != self.app.size:
            event.prevent_default()
