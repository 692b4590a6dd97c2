"""Input methods and keyboard layouts type characters that are not ASCII."""

import unicodedata

#: The letters below this are Latin, or are on Latin keyboards, as the micro sign is.
_FIRST_GREEK = "\u0370"


def ascii_key(character: str) -> str | None:
    """Returns the ASCII key for a decimal digit of any script or a full-width letter."""
    if character.isdecimal():
        return str(int(character))
    if character.isalpha() and unicodedata.name(character, "").startswith("FULLWIDTH LATIN"):
        return unicodedata.normalize("NFKC", character).lower()
    return None


def is_non_latin_letter(character: str) -> bool:
    is_latin = character < _FIRST_GREEK or "LATIN" in unicodedata.name(character, "")
    return character.isalpha() and not is_latin
