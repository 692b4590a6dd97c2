"""Keeps Textual from switching on the terminal modes that the game is better without."""

import re

_UNWANTED = re.compile(
    r"\x1b\[(?:"
    r"\?100[34]h"  # mouse motion and focus: traffic that nothing here uses
    r"|\?1015h"  # a way to report clicks that nothing here reads
    r"|\?2048\$p"  # in-band resize, which would bring mouse positions in pixels with it
    r"|>[0-9]+u|<u"  # kitty's keyboard protocol, in which Ctrl+C depends on the layout
    r")"
)
_MOUSE_OFF, _PIXELS_OFF = "\x1b[?1006l", "\x1b[?1016l"
#: This switches off the mouse and bracketed paste, and brings back the shell's screen and cursor.
RESET = "\x1b[0m\x1b[?1000l\x1b[?1006l\x1b[?2004l\x1b[?2026l\x1b[?7h\x1b[?1049l\x1b[?25h"


def without_unwanted_modes(output: str) -> str:
    """Drops `output` if it sets an unwanted mode. Textual writes each change of mode alone."""
    if output == _MOUSE_OFF:
        return _PIXELS_OFF + output
    return "" if _UNWANTED.fullmatch(output) else output
