"""Fits whatever any widget draws to the terminal's characters and colours."""

from functools import lru_cache

from rich.color import Color, ColorType
from rich.segment import Segment
from rich.style import Style
from textual import color
from textual.filter import LineFilter

from .detect import Terminal
from .glyphs import in_charset

_CUBE = (0, 95, 135, 175, 215, 255)


class FitToTerminal(LineFilter):
    def __init__(self, terminal: Terminal) -> None:
        super().__init__()
        self._charset = terminal.charset
        self._restyle = {"256": _in_256_colours, "none": _without_colour}.get(terminal.colours)

    def apply(self, segments: list[Segment], background: color.Color) -> list[Segment]:
        charset, restyle = self._charset, self._restyle
        return [
            Segment(in_charset(text, charset), restyle(style) if restyle and style else style)
            for text, style, _ in segments
        ]


class Veil(LineFilter):
    """Dims what is behind a dialog, where the colours are the terminal's and cannot be blended."""

    def __init__(self, style: Style) -> None:
        super().__init__()
        self._style = style

    def apply(self, segments: list[Segment], background: color.Color) -> list[Segment]:
        return [Segment("".join(segment.text for segment in segments), self._style)]


@lru_cache(maxsize=1024)
def _without_colour(style: Style) -> Style:
    """Shows any background as reverse video, since this theme gives one only for emphasis."""
    stands_out = style.bgcolor is not None and not style.bgcolor.is_default
    return style.without_color + Style(reverse=True) if stands_out else style.without_color


@lru_cache(maxsize=1024)
def _in_256_colours(style: Style) -> Style:
    return style + Style.from_color(_indexed(style.color), _indexed(style.bgcolor))


def _indexed(shade: Color | None) -> Color | None:
    """Returns the nearest of the 256 colours. Rich's rounding misses the ones that we chose."""
    if shade is None or shade.type is not ColorType.TRUECOLOR:
        return shade
    wanted = shade.get_truecolor()
    red, green, blue = (min(range(6), key=lambda n: abs(_CUBE[n] - part)) for part in wanted)
    grey = max(0, min(round((sum(wanted) / 3 - 8) / 10), 23))
    return min(
        (Color.from_ansi(16 + 36 * red + 6 * green + blue), Color.from_ansi(232 + grey)),
        key=lambda near: sum(
            (a - b) ** 2 for a, b in zip(near.get_truecolor(), wanted, strict=True)
        ),
    )
