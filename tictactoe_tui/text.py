"""Small helpers for words, and for keeping users' text harmless."""

import unicodedata

_INVISIBLE = ("Cf", "Zl", "Zp")
_VARIATION_SELECTORS = "\ufe0e\ufe0f"


def printable(text: str) -> str:
    """`text` on one line, with nothing that a terminal would obey or measure unpredictably."""
    if text.isascii() and text.isprintable():
        return text
    return "".join(map(_harmless, text))


def _harmless(character: str) -> str:
    category = unicodedata.category(character)
    if character.isspace():
        return " "
    if category in _INVISIBLE or character in _VARIATION_SELECTORS:
        return ""
    return "?" if category in ("Cc", "Cs") else character


def quoted(text: str, limit: int = 24) -> str:
    """A user's text as an error message shows it."""
    return f'"{printable(text[:limit])}{"..." if len(text) > limit else ""}"'


def clipped(text: str, limit: int) -> str:
    """A user's text, made printable and cut to `limit` characters."""
    text = printable(text[: 4 * limit])
    return text if len(text) <= limit else f"{text[: limit - 1]}…"


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(words: list[str], joiner: str = "and") -> str:
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}" if len(words) > 1 else "".join(words)


def cause(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
