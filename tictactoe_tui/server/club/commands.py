"""What the operator's commands do. Each returns a value for JSON, or raises `Refused`."""

from __future__ import annotations

from contextlib import suppress
from datetime import datetime
from typing import Any

from tictactoe_tui.games import Player
from tictactoe_tui.games.variants import VARIANTS
from tictactoe_tui.match import Refused, Terms
from tictactoe_tui.remote.protocol import LONGEST_SAYING, Said, TermsText
from tictactoe_tui.text import printable, quoted
from tictactoe_tui.words.terms import describe

from .. import codes
from ..game_server import clean_name
from ..log import log
from .admission import BANNED
from .club import Club
from .results import FIRST_RATING
from .tables import ClubTable

NAMES = ("status", "members", "games", "rename", "ban", "unban", "recover", "close", "new_code")
NAMES_WHILE_RUNNING = ("say", "arena")


class Commands:
    def __init__(self, club: Club, is_running: bool) -> None:
        self._club, self._state, self._is_running = club, club.state, is_running

    async def run(self, name: str, arguments: list[Any]) -> Any:
        if name not in NAMES + NAMES_WHILE_RUNNING:
            raise Refused("the club runs another version of tictactoe-tui: restart it")
        if name in NAMES_WHILE_RUNNING and not self._is_running:
            raise Refused(f"club {name} needs the club to be running: start it with serve")
        answer = await getattr(self, name)(*arguments)
        self._club.lobby_changed()
        return answer

    async def status(self) -> dict[str, Any]:
        club = self._club
        here = {client.visitor.member: client.visitor.address for client in club.clients}
        return {
            "running": self._is_running,
            "invite": club.invite,
            "here": [
                {"name": self._state.members[m].name, "address": at} for m, at in here.items()
            ],
            "tables": [_table(table) for table in self._state.tables if table.match.mover],
            "arena": self._arena(),
        }

    def _arena(self) -> dict[str, Any] | None:
        if not (arena := self._state.arena):
            return None
        return {
            "terms": describe(arena.terms.parse()),
            "ends": _time(arena.ends_at),
            "result": self._state.arena_result if arena.is_over else None,
            "standings": [
                {"rank": rank, "name": self._state.members[member].name, "points": points}
                for member, (rank, points, _) in arena.standings.items()
            ],
        }

    async def members(self) -> list[dict[str, Any]]:
        results, listed = self._state.results, []
        for member in sorted(self._state.members, key=lambda member: member.name.casefold()):
            (won, lost, drawn), ratings = results.score_of(member.id), results.ratings_of(member.id)
            if member.own_name is not None or won + lost + drawn:
                listed.append(
                    {
                        "name": member.name,
                        "ratings": {v: round(ratings.get(v, FIRST_RATING)) for v in VARIANTS},
                        "won": won,
                        "drawn": drawn,
                        "lost": lost,
                        "last_seen": _time(member.last_seen) if member.last_seen else None,
                        "banned": bool(member.is_banned),
                    }
                )
        return listed

    async def games(self) -> list[dict[str, Any]]:
        return [
            {
                "variant": game.variant,
                "players": {
                    "X": self._state.members[game.x].name,
                    "O": self._state.members[game.o].name,
                },
                "result": game.result,
                "ended": _time(game.ended_at),
                "rated": bool(game.is_rated),
                "arena": game.arena or None,
                "path": str((self._state.games.folder / game.file).absolute()),
            }
            for game in reversed(self._state.results.where())
        ]

    async def rename(self, name: str, new: str) -> str:
        member = self._state.members.called(name)
        if not clean_name(new):
            raise Refused("the new name is empty")
        old = member.name
        await self._club.rename(member, new)
        self._club.tell(member.id, Said(f"Whoever runs the club has renamed you {member.name}."))
        return f"{old} is now called {member.name}."

    async def ban(self, name: str) -> str:
        club = self._club
        self._state.members.set_ban(member := self._state.members.called(name), True)
        log.info("%s is banned", member.name)
        club.disconnect(member.id, BANNED)
        self._state.challenges.remove(
            lambda challenge: member.id in (challenge.poster, challenge.opponent)
        )
        with suppress(Refused):
            if self._state.arena:
                self._state.arena.enter(member.id, False)
        for table in self._state.tables.of(member.id):
            await self._close(table, f"{member.name} is banned")
        return f"{member.name} is banned. To keep them from joining anew, also run club new-code."

    async def unban(self, name: str) -> str:
        self._state.members.set_ban(member := self._state.members.called(name), False)
        log.info("%s is no longer banned", member.name)
        return f"{member.name} may come back."

    async def recover(self, name: str) -> str:
        club = self._club
        code = self._state.members.new_personal_code(member := self._state.members.called(name))
        log.info("%s has a new personal line", member.name)
        self._state.tables.forget_the_private_lines_of(member.id)
        club.disconnect(member.id, "You have a new personal line. Whoever runs the club has it.")
        return self._state.address.invite(code)

    async def close(self, id: str) -> str:
        if (id := id.strip().lower()) == "arena":
            if not (arena := self._state.arena) or arena.is_over:
                raise Refused("no arena is under way")
            arena.end_now()
            await self._club.run_the_arena()
            return f"The arena is over. {self._state.arena_result}"
        if not (table := self._state.tables.get(id)):
            raise Refused(f"there is no table {quoted(id)}: club status lists them")
        await self._close(table, "whoever runs the club has said so")
        return f"Table {table.id} is closed."

    async def _close(self, table: ClubTable, why: str) -> None:
        was_under_way = table.match.mover
        await self._state.tables.close(table, why)
        for member in table.members if was_under_way else ():
            self._club.tell(member, Said("Whoever runs the club has stopped a game of yours."))

    async def new_code(self) -> str:
        club = self._club
        if club.admission.is_open:
            raise Refused("an open club has no code: run serve without --open")
        club.admission.retire(self._state.code)
        self._state.database.set(code=codes.new_code())
        # A private line lets a stranger in as well as the invite does.
        self._state.challenges.remove(lambda challenge: bool(challenge.code))
        log.info("the invite has a new code")
        return club.invite

    async def say(self, text: str) -> str:
        if not 0 < len(text := " ".join(printable(text).split())) <= LONGEST_SAYING:
            raise Refused(f"say from 1 to {LONGEST_SAYING} characters")
        log.info("said to everyone: %s", text)
        self._club.tell_everyone(f"Club: {text}")
        return f"Said to {len(self._club.clients)} here."

    async def arena(self, terms: list[Any], minutes: float) -> str:
        self._club.start_an_arena(TermsText(*terms), minutes)
        return f"An arena of {describe(TermsText(*terms).parse())} has begun, in the lobby."


def _table(table: ClubTable) -> dict[str, Any]:
    match = table.match
    return {
        "table": table.id,
        "variant": match.game.state.variant,
        "terms": describe(Terms.of(match)),
        "players": {str(player): match.seat(player).name for player in Player},
        "moves": [*map(str, match.game.moves)],
        "turn": str(match.game.state.turn),
    }


def _time(seconds: float) -> str:
    return datetime.fromtimestamp(seconds).astimezone().isoformat(timespec="seconds")
