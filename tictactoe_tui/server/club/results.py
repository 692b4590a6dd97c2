"""A club's results, the ratings that come of them, and each member's copies of their games."""

from __future__ import annotations

import asyncio
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from tictactoe_tui.coach.ratings import rating_change
from tictactoe_tui.games import Player
from tictactoe_tui.match import Match, Refused, Score, Termination
from tictactoe_tui.records.reader import read_record
from tictactoe_tui.records.record import Record
from tictactoe_tui.records.source import Unreadable
from tictactoe_tui.records.tags import OWN_SEAT, result_tag, winner_in
from tictactoe_tui.storage.saved_games import SavedGames

from .. import limits
from .database import Database
from .members import Member, Members

FIRST_RATING = 1500
_STAKE = 32
_NO_GAMES = Score()


class Played(NamedTuple):
    """A row of the `results` table."""

    number: int
    file: str
    variant: str
    x: str
    o: str
    #: This is spelt as in the Result tag.
    result: str
    ended_at: float
    is_rated: bool
    #: The arena that it counts in, or 0.
    arena: int
    #: What it gave each of them there.
    x_points: int
    o_points: int


def _is_long_enough(match: Match) -> bool:
    return match.game.ply - len(match.opening) >= limits.RATED_PLIES


def _points_for(match: Match) -> tuple[int, int]:
    """A short game gives none, unless it was played out or its loser never came to move."""
    assert match.result is not None
    winner, how = match.result.winner, match.result.termination
    never_came = winner and how is Termination.TIME and not match.has_moved(winner.opponent)
    if not (_is_long_enough(match) or never_came or how is Termination.BOARD):
        return 0, 0
    return {Player.X: (2, 0), Player.O: (0, 2), None: (1, 1)}[winner]


class Results:
    def __init__(self, database: Database, members: Members, folder: Path) -> None:
        self._database, self._members, self._folder = database, members, folder
        #: In a member's score, `x` counts their wins and `o` their losses.
        self._scores: dict[tuple[str, str | None], Score] = {}
        self._ratings: dict[str, dict[str, float]] = defaultdict(dict)
        self._copying = asyncio.Lock()
        for game in database.rows("SELECT variant, x, o, result FROM results"):
            self._score(*game)
        for member, variant, rating in database.rows("SELECT * FROM ratings"):
            self._ratings[member][variant] = rating

    def _score(self, variant: str, x: str, o: str, result: str) -> None:
        winner = winner_in(result)
        for scope in (variant, None):
            self._scores[x, scope] = self.score_of(x, scope).plus(winner)
            self._scores[o, scope] = self.score_of(o, scope).plus(winner and winner.opponent)

    def score_of(self, member: str, variant: str | None = None) -> Score:
        """With no variant, it is their score in all."""
        return self._scores.get((member, variant), _NO_GAMES)

    def ratings_of(self, member: str) -> dict[str, float]:
        """A variant is left out until they have played a rated game of it."""
        return self._ratings.get(member, {})

    def where(self, condition: str = "1", *values: object) -> list[Played]:
        query = f"SELECT * FROM results WHERE {condition} ORDER BY number"
        return [Played(*row) for row in self._database.rows(query, *values)]

    def count(self, record: Record, file: str, ended_at: float, arena: int = 0) -> bool:
        """Count a finished game, unless it is counted already. Raises `Refused`."""
        if not (record.members and record.match.result) or self.where("file = ?", file):
            return False
        (x, o), variant = record.members, record.game.state.variant
        result = result_tag(record.match.result)
        earlier = sum(game.is_rated for game in self._in_the_last_day(x, o, ended_at))
        is_fair = _is_long_enough(record.match) and not record.match.opening
        is_rated = is_fair and earlier < limits.RATED_GAMES_A_PAIR
        points = _points_for(record.match) if arena else (0, 0)
        ratings = {}
        if is_rated:
            xs, os = (self.ratings_of(member).get(variant, FIRST_RATING) for member in (x, o))
            change = rating_change(xs, os, {"X": 1, "O": 0}.get(result, 0.5), _STAKE)
            ratings = {x: xs + change, o: os - change}
        with self._database.transaction() as connection:
            row = None, file, variant, x, o, result, ended_at, is_rated, arena, *points
            connection.execute("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row)
            for member, rating in ratings.items():
                connection.execute(
                    "REPLACE INTO ratings VALUES (?, ?, ?)", (member, variant, rating)
                )
        self._score(variant, x, o, result)
        for member, rating in ratings.items():
            self._ratings[member][variant] = rating
        return True

    def _in_the_last_day(self, one: str, other: str, now: float) -> list[Played]:
        condition = "ended_at > ? AND ? IN (x, o) AND ? IN (x, o)"
        return self.where(condition, now - limits.DAY, one, other)

    def require_room_for_a_game(self, one: str, other: str) -> None:
        """Raises `Refused` if the two have had their games for today."""
        now = time.time()
        if len(self._in_the_last_day(one, other, now)) >= limits.GAMES_A_PAIR:
            most = limits.GAMES_A_PAIR
            raise Refused(f"you two have played {most} games in a day: play someone else, or wait")
        for member in (one, other):
            if not self.may_play_today(member):
                name, most = self._members[member].name, limits.GAMES_A_MEMBER
                raise Refused(f"{name} has played {most} games in a day: try again tomorrow")

    def pairs_at_their_cap(self) -> set[frozenset[str]]:
        query = "SELECT x, o FROM results WHERE ended_at > ? GROUP BY min(x, o), max(x, o)"
        values = time.time() - limits.DAY, limits.GAMES_A_PAIR
        return {*map(frozenset, self._database.rows(f"{query} HAVING count(*) >= ?", *values))}

    def may_play_today(self, member: str) -> bool:
        query = "SELECT count(*) FROM results WHERE ended_at > ? AND ? IN (x, o)"
        ((played,),) = self._database.rows(query, time.time() - limits.DAY, member)
        return bool(played < limits.GAMES_A_MEMBER)

    async def copy_games_to(self, member: Member) -> None:
        """Copy to their saved games each of their finished games that they have not yet had."""
        async with self._copying:
            if games := self.where("number > ? AND ? IN (x, o)", member.last_copied, member.id):
                # On a full disk they get them later.
                with suppress(OSError, Refused):
                    await asyncio.to_thread(self._copy, games, member.id)
                    self._members.change(member, last_copied=games[-1].number)

    def _copy(self, games: list[Played], member: str) -> None:
        theirs = SavedGames(self._members.folder_of(member))
        for game in games:
            with suppress(Unreadable):
                record = read_record(self._folder / game.file)
                seats = (OWN_SEAT, "-") if game.x == member else ("-", OWN_SEAT)
                theirs.keep_copy(
                    Path(game.file).stem, replace(record, members=seats), game.ended_at
                )
