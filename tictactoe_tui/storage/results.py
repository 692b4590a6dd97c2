"""Decides whose a game is, and whether it is rated. Nothing else does."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timezone
from pathlib import Path
from typing import NamedTuple

from tictactoe_tui.games import Player
from tictactoe_tui.match import Aids, Match, Seat, Termination
from tictactoe_tui.match.actions import Action, TakeAdvice, Undo
from tictactoe_tui.records.record import Record
from tictactoe_tui.records.tags import ENDED, OWNER, UNAIDED, own_side, winner_in
from tictactoe_tui.words.status import YOU

from .files import write_atomically
from .game_ids import game_id
from .listing import GameSummary


def why_unrated(match: Match) -> str:
    """Name what keeps a game against the computer from being rated, help apart."""
    if match.aids is Aids.COACH:
        return "A teaching game"
    if match.opening:
        return "A game from a position"
    if match.has_odds:
        return "A game with time odds"
    # The computer agrees to a draw before any play, which says nothing of a player's strength.
    if match.result and match.result.termination is Termination.AGREEMENT:
        return "An agreed draw"
    return "A game with no moves" if match.result and not match.game.ply else ""


def as_begun(record: Record) -> Record:
    """Mark a new game as rated, if it is one against the computer from the first move."""
    match = record.match
    if match.game.line or bool(match.x.level) == bool(match.o.level) or why_unrated(match):
        return record
    return replace(record, tags={**record.tags, UNAIDED: "yes"})


def after_action(record: Record, action: Action, match: Match) -> Record:
    """Return `record` once `action` has led to `match`. Help leaves it unrated for good."""
    after = record.with_match(match)
    if match.result and not record.match.result:
        now = datetime.now(timezone.utc).isoformat(timespec="milliseconds")
        after = replace(after, tags={**after.tags, ENDED: now})
    is_help = match.mover and isinstance(action, (Undo, TakeAdvice))
    return after.aided() if is_help or why_unrated(match) else after


def is_final(record: Record) -> bool:
    """Tell whether a game has a rated result, which no undo takes back."""
    return record.is_unaided and bool(record.match.result)


class OwnGame(NamedTuple):
    """A finished game that counts in the player's results."""

    entry: GameSummary
    side: Player

    @property
    def opponent(self) -> Seat:
        return self.entry.seats[self.side is Player.X]

    @property
    def points(self) -> float:
        return {None: 0.5, self.side: 1.0}.get(winner_in(self.entry.result), 0.0)

    @property
    def is_rated(self) -> bool:
        return self.entry.is_unaided and bool(self.opponent.level) and not self.entry.members


class Owner:
    """The player whose data folder this is. `name` gives what they are called now.

    A new record is signed with their name and an id. The id is in the name of a file, `owner-ID`,
    which lists their name and their games as they were when it was made. A folder that was merged
    or restored may hold several, and all of them count.

    With no `folder`, nobody can copy a game in, so every game is theirs and none is signed.
    """

    def __init__(self, folder: Path | None = None, name: Callable[[], str] = str) -> None:
        self._folder, self._name = folder, name
        self._ids: list[str] = []
        #: For each game that is older than the id, the player's name at the time.
        self._listed: dict[str, str] = {}
        if folder:
            self._read(folder)

    def _read(self, folder: Path) -> None:
        lists = {}
        with suppress(OSError):
            for path in sorted(folder.glob("owner-*")):
                lists[path.name[6:14]] = os.fsdecode(path.read_bytes()).splitlines()
        if not lists:
            own_id = os.urandom(4).hex()
            lists[own_id] = lines = [self._name().strip()]
            with suppress(OSError):
                lines += map(game_id, (folder / "games").glob("*.ttt"))
                write_atomically(folder / f"owner-{own_id}", os.fsencode("\n".join(lines)))
        self._ids = [*lists]
        self._listed = {g.strip(): lines[0].strip() for lines in lists.values() for g in lines[1:]}

    def signed(self, record: Record) -> Record:
        if not self._ids:
            return record
        signature = f"{self._name().strip()} #{self._ids[0]}".lstrip()
        return replace(record, tags={**record.tags, OWNER: signature})

    def side_in(self, entry: GameSummary) -> Player | None:
        """Return the player's side, or None if it is someone else's game."""
        if entry.problem or entry.is_study:
            return None
        then, now = self._name_in(entry), self._name().strip()
        side = own_side(entry.seats, entry.members, now)
        if then is not None:
            return own_side(entry.seats, entry.members, then) or side
        # A game from elsewhere is theirs only if it bears their name. With no signature to say
        # otherwise, that of a nameless player will do, or a restored backup would be disowned.
        name = now or ("" if entry.signature else YOU)
        return side if side and entry.seats[side is Player.O].name == name else None

    def _name_in(self, entry: GameSummary) -> str | None:
        """Return what the player was called in a game of this folder, or None for any other."""
        if not self._folder:
            return self._name()
        name, _, signed_by = entry.signature.rpartition("#")
        listed = self._listed.get(game_id(entry.path))
        if signed_by in self._ids:
            return name.strip()
        return listed if not entry.signature or listed == name.strip() else None

    def games_in(self, entries: Iterable[GameSummary]) -> list[OwnGame]:
        """Pick the games that count, in the order in which they ended."""
        over = (entry for entry in entries if entry.result != "*" and not entry.is_branch)
        in_order = sorted(over, key=lambda entry: (entry.ended, entry.begun))
        return [OwnGame(entry, side) for entry in in_order if (side := self.side_in(entry))]
