"""Builds small pieces of English, and makes users' text safe to show."""

import math
import re
import unicodedata

_INVISIBLE = ("Cf", "Zl", "Zp")
_VARIATION_SELECTORS = "\ufe0e\ufe0f"
JOINERS = "\u200c\u200d"
_EMOJI = "[\u2194\u2195\u2600-\u27bf\u2b1b\U0001f300-\U0001faff][\ufe0f\U0001f3fb-\U0001f3ff]?"
_ARABIC_OR_INDIC, _INDIC = "[\u0620-\u0dff]", "[\u0900-\u0dff]"
_VIRAMA = "[\u094d\u09cd\u0a4d\u0acd\u0b4d\u0bcd\u0c4d\u0ccd\u0d4d\u0dca]"
#: A joiner is kept only where it spells something. Rich gives no width to the character after
#: U+200D, so one that stood anywhere else would shift the rest of its row.
_JOINED = (
    f"({_EMOJI}(?:\u200d{_EMOJI}){{1,3}}"
    f"|(?<={_ARABIC_OR_INDIC})\u200c(?={_ARABIC_OR_INDIC})"
    f"|(?<={_VIRAMA})\u200d(?={_INDIC})|(?<={_INDIC})\u200d(?={_VIRAMA}))"
)


def printable(text: str) -> str:
    """Put `text` on one line, with nothing that a terminal would obey or measure unpredictably."""
    if text.isascii() and text.isprintable():
        return text
    # The odd parts of the split are the joined sequences.
    has_joiner = any(joiner in text for joiner in JOINERS)
    parts = enumerate(re.split(_JOINED, text) if has_joiner else [text])
    return "".join(part if n % 2 else "".join(map(_harmless, part)) for n, part in parts)


def _harmless(character: str) -> str:
    category = unicodedata.category(character)
    if character.isspace():
        return " "
    if category in _INVISIBLE or character in _VARIATION_SELECTORS:
        return ""
    return "?" if category in ("Cc", "Cs") else character


def quoted(text: str, limit: int = 24) -> str:
    """Quote a user's text for an error message."""
    return f'"{printable(text[:limit])}{"..." if len(text) > limit else ""}"'


def clipped(text: str, limit: int) -> str:
    """Make a user's text printable, and cut it to `limit` characters."""
    text = printable(text[: 4 * limit])
    return text if len(text) <= limit else f"{text[: limit - 1].rstrip(JOINERS)}…"


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def ordinal(number: int) -> str:
    """Spell a count so that it cannot be taken for a move."""
    endings = {} if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"


def listed(words: list[str], joiner: str = "and") -> str:
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}" if len(words) > 1 else "".join(words)


def cause(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


def duration(seconds: float) -> str:
    """Round a time up, in the largest unit of which it has more than one and a half."""
    for unit, size in (("day", 86_400), ("hour", 3600), ("minute", 60)):
        if seconds > 1.5 * size:
            return counted(math.ceil(seconds / size), unit)
    return counted(math.ceil(seconds), "second")
