"""All that a club keeps, apart from who is connected to it."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from tictactoe_tui.match import Refused
from tictactoe_tui.storage.saved_games import SavedGames
from tictactoe_tui.text import cause, listed

from ..address import Address, CannotStart
from ..log import log
from .arena import Arena
from .challenges import Challenges
from .folder import open_database
from .members import Member, Members
from .results import Results
from .tables import ClubTable, Tables

_STRANDED = (
    "A used private invite no longer identifies anyone, and %s may have no other way in. "
    "Give each a new one: tictactoe-tui club recover NAME"
)


class ClubState:
    address: Address

    def __init__(self, folder: Path, changed: Callable[[ClubTable | None], None]) -> None:
        """`changed` is given to `Tables`. Raises `CannotStart`."""
        self.database = database = open_database(folder)
        self.games = SavedGames(folder)
        self.members = Members(database, folder / "visitors")
        self.results = Results(database, self.members, self.games.folder)
        self.challenges = Challenges(database)
        self.tables = Tables(database, self.games, self.results, changed)
        self.arena: Arena | None = None

    async def load(self, address: Address) -> None:
        """Load the open tables and the arena. Raises `CannotStart`."""
        self.address = address
        try:
            await self.tables.load()
        except OSError as error:
            raise CannotStart(f"{self.games.folder}: {cause(error)}") from error
        except Refused as refusal:
            raise CannotStart(f"cannot save anything in {self.games.folder.parent}") from refusal
        self.arena = self.arena_numbered(None)
        if stranded := [member.name for member in self.members if member.is_stranded]:
            log.warning(_STRANDED, listed(stranded))

    def arena_numbered(self, number: int | None) -> Arena | None:
        """With no number, it is the latest."""
        query = "SELECT max(id) FROM arenas WHERE id = coalesce(?, id)"
        ((id,),) = self.database.rows(query, number)
        return Arena(self.database, self.members, self.results, self.tables, id) if id else None

    @property
    def code(self) -> str:
        return str(self.database.setting("code"))

    def has_a_stake(self, member: Member) -> bool:
        """Whether they have played, or a game or a challenge waits for them."""
        is_challenged = any(member.id in (c.poster, c.opponent) for c in self.challenges)
        return bool(
            any(self.results.score_of(member.id)) or self.tables.of(member.id) or is_challenged
        )
