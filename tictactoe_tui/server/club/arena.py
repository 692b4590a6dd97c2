"""An arena: a tournament of so many minutes, whose players are paired again as they finish."""

from __future__ import annotations

import json
import time
from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from tictactoe_tui.games import Player
from tictactoe_tui.match import Refused, Score, Terms
from tictactoe_tui.records.tags import winner_in
from tictactoe_tui.text import counted, listed

from .. import limits
from .database import Database
from .members import Members
from .pairing import Pair, Waiting, pair_up
from .results import Played, Results
from .tables import ClubTable, Tables

_MOST_WINNERS_NAMED = 3


class Placing(NamedTuple):
    #: Players who are level on points and wins share a rank.
    rank: int
    points: int
    score: Score


class Arena:
    """When its time is up it is closed, and starts no game. It is over once the last has ended."""

    def __init__(
        self, database: Database, members: Members, results: Results, tables: Tables, id: int
    ) -> None:
        self._database, self._results, self._tables, self.id = database, results, tables, id
        self._members = members
        query = "SELECT terms, ends_at, is_over FROM arenas WHERE id = ?"
        ((terms, self.ends_at, self.is_over),) = database.rows(query, id)
        self.terms = Terms.from_stored(json.loads(terms))
        #: Everyone who has joined, with whether they still want to be paired.
        self.entrants: dict[str, bool] = dict(
            database.rows("SELECT member, is_in FROM entrants WHERE arena = ?", id)
        )
        self.standings: dict[str, Placing] = {}
        self._games: list[Played] = []
        self._free_since: dict[str, float] = {}
        #: When each game whose clocks are not running is given up on.
        restarted = time.time() + limits.ARENA_RESTART_SECONDS
        self._deadlines = {table.id: restarted for table in self.unfinished}
        self.recount()

    @staticmethod
    def create(database: Database, terms: Terms, minutes: float) -> None:
        """Raises `Refused`."""
        row = json.dumps(terms.stored()), time.time() + 60 * minutes
        database.change("INSERT INTO arenas VALUES (NULL, ?, ?, 0)", *row)

    @property
    def unfinished(self) -> list[ClubTable]:
        return [t for t in self._tables if t.origin.arena == self.id and t.match.mover]

    @property
    def is_closed(self) -> bool:
        return bool(self.is_over or time.time() >= self.ends_at)

    @property
    def result(self) -> str:
        """A sentence that names the winner, once it is over."""
        if not self.is_over:
            return ""
        winners = {m: p.points for m, p in self.standings.items() if p.rank == 1 and p.points}
        if not (names := [self._members[winner].name for winner in winners]):
            return "Nobody scored."
        who = listed(names) if len(names) <= _MOST_WINNERS_NAMED else f"{len(names)} players"
        points = counted(max(winners.values()), "point")
        return f"{who} {'share the win' if names[1:] else 'wins'}, with {points}."

    def enter(self, member: str, is_in: bool) -> None:
        """Whoever leaves keeps their points, and may come back. Raises `Refused`."""
        if self.is_closed:
            raise Refused("the arena is over")
        if is_in or member in self.entrants:
            self._database.change("REPLACE INTO entrants VALUES (?, ?, ?)", self.id, member, is_in)
            self.entrants[member] = is_in
            self.recount()

    def end_now(self) -> None:
        """Raises `Refused`."""
        now = time.time()
        self._database.change("UPDATE arenas SET ends_at = ? WHERE id = ?", now, self.id)
        self.ends_at = now

    async def wind_down(self) -> None:
        """Call off the games that have not begun, and be over if no other is left."""
        with suppress(Refused):
            for table in self.unfinished:
                if not table.match.has_begun:
                    await self._tables.close(table, "the arena is over")
            if not self.unfinished:
                self._database.change("UPDATE arenas SET is_over = 1 WHERE id = ?", self.id)
                self.is_over = True

    def recount(self) -> None:
        """Only games that gave points count, and nobody who is banned or removed has a place."""
        self._games = self._results.where("arena = ?", self.id)
        scores = dict.fromkeys(self.entrants, Score())
        for game in (game for game in self._games if game.x_points or game.o_points):
            winner = winner_in(game.result)
            scores[game.x] = scores.get(game.x, Score()).plus(winner)
            scores[game.o] = scores.get(game.o, Score()).plus(winner and winner.opponent)
        placed = {m: score for m, score in scores.items() if not self._members[m].is_banned}
        merits = {member: (2 * score.x + score.drawn, score.x) for member, score in placed.items()}
        ranked = sorted(merits.values(), reverse=True)
        self.standings = {
            member: Placing(ranked.index(merit) + 1, merit[0], scores[member])
            for member, merit in sorted(merits.items(), key=lambda item: item[1], reverse=True)
        }

    def next_games(self, available: Collection[str], now: float) -> list[Pair]:
        """Pair those entrants who are `available` and have had a moment to see their result."""
        under_way = [table.members for table in self.unfinished]
        games = [*((game.x, game.o) for game in self._games), *under_way]
        playing, have_played = ({m for game in some for m in game} for some in (under_way, games))
        wanted = [m for m in available if self.entrants.get(m) and m in self.standings]
        free = [member for member in wanted if member not in playing]
        self._free_since = {member: self._free_since.get(member, now) for member in free}
        waiting = []
        for member, since in self._free_since.items():
            waited = now - since - limits.ARENA_PAUSE_SECONDS * (member in have_played)
            if waited >= 0 and len(free) > 1 and self._results.may_play_today(member):
                waiting.append(Waiting(member, self.standings[member].points, waited))
        if len(waiting) < 2:
            return []
        busy = {*wanted} - {player.member for player in waiting}
        return pair_up(waiting, busy, games, self._results.pairs_at_their_cap())

    async def end_stalled_games(self, now: float) -> list[str]:
        """Return the players who kept a game's clocks waiting, and who are now on a break.

        A clock starts only with both at the table and a move made, so no flag ends such a game.
        One that had begun before a restart is nobody's fault, and gets no result.
        """
        absent = []
        stalled = [t for t in self.unfinished if t.match.clock and not t.match.clock.running]
        later = now + limits.ARENA_NO_SHOW_SECONDS
        self._deadlines = {table.id: self._deadlines.get(table.id, later) for table in stalled}
        for table in (table for table in stalled if now >= self._deadlines[table.id]):
            with suppress(Refused):
                if (at_fault := await table.forfeit_if_stalled()) and table.match.mover:
                    await self._tables.close(table, "its players did not come")
                for side in at_fault:
                    absent.append(table.members[side is Player.O])
                    self.enter(absent[-1], False)
        return absent
