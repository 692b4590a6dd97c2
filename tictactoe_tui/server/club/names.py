"""Tells whether two names look alike."""

import unicodedata
from functools import lru_cache

from tictactoe_tui.text import JOINERS

#: These letters and signs draw nothing.
_BLANK = f"{JOINERS}\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0"
#: Cyrillic and Greek letters and two digits, each with the Latin letter that it looks like.
_LOOK_ALIKE = str.maketrans(
    "аеорсухіјѕһԁԛԝАВЕКМНОРСТХУІЈЅοικνρΑΒΕΖΗΙΚΜΝΟΡΤΥΧı01",
    "aeopcyxijshdqwABEKMHOPCTXYIJSoikvpABEZHIKMNOPTYXiOl",
    _BLANK,
)


@lru_cache(maxsize=4096)
def as_it_looks(name: str) -> str:
    """Names that differ only in case, in script or in how they are encoded give the same text."""
    letters = unicodedata.normalize("NFKD", name).translate(_LOOK_ALIKE)
    shown = "".join(c for c in letters if "VARIATION SELECTOR" not in unicodedata.name(c, ""))
    return " ".join(shown.casefold().split())


def is_same_name(one: str, other: str) -> bool:
    # Some letters have a look-alike in only one of their cases.
    spellings = ((one, other), (one.casefold(), other.casefold()))
    return any(as_it_looks(a) == as_it_looks(b) for a, b in spellings)
