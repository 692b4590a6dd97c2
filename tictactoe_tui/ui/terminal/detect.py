"""Finds out which colours and characters the terminal can show."""

import codecs
import locale
import os
import re
import sys
from typing import Literal, NamedTuple, TextIO

from .glyphs import Charset

Colours = Literal["true", "256", "16", "none"]


class Terminal(NamedTuple):
    colours: Colours = "true"
    charset: Charset = "unicode"

    @staticmethod
    def detect(stream: TextIO | None, force_ascii: bool = False) -> "Terminal":
        term = os.environ.get("TERM", "")
        colours = _colours(term)
        if force_ascii or _VT.match(term) or not _is_utf8(stream):
            return Terminal(colours, "ascii")
        # Windows Terminal and editors' terminals name themselves, and the old console does not.
        is_named = term or {"WT_SESSION", "TERM_PROGRAM"} & os.environ.keys()
        is_a_console = term.startswith("linux") or (sys.platform == "win32" and not is_named)
        return Terminal(colours, "console" if is_a_console else "unicode")


_VT = re.compile(r"vt[0-9]")
_HAS_256 = {"256color", "direct", "alacritty", "foot", "ghostty", "kitty", "wezterm"}


def _colours(term: str) -> Colours:
    if os.environ.get("NO_COLOR") or _VT.match(term):
        return "none"
    if os.environ.get("COLORTERM", "").lower() in ("truecolor", "24bit"):
        # GNU screen passes the variable on, and garbles the colours.
        # Over SSH only TERM tells, which tmux may set to the same.
        is_like_screen = term.startswith("screen") and "TMUX" not in os.environ
        return "256" if os.environ.get("STY") or is_like_screen else "true"
    if sys.platform == "win32" and not term:
        return "true"
    return "256" if _HAS_256.intersection(re.split(r"[-.+]", term)) else "16"


def drawing_stream() -> TextIO | None:
    """Returns the stream that Textual draws on."""
    return sys.stdout if sys.platform == "win32" else sys.stderr


def _is_utf8(stream: TextIO | None) -> bool:
    if codecs.lookup(getattr(stream, "encoding", None) or "ascii").name != "utf-8":
        return False
    if sys.platform == "win32":
        return True
    # Under LC_ALL=C Python writes UTF-8 all the same, though the user has asked for plain ASCII.
    return locale.nl_langinfo(locale.CODESET).upper() == "UTF-8"


def why_unplayable() -> str | None:
    instead = "--plain plays line by line"
    if not all(stream and stream.isatty() for stream in (sys.stdin, drawing_stream())):
        return f"the game needs a terminal (over SSH, use ssh -t); {instead}"
    if (term := os.environ.get("TERM")) in ("dumb", "unknown"):
        return f"the game needs a terminal that can move its cursor, not TERM={term}; {instead}"
    return None
