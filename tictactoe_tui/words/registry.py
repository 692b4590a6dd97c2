"""The table of variants, as the words see them."""

from . import classic, quantum, super
from .wording import Wording

WORDINGS: dict[str, Wording] = {
    "super": super.WORDING,
    "quantum": quantum.WORDING,
    "classic": classic.WORDING,
}
