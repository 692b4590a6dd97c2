"""A club's members: their names, their folders and their results."""

from __future__ import annotations

import os
import shutil
import time
from collections import defaultdict
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any

from tictactoe_tui.games import Player
from tictactoe_tui.match import Refused, Score
from tictactoe_tui.records.tags import winner_in
from tictactoe_tui.storage.listing import GameSummary
from tictactoe_tui.text import JOINERS

from . import limits


class Roster:
    """`stored` is part of the club's state, and is changed in place."""

    def __init__(self, stored: dict[str, Any], folders: Path) -> None:
        self._stored, self._folders = stored, folders
        for member, entry in [*stored.items()]:
            if not (member.isalnum() and isinstance(entry, dict)):
                del stored[member]
        #: In a member's score, `x` counts their wins and `o` their losses.
        self.results: dict[str, Score] = defaultdict(Score)

    def count_games(self, games: Iterable[GameSummary]) -> None:
        """Results are read from the games, so that no crash can put the two out of step."""
        for game in games:
            if game.members and game.result not in ("", "*") and not game.is_branch:
                self.count(game.members, winner_in(game.result))

    def count(self, members: tuple[str, str], winner: Player | None) -> None:
        x, o = members
        self.results[x] = self.results[x].plus(winner)
        self.results[o] = self.results[o].plus(winner and winner.opponent)

    def folder_of(self, member: str) -> Path:
        return self._folders / member

    def has_a_name(self, member: str) -> bool:
        return "name" in self._stored.get(member, {})

    def name_of(self, member: str) -> str:
        return str(self._stored.get(member, {}).get("name") or f"Guest {member[:4]}")

    def rename(self, member: str, name: str) -> None:
        """An empty name keeps the current one. Raises `Refused`."""
        others = (self.name_of(other) for other in self._stored if other != member)
        if _as_it_looks(name) in map(_as_it_looks, others):
            raise Refused("someone in this club has that name")
        entry = self._stored.setdefault(member, {})
        entry["name"] = name or entry.get("name", "")

    def record_login(self, member: str, protected: Collection[str]) -> None:
        """If the roster is full, forget the longest absent member who is not `protected`."""
        self._stored.setdefault(member, {})["seen"] = int(time.time())
        if len(self._stored) > limits.MEMBERS:
            others = (other for other in self._stored if other != member and other not in protected)
            if oldest := min(others, key=lambda m: self._stored[m].get("seen", 0), default=None):
                self._forget(oldest)

    def forget_if_unused(self, member: str) -> None:
        """Forget a member who has no name, no result and no file."""
        has_files = any(files for _, _, files in os.walk(self.folder_of(member)))
        if not (has_files or member in self.results or self._stored.get(member, {}).get("name")):
            self._forget(member)

    def _forget(self, member: str) -> None:
        self._stored.pop(member, None)
        shutil.rmtree(self.folder_of(member), ignore_errors=True)

    def ranking(self) -> list[str]:
        """List the members who have finished a game, the most successful first."""
        known = (member for member in self.results if member in self._stored)
        return sorted(known, key=lambda m: -2 * self.results[m].x - self.results[m].drawn)


def _as_it_looks(name: str) -> str:
    """A joiner or a capital is too small a difference to tell two members apart by."""
    return "".join(character for character in name.casefold() if character not in JOINERS)
