"""A club's members: who they are, what they are called, and whether they are banned."""

from __future__ import annotations

import os
import secrets
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from tictactoe_tui.match import Refused
from tictactoe_tui.text import listed, quoted

from .. import codes, limits
from ..game_server import NotAdmitted, clean_name
from .database import Database
from .names import as_it_looks, is_same_name


@dataclass
class Member:
    #: This is in their games' Remote tag, and names their folder.
    id: str
    #: The hash of the key or the personal code that they come in with.
    credential: str
    #: None until they have been asked for a name, and empty if they gave none.
    own_name: str | None = None
    last_seen: float = 0
    is_banned: bool = False
    #: The number of the last result that has been copied to their saved games.
    last_copied: int = 0

    @property
    def name(self) -> str:
        return self.own_name or f"Guest {self.id[:4]}"

    @cached_property
    def public_id(self) -> str:
        return codes.hashed(self.id)[:10]


class NameTaken(Refused):
    pass


class Members:
    """Each method that changes something raises `Refused` if the change cannot be saved."""

    def __init__(self, database: Database, folders: Path) -> None:
        self._database, self._folders = database, folders
        self._by_id = {row[0]: Member(*row) for row in database.rows("SELECT * FROM members")}

    def __iter__(self) -> Iterator[Member]:
        return iter(self._by_id.values())

    def __getitem__(self, id: str) -> Member:
        """An old game may name someone whom an earlier version forgot."""
        return self._by_id.get(id) or Member(id, "")

    def folder_of(self, id: str) -> Path:
        return self._folders / id

    def known_by(self, key_or_code: str) -> Member | None:
        query = "SELECT id FROM members WHERE credential = ?"
        found = self._database.rows(query, codes.hashed(key_or_code))
        return self._by_id[found[0][0]] if found else None

    def called(self, name: str) -> Member:
        """Finds a member by name or public id. Raises `Refused`."""
        known = [member for member in self if member.own_name is not None]
        found = [member for member in known if name in (member.name, member.public_id)]
        found = found or [member for member in known if is_same_name(member.name, name)]
        if not found:
            raise Refused(f"nobody in this club is called {quoted(name)}")
        if found[1:]:
            ids = listed([member.public_id for member in found], "or")
            raise Refused(f"several members are called {quoted(name)}: in its place, give {ids}")
        return found[0]

    def add(self, key_or_code: str, has_a_stake: Callable[[Member], bool]) -> Member:
        """In a full club, the longest absent who has no stake in it is forgotten."""
        if len(self._by_id) >= limits.MEMBERS:
            by_absence = sorted(self, key=lambda member: member.last_seen)
            if not (
                oldest := next((m for m in by_absence if self._is_spare(m, has_a_stake)), None)
            ):
                raise NotAdmitted(
                    f"The club has all the {limits.MEMBERS:,} members that it can take. "
                    "If you are one, come with your key or your personal line."
                )
            self._forget(oldest)
        credential = codes.hashed(key_or_code)
        # The first id is taken if this key was once a member's, who has since been recovered.
        member = Member(
            secrets.token_hex(16) if credential in self._by_id else credential, credential
        )
        statement = "INSERT INTO members (id, credential, last_seen) VALUES (?, ?, ?)"
        self._database.change(statement, member.id, credential, time.time())
        self._by_id[member.id] = member
        return member

    def forget_if_unnamed(self, member: Member, has_a_stake: Callable[[Member], bool]) -> None:
        if member.own_name is None and self._is_spare(member, has_a_stake):
            with suppress(Refused):
                self._forget(member)

    def _is_spare(self, member: Member, has_a_stake: Callable[[Member], bool]) -> bool:
        if member.is_banned or has_a_stake(member):
            return False
        return not any(files for _, _, files in os.walk(self.folder_of(member.id)))

    def _forget(self, member: Member) -> None:
        self._database.change("DELETE FROM members WHERE id = ?", member.id)
        self._by_id.pop(member.id, None)
        shutil.rmtree(self.folder_of(member.id), ignore_errors=True)

    def rename(self, member: Member, name: str) -> None:
        """An empty name keeps the current one, as does that one even if another now clashes."""
        if (name := clean_name(name)) not in ("", member.name):
            if not as_it_looks(name):
                raise Refused("a name needs a character that shows")
            if any(is_same_name(name, other.name) for other in self if other is not member):
                raise NameTaken("someone in this club has that name, or one that looks like it")
        self._update(member, "name", name := name or member.own_name or "")
        member.own_name = name

    def note_a_visit(self, member: Member) -> None:
        member.last_seen = time.time()
        with suppress(Refused):
            self._update(member, "last_seen", member.last_seen)

    def note_a_copy(self, member: Member, number: int) -> None:
        self._update(member, "last_copied", number)
        member.last_copied = number

    def set_ban(self, member: Member, is_banned: bool) -> None:
        self._update(member, "is_banned", is_banned)
        member.is_banned = is_banned

    def new_personal_code(self, member: Member) -> str:
        """Whatever they came in with before no longer works."""
        code = codes.new_personal_code()
        self._update(member, "credential", codes.hashed(code))
        member.credential = codes.hashed(code)
        return code

    def _update(self, member: Member, column: str, value: object) -> None:
        self._database.change(f"UPDATE members SET {column} = ? WHERE id = ?", value, member.id)
