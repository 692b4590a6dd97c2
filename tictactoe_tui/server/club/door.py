"""The one place where a connection becomes a member, and the rule on who then gets a seat."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from tictactoe_tui.match import Refused
from tictactoe_tui.remote.protocol import Role, Way
from tictactoe_tui.text import sentence

from .. import codes, limits
from ..game_server import NAME, PASSWORD, Ask, Login, NotAdmitted, Visitor, clean_name
from ..log import log
from . import passwords
from .members import Member
from .state import ClubState

BANNED = "You are banned from this club. Whoever runs it can lift that."
_MEMBERS_ONLY = "This invite now lets in only members. If you are new, ask for the club's invite."
_NO_PASSWORD = (
    "that name is taken, and has no password. If it is yours, come with your own SSH key "
    "(ssh -i), or ask whoever runs the club for club recover"
)


class Door:
    """The club's logins. Anything may change while a question waits, so each step checks again."""

    def __init__(self, club: ClubState, is_open: bool, is_here: Callable[[str], object]) -> None:
        self._club, self._members = club, club.members
        self.is_open, self._is_here = is_open, is_here
        self._guesses = passwords.Guesses()
        #: The address of each who has lately become a member, and when.
        self._newcomers: list[tuple[str, float]] = []

    # Codes

    def _takes_newcomers(self, code: str) -> bool:
        is_the_invite = codes.is_same(code, self._club.code)
        return self.is_open or is_the_invite or bool(self._club.challenges.with_code(code))

    def accepts(self, code: str) -> bool:
        spelt, query = codes.spelt_properly(code), "SELECT 1 FROM old_codes WHERE code = ?"
        is_personal = self._members.known_by(spelt) or self._members.recovered_by(spelt)
        is_retired = self._club.database.rows(query, codes.hashed(spelt))
        return bool(self._takes_newcomers(code) or is_personal or is_retired)

    def takes_key(self, code: str, key: str) -> bool:
        """Whoever has no key that is taken is asked for a password."""
        spelt, owner = codes.spelt_properly(code), self._members.known_by(key)
        if self._members.recovered_by(spelt):
            return not owner
        return bool(owner or self._members.known_by(spelt) or self._takes_newcomers(code))

    def retire(self, code: str) -> None:
        """From now on `code` lets in only members, and says nothing of who. Raises `Refused`."""
        hashed = codes.hashed(codes.spelt_properly(code))
        self._club.database.change("REPLACE INTO old_codes VALUES (?)", hashed)

    # People

    async def identify(self, login: Login, ask: Ask) -> Visitor:
        """Raises `NotAdmitted`."""
        spelt = codes.spelt_properly(login.code)
        try:
            if member := self._members.recovered_by(spelt):
                way = await self._recover(member, login, ask)
            elif member := self._members.known_by(spelt):
                way = Way.INVITE
            elif login.key and (member := self._members.known_by(login.key)):
                way = Way.KEY
            else:
                member, way = await self._ask_who(login, ask)
            if member.is_banned:
                raise NotAdmitted(BANNED)
            challenge = self._use_a_private_invite(login.code, member)
        except Refused as refusal:
            raise NotAdmitted(sentence(str(refusal))) from refusal
        folder, proof = self._members.folder_of(member.id), _proof(member, way)
        return Visitor(Role.MEMBER, member.id, folder, login, way, proof, challenge)

    def why_shut_out(self, visitor: Visitor) -> str:
        """Whatever has happened since `identify` that keeps them out, if anything has."""
        member = self._members[visitor.member]
        if not visitor.proof or visitor.proof != _proof(member, visitor.way):
            return "Your way into this club has changed. Ask whoever runs it."
        return BANNED if member.is_banned else ""

    async def _ask_who(self, login: Login, ask: Ask) -> tuple[Member, Way]:
        is_open = self._takes_newcomers(login.code)
        text = "Welcome to the club." if is_open else _MEMBERS_ONLY
        for _ in range(limits.NAMES_A_LOGIN):
            name = clean_name(await ask(text, NAME))
            try:
                if found := self._members.named(name):
                    member = max(found, key=lambda each: bool(each.password))
                    return await self._sign_in(member, login.address, ask), Way.PASSWORD
                return await self._enrol(name, login, ask)
            except Refused as refusal:
                text = sentence(str(refusal))
        raise NotAdmitted(text)

    async def _sign_in(self, member: Member, address: str, ask: Ask) -> Member:
        """A wrong password never leads to the name, where a second try would be echoed."""
        if member.is_banned:
            raise NotAdmitted(BANNED)
        if member.recovery:
            raise NotAdmitted(
                "That name has no password now. Ask whoever runs the club for its invite."
            )
        if not member.password:
            raise Refused(_NO_PASSWORD)
        text = f"Welcome back, {member.name}. Not you? Press Enter."
        for _ in range(limits.PASSWORDS_A_LOGIN):
            if not (given := await ask(text, PASSWORD)):
                raise Refused("someone else has that name, so choose another")
            stored = member.password
            is_right = stored and await self._guesses.is_right(given, stored, member.id, address)
            if is_right and self._members[member.id].password == stored:
                return member
            log.info("a wrong password for %s from %s", member.name, address)
            text = f"That password is wrong. Try again. Not {member.name}? Press Enter."
        raise NotAdmitted(
            "That password is wrong. If you have lost yours, ask whoever runs the club."
        )

    async def _enrol(self, name: str, login: Login, ask: Ask) -> tuple[Member, Way]:
        if not (name or login.key):
            raise Refused("you need a name, to come back by")
        self._require_room_for_a_newcomer(login)
        password = ""
        if not login.key:
            password = await _new_password(f"You are new here, {name}. Not new? Press Enter.", ask)
            self._require_room_for_a_newcomer(login)
        elif owner := self._members.known_by(login.key):
            # In a lab that shares one key, a neighbour has joined with it meanwhile.
            raise NotAdmitted(
                f'This key is now {owner.name}\'s. Come again, and choose "I am not".'
            )
        credential = codes.hashed(login.key) if login.key else ""
        member = self._members.add(name, credential, password, self._is_needed)
        self._newcomers.append((login.address, time.time()))
        log.info("%s has joined", member.name)
        return member, Way.KEY if login.key else Way.PASSWORD

    def _is_needed(self, member: Member) -> bool:
        return bool(self._is_here(member.id)) or self._club.has_a_stake(member)

    def _require_room_for_a_newcomer(self, login: Login) -> None:
        if not self._takes_newcomers(login.code):
            raise Refused("no member has that name. If you are new, ask for the club's invite")
        self._newcomers = [new for new in self._newcomers if time.time() - new[1] < limits.DAY]
        from_there = sum(address == login.address for address, _ in self._newcomers)
        if from_there >= limits.NEW_MEMBERS_AN_ADDRESS:
            raise Refused("too many have joined from your address today: try again tomorrow")

    async def _recover(self, member: Member, login: Login, ask: Ask) -> Way:
        """The invite is spent only as its member gets a key or a password."""
        recovery, key = member.recovery, login.key
        if key and not self._members.known_by(key):
            way, changes = Way.KEY, {"credential": codes.hashed(key)}
        else:
            password = await _new_password(f"Welcome back, {member.name}.", ask)
            way, changes = Way.PASSWORD, {"password": password}
        if self._members[member.id].recovery != recovery:
            raise Refused("that invite has been used or replaced")
        self.retire(login.code)
        self._members.change(member, recovery="", **changes)
        return way

    async def set_password(self, visitor: Visitor, ask: Ask) -> Visitor:
        """For a member who came by their own key or invite. Raises `NotAdmitted`."""
        member = self._members[visitor.member]
        try:
            password = await _new_password("A password lets you in from any machine.", ask)
            if why := self.why_shut_out(visitor):
                raise NotAdmitted(why)
            self._members.change(member, password=password)
        except _NoPassword:
            pass
        except Refused as refusal:
            raise NotAdmitted(sentence(str(refusal))) from refusal
        return visitor._replace(challenge="")

    def _use_a_private_invite(self, code: str, member: Member) -> str:
        """Give a private challenge to the first who comes by its invite, and return its id."""
        challenge = self._club.challenges.with_code(code)
        if not challenge or challenge.poster == member.id:
            return ""
        self.retire(code)
        self._club.challenges.address_to(challenge, member.id)
        return challenge.id


class _NoPassword(Refused):
    pass


async def _new_password(lead: str, ask: Ask) -> str:
    least = limits.SHORTEST_PASSWORD
    text = f"{lead}\nChoose a password of {least} characters or more, with care: it does not show."
    for _ in range(limits.PASSWORDS_A_LOGIN):
        if len(password := await ask(text, PASSWORD)) >= least:
            return await passwords.hashed(password)
        if not password:
            break
        text = f"That is too short. Choose one of {least} characters or more."
    raise _NoPassword("no password was chosen")


def _proof(member: Member, way: Way) -> str:
    return member.password if way is Way.PASSWORD else member.credential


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
