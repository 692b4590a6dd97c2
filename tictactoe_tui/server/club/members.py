"""A club's members: who they are, what they are called, and whether they are banned."""

from __future__ import annotations

import os
import secrets
import shutil
import time
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import astuple, dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from confusable_homoglyphs.confusables import confusables_data  # type: ignore[import-untyped]

from tictactoe_tui.match import Refused
from tictactoe_tui.text import JOINERS, listed, quoted

from .. import codes, limits
from ..game_server import clean_name
from .database import Database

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


@dataclass
class Member:
    """A row of the `members` table. A way in that they do not have is empty."""

    #: This is in their games' Remote tag, and names their folder.
    id: str
    own_name: str = ""
    #: The hash of their key, or of a personal invite from an earlier version.
    credential: str = ""
    password: str = ""
    #: The hash of the invite that `club recover` gave, until it is used.
    recovery: str = ""
    last_seen: float = 0.0
    is_banned: bool = False
    #: The number of the last result that has been copied to their saved games.
    last_copied: int = 0
    #: Whether the operator has named them, which they cannot undo.
    is_name_fixed: bool = False
    #: Whether they came by a private invite of an earlier version, and perhaps have no way back.
    is_stranded: bool = False

    @property
    def name(self) -> str:
        return self.own_name or f"Guest {self.id[:4]}"

    @cached_property
    def public_id(self) -> str:
        return codes.hashed(self.id)[:10]


class Members:
    """All of a club's members. A change that cannot be saved raises `Refused`."""

    def __init__(self, database: Database, folders: Path) -> None:
        self._database, self._folders = database, folders
        self._by_id = {row[0]: Member(*row) for row in database.rows("SELECT * FROM members")}

    def __iter__(self) -> Iterator[Member]:
        return iter(self._by_id.values())

    def __contains__(self, id: str) -> bool:
        return id in self._by_id

    def __getitem__(self, id: str) -> Member:
        """A game may name someone who was removed, or whom a restored copy does not know."""
        return self._by_id.get(id) or Member(id, "A former member", is_banned=True)

    def folder_of(self, id: str) -> Path:
        return self._folders / id

    def known_by(self, key_or_code: str) -> Member | None:
        credential = codes.hashed(key_or_code)
        return next((member for member in self if member.credential == credential), None)

    def recovered_by(self, code: str) -> Member | None:
        recovery = codes.hashed(code)
        return next((member for member in self if member.recovery == recovery), None)

    def named(self, name: str) -> list[Member]:
        """Only an earlier version lets several have names that look alike."""
        found = [member for member in self if name == member.name]
        return found or [member for member in self if is_same_name(member.name, name)]

    def called(self, name: str) -> Member:
        """Finds one member by name or public id. Raises `Refused`."""
        if not (found := [m for m in self if name == m.public_id] or self.named(name)):
            raise Refused(f"nobody in this club is called {quoted(name)}")
        if found[1:]:
            ids = listed([member.public_id for member in found], "or")
            raise Refused(f"several members are called {quoted(name)}: in its place, give {ids}")
        return found[0]

    def add(
        self, name: str, credential: str, password: str, is_needed: Callable[[Member], bool]
    ) -> Member:
        """A full club forgets the longest absent who is not needed and has saved nothing."""
        member = Member(secrets.token_hex(16), name, credential, password, last_seen=time.time())
        self._require_a_free_name(member, name)
        if len(self._by_id) >= limits.MEMBERS:
            by_absence = sorted(self, key=lambda other: other.last_seen)
            spare = (
                m for m in by_absence if not (m.is_banned or is_needed(m) or self._has_files(m))
            )
            if not (oldest := next(spare, None)):
                raise Refused(f"the club has all the {limits.MEMBERS:,} members that it can take")
            self.forget(oldest)
        self.change(member)
        self._by_id[member.id] = member
        return member

    def _has_files(self, member: Member) -> bool:
        return any(files for _, _, files in os.walk(self.folder_of(member.id)))

    def forget(self, member: Member) -> None:
        """Delete a member but not their results, on which their opponents' ratings rest."""
        with self._database.transaction() as connection:
            for table, column in (("members", "id"), ("ratings", "member"), ("entrants", "member")):
                connection.execute(f"DELETE FROM {table} WHERE {column} = ?", (member.id,))
        self._by_id.pop(member.id, None)
        shutil.rmtree(self.folder_of(member.id), ignore_errors=True)

    def rename(self, member: Member, name: str, is_by_the_operator: bool) -> None:
        """An empty name keeps the current one, as does that one even if another now clashes."""
        if (name := clean_name(name) or member.name) != member.name:
            if member.is_name_fixed and not is_by_the_operator:
                raise Refused("whoever runs the club has named you, and only they can change it")
            self._require_a_free_name(member, name)
        self.change(member, own_name=name, is_name_fixed=member.is_name_fixed or is_by_the_operator)

    def _require_a_free_name(self, member: Member, name: str) -> None:
        if name and not skeleton(name):
            raise Refused("a name needs a character that shows")
        others = (other for other in self if other is not member)
        if any(name == other.public_id or is_same_name(name, other.name) for other in others):
            raise Refused("someone in this club has that name, or one that looks like it")

    def note_a_visit(self, member: Member) -> None:
        with suppress(Refused):
            if member.id in self:
                self.change(member, last_seen=time.time(), is_stranded=False)

    def change(self, member: Member, **changes: Any) -> None:
        if changes and member.id not in self:
            raise Refused("that member has been removed")
        row = astuple(replace(member, **changes))
        self._database.change(f"REPLACE INTO members VALUES ({', '.join('?' * len(row))})", *row)
        vars(member).update(changes)
