"""Tells whether two names look alike, by Unicode's table of confusables (UTS #39)."""

import unicodedata
from functools import lru_cache

from confusable_homoglyphs.confusables import confusables_data  # type: ignore[import-untyped]

from tictactoe_tui.text import JOINERS

#: These letters and signs draw nothing.
_BLANK = f"{JOINERS}\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0"


def _prototypes() -> dict[int, str]:
    """The library lists each pair both ways round. A prototype is the side with more partners."""
    table = {}
    for source, (first, *others) in confusables_data.items():
        # The data wraps what is written from the right in marks of direction.
        own, partner = source.strip("\u200e"), first["c"].strip("\u200e")
        is_shared = len(confusables_data[first["c"]]) > 1
        if len(own) == 1 and not others and (is_shared or partner[1:] or partner < own):
            table[ord(own)] = partner
    return table | dict.fromkeys(map(ord, _BLANK), "")


_PROTOTYPES = _prototypes()


def skeleton(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name).translate(_PROTOTYPES)
    shown = "".join(c for c in letters if "VARIATION SELECTOR" not in unicodedata.name(c, ""))
    return " ".join(unicodedata.normalize("NFKD", shown).split())


@lru_cache(maxsize=4096)
def _skeletons(name: str) -> tuple[str, str]:
    # Some letters have a look-alike in only one of their cases.
    return skeleton(name), skeleton(name.casefold()).casefold()


def is_same_name(one: str, other: str) -> bool:
    """Whether they differ only in case, in how they are encoded, or in letters that look alike."""
    return any(a == b for a, b in zip(_skeletons(one), _skeletons(other), strict=True))
