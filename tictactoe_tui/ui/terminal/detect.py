"""What the terminal can do."""

import codecs
import locale
import os
import sys
from dataclasses import dataclass
from typing import Literal, TextIO

from .glyphs import Charset

Colours = Literal["true", "256", "16", "none"]


@dataclass(frozen=True)
class Terminal:
    colours: Colours = "true"
    charset: Charset = "unicode"

    @property
    def has_braille(self) -> bool:
        return self.charset == "unicode"

    @staticmethod
    def detect(stream: TextIO | None, force_ascii: bool = False) -> "Terminal":
        term = os.environ.get("TERM", "")
        colours: Colours = "16"
        if os.environ.get("NO_COLOR") or term.startswith("vt"):
            colours = "none"
        elif os.environ.get("COLORTERM", "").lower() in ("truecolor", "24bit"):
            colours = "true"
        elif term.rpartition("-")[2] in ("256color", "kitty", "ghostty", "direct", *_MODERN):
            colours = "256"
        if force_ascii or term.startswith("vt") or not _is_utf8(stream):
            return Terminal(colours, "ascii")
        return Terminal(colours, "console" if term.startswith("linux") else "unicode")


_MODERN = ("alacritty", "foot", "wezterm")


def _is_utf8(stream: TextIO | None) -> bool:
    if codecs.lookup(getattr(stream, "encoding", None) or "ascii").name != "utf-8":
        return False
    # Under LC_ALL=C Python writes UTF-8 all the same, though the user has asked for plain ASCII.
    return not hasattr(locale, "CODESET") or locale.nl_langinfo(locale.CODESET).upper() == "UTF-8"


def why_unplayable() -> str | None:
    # Textual reads stdin and draws on stderr.
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr)):
        return "the game needs a terminal (over SSH, use ssh -t)"
    if os.environ.get("TERM") in ("dumb", "unknown"):
        return f"the game needs a terminal that can move its cursor, not TERM={os.environ['TERM']}"
    return None
