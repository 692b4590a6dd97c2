"""Decides whether there is a seat for one more visitor, and who makes way for them."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from .. import limits
from ..game_server import NotAdmitted


class Occupant(NamedTuple):
    member: str
    address: str
    is_in_a_game: bool


def who_makes_way(
    newcomer: Occupant, here: Sequence[Occupant], kept: int, seats: int
) -> Occupant | None:
    """Returns None if a seat is free. Raises `NotAdmitted` if nobody need give theirs up.

    `here` is in order of arrival, and `kept` counts the seats of players whose link has dropped.
    """
    same_address = [other for other in here if other.address == newcomer.address]
    spare = limits.SPARE_SEATS * any(other.member == newcomer.member for other in here)
    if len(same_address) >= limits.share_of(seats) + spare:
        rivals = same_address
        why = f"The club is full for your address, which has {len(rivals)} of its {seats} seats."
    elif len(here) + kept >= seats + spare:
        rivals, why = [*here], f"The club is full, with {seats} visitors."
    else:
        return None
    if not (
        idle := [other for other in rivals if newcomer.is_in_a_game and not other.is_in_a_game]
    ):
        raise NotAdmitted(f"{why} Try again when someone has left.")
    crowds = Counter(other.address for other in here)
    return max(idle, key=lambda other: crowds[other.address])
