"""An arena: a tournament of so many minutes, whose players are paired again as they finish."""

from __future__ import annotations

import json
import time
from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from itertools import combinations
from typing import NamedTuple

from tictactoe_tui.games import Player
from tictactoe_tui.match import Refused, Score, Terms
from tictactoe_tui.records.tags import winner_in
from tictactoe_tui.text import counted, listed

from .. import limits
from .database import Database
from .members import Members
from .results import Played, Results
from .tables import ClubTable, Tables

#: X's member, and O's.
Pair = tuple[str, str]

#: How long a player waits for an opponent whom they have met less, and for any but their last.
PATIENCE_SECONDS, PATIENCE_AFTER_A_GAME = 20, 60
#: What a pair costs, where a point of difference in the standings costs 1.
_BARRED, _JUST_MET, _EACH_MEETING, _SAME_SIDE_DUE = 10**6, 1000, 100, 30


class Waiting(NamedTuple):
    member: str
    points: int
    seconds: float


class _History:
    def __init__(self, games: Sequence[Pair], barred: Collection[frozenset[str]]) -> None:
        self.barred = barred
        self.meetings = Counter(frozenset(game) for game in games)
        #: How many more games each has had as X than as O.
        self.lead: Counter[str] = Counter()
        self.last: dict[str, Pair] = {}
        for game in games:
            self.lead[game[0]] += 1
            self.lead[game[1]] -= 1
            self.last |= dict.fromkeys(game, game)

    def repetition(self, one: str, other: str) -> int:
        has_just_met = other in self.last.get(one, ()) or one in self.last.get(other, ())
        if (pair := frozenset((one, other))) in self.barred:
            return _BARRED
        return _JUST_MET * has_just_met + _EACH_MEETING * self.meetings[pair]

    def cost(self, one: Waiting, other: Waiting) -> float:
        clash = max(self.lead[one.member] * self.lead[other.member], 0)
        closeness = abs(one.points - other.points)
        return self.repetition(one.member, other.member) + _SAME_SIDE_DUE * clash + closeness

    def with_sides(self, one: str, other: str) -> Pair:
        """X goes to whoever has had it less, or else to whoever has just had O."""
        x, o = sorted((one, other), key=lambda m: (self.lead[m], self.last.get(m, "-")[0] == m))
        return x, o


def pair_up(
    waiting: Sequence[Waiting],
    busy: Collection[str],
    games: Sequence[Pair],
    barred: Collection[frozenset[str]] = (),
) -> list[Pair]:
    """Returns the games to start. `busy` will be free later, and `games` are all so far, in order.

    Whoever has waited longest gets their best opponent first. Two who have met wait a little, if
    one of them has met a busy player less. Two who are `barred` never meet.
    """
    history = _History(games, barred)
    left, pairs = sorted(waiting, key=lambda player: -player.seconds), []
    while len(left) > 1:
        first = left.pop(0)
        second = min(left, key=lambda other: history.cost(first, other))
        if history.cost(first, second) < _BARRED:
            left.remove(second)
            pairs.append((first, second))
    _swap_partners(pairs, history)
    return [
        history.with_sides(one.member, other.member)
        for one, other in pairs
        if not _had_better_wait(one, other, busy, history)
    ]


def _swap_partners(pairs: list[tuple[Waiting, Waiting]], history: _History) -> None:
    """The last to choose get what is left, so two pairs swap partners wherever that costs less."""

    def cost(two: tuple[tuple[Waiting, Waiting], ...]) -> float:
        return sum(history.cost(*pair) for pair in two)

    for _ in range(2):
        for m, n in combinations(range(len(pairs)), 2):
            (a, b), (c, d) = pairs[m], pairs[n]
            pairs[m], pairs[n] = min(((a, b), (c, d)), ((a, c), (b, d)), ((a, d), (b, c)), key=cost)


def _had_better_wait(
    one: Waiting, other: Waiting, busy: Collection[str], history: _History
) -> bool:
    repetition = history.repetition(one.member, other.member)
    patience = PATIENCE_AFTER_A_GAME if repetition >= _JUST_MET else PATIENCE_SECONDS
    if max(one.seconds, other.seconds) >= patience:
        return False
    later = (history.repetition(player.member, rival) for player in (one, other) for rival in busy)
    return any(each < repetition for each in later)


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
