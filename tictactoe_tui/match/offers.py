"""What one player can ask of the other."""

from enum import Enum
from typing import NamedTuple

from tictactoe_tui.games import Player


class OfferKind(str, Enum):
    DRAW = "draw"
    TAKEBACK = "takeback"
    REMATCH = "rematch"
    SAME_SIDES = "rematch on the same sides"

    def __str__(self) -> str:
        return self.value


class Offer(NamedTuple):
    by: Player
    kind: OfferKind
