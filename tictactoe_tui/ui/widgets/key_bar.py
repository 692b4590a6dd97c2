"""A screen's keys: one list says what they do and what the bottom line shows."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from ..canvas import Canvas
from .panel import key_hint

# Enter typed before the first frame, while the terminal is still cooked, arrives as ctrl+j.
ENTER = "enter ctrl+j"
CONFIRM = f"{ENTER} space"
_DIRECTIONS = {"left h": (-1, 0), "right l": (1, 0), "up k": (0, -1), "down j": (0, 1)}
_GAP = 2


class Key(NamedTuple):
    #: Textual's names for the keys, with spaces between.
    names: str
    run: Callable[[], object]
    #: Such as "u Undo". A key without one is not shown.
    label: str = ""
    #: In a narrow bar the highest go first.
    spare: int = 0


def arrows(move: Callable[[int, int], object], label: str, spare: int = 0) -> list[Key]:
    keys = [Key(names, partial(move, *step)) for names, step in _DIRECTIONS.items()]
    return [Key("", lambda: None, label, spare), *keys]


def lay_out(keys: Sequence[Key], width: int) -> list[tuple[range, Key]]:
    """The keys that fit, each with the columns that it takes."""
    shown = [key for key in keys if key.label]
    while shown and sum(len(key.label) + _GAP for key in shown) - _GAP > width:
        shown.remove(max(shown, key=lambda key: key.spare))
    places, x = [], 0
    for key in shown:
        places.append((range(x, x + len(key.label)), key))
        x += len(key.label) + _GAP
    return places


def draw_key_bar(keys: Sequence[Key], width: int) -> Canvas:
    canvas = Canvas(width, 1)
    for columns, key in lay_out(keys, width):
        canvas.write(columns.start, 0, key_hint(*key.label.split(" ", 1)))
    return canvas
