"""Who may come into a club, and as whom."""

from __future__ import annotations

import time
from collections.abc import Callable

from tictactoe_tui.match import Refused
from tictactoe_tui.remote.hosted_state import goes_on
from tictactoe_tui.remote.protocol import Role

from .. import codes, limits
from ..client import Visitor
from ..game_server import NotAdmitted
from .members import Member
from .seats import Sitter, who_makes_way
from .state import ClubState

BANNED = "You are banned from this club. Whoever runs it can lift that."
MADE_WAY = "The club is full, and someone else needed your seat. Try again in a while."
_LINE_IN_USE = "Someone is using that private line. If it is you, try again in a minute."
_OLD_CODE = (
    "That invite now lets in only members whose SSH key the club knows. If you have a personal "
    "line, use it. If not, ask for the new invite."
)


class Admission:
    def __init__(
        self, club: ClubState, is_open: bool, seats: int, disconnect: Callable[[str, str], None]
    ) -> None:
        """`disconnect` is given a member, and the sentence to send them away with."""
        self._disconnect = disconnect
        self._club, self.is_open, self.seats = club, is_open, seats
        #: These members have been told to go, and their apps are still ending.
        self.making_way: set[str] = set()
        #: The address of each who has lately become a member, and when.
        self._newcomers: list[tuple[str, float]] = []

    def _takes_anyone(self, code: str) -> bool:
        is_the_invite = codes.is_same(code, self._club.code)
        return self.is_open or is_the_invite or bool(self._club.challenges.with_code(code))

    def _named_by(self, code: str) -> Member | None:
        """Returns the member whose personal line this is, or whose private line still is."""
        for table in self._club.tables:
            if table.origin.friend and codes.is_same(code, table.origin.code):
                return self._club.members[table.origin.friend]
        return self._club.members.known_by(codes.spelt_properly(code))

    def accepts(self, code: str) -> bool:
        query = "SELECT 1 FROM old_codes WHERE code = ?"
        is_old = self._club.database.rows(query, codes.hashed(codes.spelt_properly(code)))
        return self._takes_anyone(code) or bool(is_old or self._named_by(code))

    def takes_key(self, code: str, key: str) -> bool:
        return self._takes_anyone(code) or bool(
            self._named_by(code) or self._club.members.known_by(key)
        )

    def admit(self, code: str, key: str | None, others: list[Visitor], address: str) -> Visitor:
        """Raises `NotAdmitted`."""
        club = self._club
        by_key = club.members.known_by(key) if key else None
        by_code = club.members.known_by(personal := codes.spelt_properly(code))
        member = by_code or by_key or self._named_by(code)
        if member and member.is_banned:
            raise NotAdmitted(BANNED)
        if not (member or self._takes_anyone(code)):
            raise NotAdmitted(_OLD_CODE)
        is_by_a_used_line = member and not (by_code or by_key)
        if member and is_by_a_used_line and any(other.member == member.id for other in others):
            raise NotAdmitted(_LINE_IN_USE)
        self._find_a_seat(member, others, address)
        personal, is_new = personal if by_code else "", not member
        try:
            if not member:
                personal = "" if key else codes.new_personal_code()
                here = {other.member for other in others}
                member = club.members.add(
                    key or personal, lambda m: m.id in here or club.has_a_stake(m)
                )
            elif is_by_a_used_line:
                # They went straight to their table, and may never have seen their personal line.
                personal, is_new = club.members.new_personal_code(member), True
            elif by_code:
                club.tables.forget_the_private_lines_of(member.id)
        except Refused as refusal:
            raise NotAdmitted("The club cannot save anything: tell whoever runs it.") from refusal
        self.making_way.discard(member.id)
        line = club.address.invite(personal) if personal else ""
        folder = club.members.folder_of(member.id)
        return Visitor(Role.MEMBER, member.id, folder, line, is_new, address, code)

    def _find_a_seat(self, member: Member | None, others: list[Visitor], address: str) -> None:
        club = self._club
        unfinished = [table for table in club.tables if goes_on(table.match)]
        playing = {player for table in unfinished for player in table.members}
        if club.arena and not club.arena.is_over:
            playing |= {player for player, is_in in club.arena.entrants.items() if is_in}

        def sitter(id: str, address: str) -> Sitter:
            return Sitter(id, address, club.members[id].own_name is not None, id in playing)

        here = {o.member: sitter(o.member, o.address) for o in others}
        newcomer = sitter(member.id if member else "", address)
        on_the_clock = (t for t in unfinished if t.match.clock and t.match.clock.running)
        kept = {player for table in on_the_clock for player in table.members} - here.keys()
        staying = [other for other in here.values() if other.member not in self.making_way]
        count = 0 if newcomer.is_in_a_game else len(kept)
        if leaver := who_makes_way(newcomer, staying, count, self.seats):
            self.making_way.add(leaver.member)
            self._disconnect(leaver.member, MADE_WAY)

    def require_room_for_a_name(self, address: str) -> None:
        """Raises `Refused` if this address has brought its share of new members for today."""
        self._newcomers = [new for new in self._newcomers if time.time() - new[1] < limits.DAY]
        if sum(other == address for other, _ in self._newcomers) >= limits.NEW_MEMBERS_AN_ADDRESS:
            raise Refused("too many have joined from your address today: try again tomorrow")

    def note_a_newcomer(self, address: str) -> None:
        self._newcomers.append((address, time.time()))

    def retire(self, code: str) -> None:
        """From now on `code` lets in only members with a key. Raises `Refused`."""
        hashed = codes.hashed(codes.spelt_properly(code))
        self._club.database.change("REPLACE INTO old_codes VALUES (?)", hashed)
