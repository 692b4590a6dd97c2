"""The classes of window size. The stylesheets do nearly all the fitting."""

from typing import TypeVar

from textual import events, on
from textual.dom import DOMNode
from textual.geometry import Size
from textual.screen import Screen

#: Every screen works in a window of this size, which is a phone's with its keyboard up.
LEAST_SIZE = Size(36, 14)


def classes_for(size: Size) -> dict[str, bool]:
    return {
        # The panels go under the board.
        "-narrow": size.width < 74,
        # There is room for margins and pictures.
        "-wide": size.width >= 110,
        # The column beside the board has room for only a few panels.
        "-low": size.height < 32,
        # Even the title bar has to go.
        "-short": size.height < 23,
    }


def is_small(screen: DOMNode) -> bool:
    """Whether some panels may be out of sight, and the board too small for a finger."""
    return not screen.classes.isdisjoint(("-narrow", "-short"))


def hides_panels(screen: DOMNode) -> bool:
    """Whether there is no room for a panel beside the board, nor under it."""
    return screen.has_class("-narrow", "-short")


T = TypeVar("T")


class ResizeGuard(Screen[T], inherit_bindings=False):
    """Every screen and dialog derives from this, so that a dragged window cannot freeze it."""

    @on(events.Resize)
    def _drop_if_stale(self, event: events.Resize) -> None:
        # Textual lays a screen out at the event's size, and a layout that changes the screen's
        # size posts another event. Two sizes in the queue would chase each other for ever.
        if event.size != self.app.size:
            event.prevent_default()
