"""This table says how each variant is described."""

from . import classic, quantum, super
from .wording import Wording

WORDINGS: dict[str, Wording] = {
    "super": super.WORDING,
    "quantum": quantum.WORDING,
    "classic": classic.WORDING,
}
