"""Decides whether there is a seat for one more visitor, and who makes way for them."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from .. import limits
from ..game_server import NotAdmitted


class Sitter(NamedTuple):
    member: str
    address: str
    has_a_name: bool
    is_in_a_game: bool


def who_makes_way(newcomer: Sitter, here: Sequence[Sitter], kept: int, seats: int) -> Sitter | None:
    """Returns None if a seat is free. Raises `NotAdmitted` if nobody need give theirs up.

    `here` is in order of arrival, and `kept` counts the seats of players whose link has dropped.
    """
    if any(other.member == newcomer.member for other in here):
        return None
    same_address = [other for other in here if other.address == newcomer.address]
    if len(here) + kept >= seats and len(same_address) < limits.share_of(seats):
        rivals, why = here, f"The club is full, with {seats} visitors."
    elif len(same_address) >= limits.share_of(seats):
        rivals = same_address
        why = f"The club is full for your address, which has {len(rivals)} of its {seats} seats."
    else:
        return None
    idle = [other for other in rivals if not other.has_a_name]
    if not idle and newcomer.is_in_a_game:
        idle = [other for other in rivals if not other.is_in_a_game]
    if not idle:
        raise NotAdmitted(f"{why} Try again when someone has left.")
    crowds = Counter(other.address for other in here)
    return max(idle, key=lambda other: crowds[other.address])
