"""Sends the terminal only what it does not already show.

Textual repaints whole rows of a widget, and spells out the style of each run of text, some forty
bytes a run. Most runs have not changed, and most that have share a colour with the one before.
Without this, a key costs 4 to 9 times the bytes.
"""

import re
from functools import lru_cache

from rich.cells import cell_len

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


_PIECE = re.compile(
    r"\x1b\[([0-9]+);([0-9]+)H"  # a move
    r"|\x1b\[([0-9;]+)m([^\x1b\n]*)\x1b\[0m"  # a styled run
    r"|([^\x1b\n]+)"  # a plain one
    r"|\n(?=\x1b\[[0-9]+;[0-9]+H)"  # a line feed that the next move makes pointless
)
_COLOUR = r"{0}8;2(?:;[0-9]+){{3}}|{0}8;5;[0-9]+|(?:{0}|{1})[0-79]"
_STYLE = re.compile(rf"(1;)?({_COLOUR.format(3, 9)});({_COLOUR.format(4, 10)})")
_WORDS = re.compile(r"[0-9A-Za-z](?:.*[!-~])?")
# Some fonts draw these a pixel into the next cell, which stays there until that cell is drawn.
_OVERHANGING = ("█", "▀", "▄")
_FRAME_START = re.compile(r"\x1b\[[0-9]+;[0-9]+H")


class FrameDiff:
    """Keeps a copy of what is on the screen, and cuts each frame down to what has changed."""

    def __init__(self) -> None:
        self._rows: dict[int, list[str | None]] = {}
        self._size = (10_000, 10_000)

    @property
    def is_blank(self) -> bool:
        return not self._rows

    def forget(self, size: tuple[int, int] | None = None) -> None:
        """Drops the copy, for when the terminal may show anything or has a new `size`."""
        self._rows, self._size = {}, size or self._size

    def shorten(self, output: str) -> str:
        """Returns the part of a frame that is new. Any other output passes unchanged."""
        if not _FRAME_START.match(output):
            return output
        sent: list[str] = []
        x = y = end = 0
        last_style, place = "", (0, 0)
        for piece in _PIECE.finditer(output):
            if piece.start() != end:
                break
            end = piece.end()
            row, column, style, styled, plain = piece.groups("")
            if row:
                x, y = int(column), int(row)
            elif text := styled or plain:
                width = len(text) if text.isascii() else cell_len(text)
                first, last = self._changed_part(x, y, style, text, width)
                if first < last:
                    if place != (x + first, y):
                        sent.append(f"\x1b[{y};{x + first}H")
                    sent += [_change(last_style, style), text[first:last]]
                    # Terminals disagree about wide characters, so the next run says where it is.
                    last_style, place = style, (x + last, y) if width == len(text) else (0, 0)
                x += width
        if end != len(output):
            self.forget()
            return output
        return "".join([*sent, _change(last_style, "")])

    def _changed_part(self, x: int, y: int, style: str, text: str, width: int) -> tuple[int, int]:
        """Returns the slice of `text` to send. Words go whole, for whatever logs or reads them."""
        end = x + width
        if y > self._size[1] or end > self._size[0] + 1:
            return 0, 0  # drawn for the window as it was, and about to be drawn again
        row = self._rows.setdefault(y, [])
        row += [None] * (end - len(row))
        if width != len(text) or not _is_one_column_each(text):
            row[x:end] = [None] * width
            return 0, len(text)
        # A space shows only its background, so a change of ink leaves it as it was.
        blank = parts[2] if (parts := _parts(style)) else style
        old = row[x:end]
        new = row[x:end] = [blank if character == " " else style + character for character in text]
        if old == new:
            return 0, 0
        changed = [n for n in range(width) if old[n] != new[n]]
        first, last = changed[0], changed[-1] + 1
        if (old[last - 1] or "").endswith(_OVERHANGING):
            if last < width:
                last += 1
            elif end < len(row):
                row[end] = None
        if words := _WORDS.search(text):
            return min(first, words.start()), max(last, words.end())
        return first, last


@lru_cache(maxsize=1024)
def _is_one_column_each(text: str) -> bool:
    return text.isascii() or all(cell_len(character) == 1 for character in text)


@lru_cache(maxsize=1024)
def _parts(style: str) -> tuple[str, ...] | None:
    """Splits a style into weight, foreground and background, if it has nothing else."""
    parts = _STYLE.fullmatch(style)
    return parts.groups("") if parts else None


@lru_cache(maxsize=4096)
def _change(old: str, new: str) -> str:
    if old == new:
        return ""
    before, after = _parts(old), _parts(new)
    if not (before and after):
        return f"\x1b[{';'.join(filter(None, ['0' if old else '', new]))}m"
    weight = [] if before[0] == after[0] else ["1" if after[0] else "22"]
    return f"\x1b[{';'.join(weight + [after[n] for n in (1, 2) if after[n] != before[n]])}m"
