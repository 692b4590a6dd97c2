"""All that a club keeps, apart from who is connected to it."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from tictactoe_tui.match import Refused
from tictactoe_tui.storage.saved_games import SavedGames
from tictactoe_tui.text import cause, counted, listed

from ..address import Address, CannotStart
from .arena import Arena
from .challenges import Challenges
from .members import Member, Members
from .opening import open_database
from .results import Results
from .tables import ClubTable, Tables

_MOST_WINNERS_NAMED = 3


class ClubState:
    address: Address

    def __init__(
        self, folder: Path, may_rebuild: bool, changed: Callable[[ClubTable | None], None]
    ) -> None:
        """`changed` is that of `Tables`. Raises `CannotStart`."""
        self.database = database = open_database(folder, may_rebuild)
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
        self.arena = Arena.latest(self.database, self.results, self.tables)

    @property
    def code(self) -> str:
        return str(self.database.setting("code"))

    def has_a_stake(self, member: Member) -> bool:
        """Whether they have played, or a game or a challenge waits for them."""
        is_challenged = any(member.id in (c.poster, c.opponent) for c in self.challenges)
        return bool(
            any(self.results.score_of(member.id)) or self.tables.of(member.id) or is_challenged
        )

    @property
    def arena_result(self) -> str:
        assert self.arena is not None
        if not (winners := self.arena.winners):
            return "No game was finished."
        points = counted(self.arena.standings[winners[0]].points, "point")
        names = [self.members[winner].name for winner in winners]
        who = listed(names) if len(names) <= _MOST_WINNERS_NAMED else f"{len(names)} players"
        return f"{who} {'share the win' if winners[1:] else 'wins'}, with {points}."
