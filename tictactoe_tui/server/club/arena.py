"""An arena: a tournament of so many minutes, whose players are paired again as they finish."""

from __future__ import annotations

import json
import time
from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from tictactoe_tui.games import Player
from tictactoe_tui.match import Refused, Score
from tictactoe_tui.records.tags import winner_in
from tictactoe_tui.remote.protocol import TermsText

from .. import limits
from .database import Database
from .pairing import Pair, Waiting, pair_up
from .results import Played, Results
from .tables import ClubTable, Tables


class Placing(NamedTuple):
    #: Players who are level on points and wins share a rank.
    rank: int
    points: int
    score: Score


class Arena:
    def __init__(self, database: Database, results: Results, tables: Tables, id: int) -> None:
        self._database, self._results, self._tables, self.id = database, results, tables, id
        query = "SELECT terms, ends_at, is_over FROM arenas WHERE id = ?"
        ((terms, self.ends_at, self.is_over),) = database.rows(query, id)
        self.terms = TermsText(*json.loads(terms))
        #: Everyone who has joined, with whether they still want to be paired.
        self.entrants: dict[str, bool] = dict(
            database.rows("SELECT member, is_in FROM entrants WHERE arena = ?", id)
        )
        self.standings: dict[str, Placing] = {}
        self._games: list[Played] = []
        self._free_since: dict[str, float] = {}
        #: When each game whose clocks are not running is given up on.
        restarted = time.time() + limits.ARENA_RESTART_SECONDS
        self._deadlines = {table.id: restarted for table in self._unfinished}
        self.recount()

    @staticmethod
    def latest(database: Database, results: Results, tables: Tables) -> Arena | None:
        ((id,),) = database.rows("SELECT max(id) FROM arenas")
        return Arena(database, results, tables, id) if id else None

    @staticmethod
    def create(database: Database, terms: TermsText, minutes: float) -> None:
        """Raises `Refused`."""
        row = json.dumps(terms), time.time() + 60 * minutes
        database.change("INSERT INTO arenas VALUES (NULL, ?, ?, 0)", *row)

    @property
    def _unfinished(self) -> list[ClubTable]:
        return [t for t in self._tables if t.origin.arena == self.id and t.match.mover]

    def table_of(self, member: str) -> ClubTable | None:
        return next((table for table in self._unfinished if member in table.members), None)

    @property
    def winners(self) -> list[str]:
        return [m for m, placing in self.standings.items() if placing.rank == 1 and placing.points]

    def enter(self, member: str, is_in: bool) -> None:
        """Whoever leaves keeps their points, and may come back. Raises `Refused`."""
        if self.is_over:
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

    async def finish(self) -> None:
        self.is_over = True
        with suppress(Refused):
            self._database.change("UPDATE arenas SET is_over = 1 WHERE id = ?", self.id)
        for table in self._unfinished:
            # Nothing else would end it if X never came, since a claim needs a move.
            if not table.match.game.ply:
                with suppress(Refused):
                    await self._tables.close(table, "the arena is over")

    def recount(self) -> None:
        """A win is worth two points and a draw one, if the game ended in time."""
        self._games = self._results.where("arena = ? AND ended_at <= ?", self.id, self.ends_at)
        scores = dict.fromkeys(self.entrants, Score())
        for game in self._games:
            winner = winner_in(game.result)
            scores[game.x] = scores.get(game.x, Score()).plus(winner)
            scores[game.o] = scores.get(game.o, Score()).plus(winner and winner.opponent)
        merits = {member: (2 * score.x + score.drawn, score.x) for member, score in scores.items()}
        ranked = sorted(merits.values(), reverse=True)
        self.standings = {
            member: Placing(ranked.index(merit) + 1, merit[0], scores[member])
            for member, merit in sorted(merits.items(), key=lambda item: item[1], reverse=True)
        }

    def next_games(self, available: Collection[str], now: float) -> list[Pair]:
        """Pair those entrants who are `available` and have had a moment to see their result."""
        under_way = [table.members for table in self._unfinished]
        playing = {member for members in under_way for member in members}
        wanted = [member for member in available if self.entrants.get(member)]
        free = [member for member in wanted if member not in playing]
        self._free_since = {member: self._free_since.get(member, now) for member in free}
        waiting = []
        for member, since in self._free_since.items():
            placing = self.standings[member]
            waited = now - since - limits.ARENA_PAUSE_SECONDS * any(placing.score)
            if waited >= 0 and len(free) > 1 and self._results.may_play_today(member):
                waiting.append(Waiting(member, placing.points, waited))
        busy = {*wanted} - {player.member for player in waiting}
        return pair_up(waiting, busy, [*((game.x, game.o) for game in self._games), *under_way])

    async def end_stalled_games(self, now: float) -> list[str]:
        """Return the players who kept a game from starting, and who are now on a break.

        A clock starts only with both at the table and a move made, so no flag ends such a game.
        """
        absent = []
        stalled = [t for t in self._unfinished if t.match.clock and not t.match.clock.running]
        later = now + limits.ARENA_NO_SHOW_SECONDS
        self._deadlines = {table.id: self._deadlines.get(table.id, later) for table in stalled}
        for table in (table for table in stalled if now >= self._deadlines[table.id]):
            with suppress(Refused):
                if len(at_fault := await table.forfeit_if_stalled()) == 2:
                    await self._tables.close(table, "neither player came")
                for side in at_fault:
                    absent.append(table.members[side is Player.O])
                    self.enter(absent[-1], False)
        return absent
