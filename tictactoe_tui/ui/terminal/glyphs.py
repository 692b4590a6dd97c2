"""Replaces the characters that a terminal lacks with others of the same width."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from rich.cells import cell_len, set_cell_size

from tictactoe_tui.text import JOINERS, printable

Charset = Literal["unicode", "console", "ascii"]

# Ours, then on the Linux console (whose built-in font is code page 437), then in ASCII.
_STAND_INS = (
    ("╭╮╰╯", "┌┐└┘", "..''"),
    ("┌┐└┘┼─│", "┌┐└┘┼─│", "+++++-|"),
    ("┏┓┗┛┣┫┳┻╋━┃", "╔╗╚╝╠╣╦╩╬═║", "#########=#"),
    ("╔╗╚╝═║", "╔╗╚╝═║", "####=#"),
    ("╌╎", "~:", "~:"),
    ("█▀▄■░", "█▀▄■░", '#",#.'),
    ("▛▜▙▟▔▏▕", "████-││", "####-||"),
    ("▚▞▝▘▗▖", "\\/''..", "\\/''.."),
    # Textual's large digits.
    ("╶╴╷╵├┤┬┴╻╹", "──││├┤┬┴║║", "--||++++##"),
    # Textual's scroll bars and progress bars.
    ("▁▂▃▅▆▇▊▎╸╺", "_▄▄▄████══", "_,,,,###=="),
    ("₀₁₂₃₄₅₆₇₈₉", "0123456789", "0123456789"),
    ("←↑↓→", "←↑↓→", "<^v>"),
    ("▸◂▼▲‹›»«", "►◄▼▲<>»«", "><v^<>><"),
    ("·•●★☆–—…’“”✓", '·•o*+--~\'""√', '.*o*+--~\'""*'),
)
_TABLES = {
    charset: {
        ours: stand_in for row in _STAND_INS for ours, stand_in in zip(row[0], row[n], strict=True)
    }
    for n, charset in enumerate(("console", "ascii"), 1)
}


@lru_cache(maxsize=2048)
def in_charset(text: str, charset: Charset) -> str:
    if charset == "unicode" or text.isascii():
        return text
    table = _TABLES[charset]
    # What a joiner joins on takes no column of its own.
    text = re.sub("\u200d.?", "", text)
    return "".join(table.get(c) or _nearest(c, charset) for c in text)


def fitted(text: str, width: int) -> str:
    """Returns a user's text, made printable and cut to `width` columns."""
    text = printable(text[: 4 * width + 4])
    return (
        text
        if cell_len(text) <= width
        else set_cell_size(text, max(width - 1, 0)).rstrip(JOINERS) + "…"
    )


def padded(text: str, width: int) -> str:
    return set_cell_size(fitted(text, width), max(width, 0))


def _nearest(character: str, charset: Charset) -> str:
    """Returns a user's character if it can be shown, else its base letter, else "?"."""
    if character.isascii() or (charset == "console" and character.encode("cp437", "ignore")):
        return character
    base = unicodedata.normalize("NFKD", character)[0]
    width = cell_len(character)
    return base if width == 1 and base.isascii() else "?" * width


def told_apart(name: str, others: Iterable[str], width: int) -> str:
    """Like `fitted`, but where another name would look the same, it shows how this one differs."""
    if (short := fitted(name, width)) == name:
        return name
    twins = [other for other in others if other != name and other.startswith(short.rstrip(" …"))]
    if not twins:
        return short
    shared = max(n for n in range(len(name) + 1) for twin in twins if twin.startswith(name[:n]))
    start = min(max(name.rfind(" ", 0, shared) + 1, shared - 2), len(name) - 1)
    end = fitted(name[start:], width // 2)
    return fitted(name, width - cell_len(end)) + end
