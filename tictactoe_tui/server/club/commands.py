"""The operator's commands, and how one reaches the running club or else runs on its files.

The socket is in the club's folder, which only its owner can enter. No visitor's link leads to it.
"""

from __future__ import annotations

import asyncio
import json
import os
import socket
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from tictactoe_tui.games import Player
from tictactoe_tui.games.variants import VARIANTS
from tictactoe_tui.match import Refused, Terms
from tictactoe_tui.remote.address import DEFAULT_PORT
from tictactoe_tui.remote.protocol import LONGEST_SAYING, Said
from tictactoe_tui.text import cause, counted, printable, quoted
from tictactoe_tui.words.status import describe

from .. import codes
from ..address import Address, CannotStart, own_address
from ..game_server import clean_name
from ..lifecycle import try_to_lock_folder
from ..log import log
from .arena import Arena
from .club import Club
from .door import BANNED
from .folder import back_up, has_a_club, restore
from .members import Member
from .results import FIRST_RATING
from .tables import ClubTable

_QUESTIONS = ("status", "members", "games", "standings")
NAMES = (*_QUESTIONS, "rename", "ban", "unban", "remove", "recover", "close", "new_code")
NAMES_WHILE_RUNNING = ("say", "arena")


class Commands:
    """Each command returns a value for JSON, or raises `Refused`."""

    def __init__(self, club: Club, is_running: bool) -> None:
        self._club, self._state, self._is_running = club, club.state, is_running

    async def run(self, name: str, arguments: list[Any]) -> Any:
        if name not in NAMES + NAMES_WHILE_RUNNING:
            raise Refused("the club runs another version of tictactoe-tui: restart it")
        if name in NAMES_WHILE_RUNNING and not self._is_running:
            raise Refused(f"club {name} needs the club to be running: start it with serve")
        answer = await getattr(self, name)(*arguments)
        if name not in _QUESTIONS:
            self._state.database.checkpoint()
            self._club.lobby_changed()
        return answer

    async def status(self) -> dict[str, Any]:
        club = self._club
        here = {client.visitor.member: client.visitor.login.address for client in club.clients}
        return {
            "running": self._is_running,
            "invite": club.invite,
            "here": [
                {"name": self._state.members[m].name, "address": at} for m, at in here.items()
            ],
            "tables": [_table(table) for table in self._state.tables if table.match.mover],
            "arena": self._described(self._state.arena) if self._state.arena else None,
        }

    async def standings(self, number: int | None) -> dict[str, Any]:
        if not (arena := self._state.arena_numbered(number)):
            latest = self._state.arena
            raise Refused(
                f"the arenas are 1 to {latest.id}" if latest else "there has been no arena"
            )
        return self._described(arena)

    def _described(self, arena: Arena) -> dict[str, Any]:
        return {
            "number": arena.id,
            "terms": describe(arena.terms),
            "ends": _time(arena.ends_at),
            "result": arena.result or None,
            "standings": [
                {"rank": rank, "name": self._state.members[member].name, "points": points}
                | {"won": won, "drawn": drawn, "lost": lost}
                for member, (rank, points, (won, lost, drawn)) in arena.standings.items()
            ],
        }

    async def members(self) -> list[dict[str, Any]]:
        results, listed = self._state.results, []
        for member in sorted(self._state.members, key=lambda member: member.name.casefold()):
            (won, lost, drawn), ratings = results.score_of(member.id), results.ratings_of(member.id)
            listed.append(
                {
                    "name": member.name,
                    "ratings": {v: round(ratings.get(v, FIRST_RATING)) for v in VARIANTS},
                    "won": won,
                    "drawn": drawn,
                    "lost": lost,
                    "last_seen": _time(member.last_seen) if member.last_seen else None,
                    "banned": bool(member.is_banned),
                    # The command reads their progress there, so that the club does not wait.
                    "folder": str(self._state.members.folder_of(member.id).absolute()),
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
                "points": {"X": game.x_points, "O": game.o_points} if game.arena else None,
                "path": str((self._state.games.folder / game.file).absolute()),
            }
            for game in reversed(self._state.results.where())
        ]

    async def rename(self, name: str, new: str) -> str:
        member = self._state.members.called(name)
        if not clean_name(new):
            raise Refused("the new name is empty")
        old = member.name
        await self._club.rename(member, new, is_by_the_operator=True)
        self._club.tell(member.id, Said(f"Whoever runs the club has renamed you {member.name}."))
        logs_in = " Tell them, since they log in by it." if member.password else ""
        return f"{old} is now called {member.name}, and cannot change it.{logs_in}"

    async def ban(self, name: str) -> str:
        member, is_open = self._state.members.called(name), self._club.door.is_open
        # Otherwise they would come straight back under another name.
        invite = "" if is_open else await self.new_code()
        self._state.members.change(member, is_banned=True)
        await self._send_away(member, BANNED, f"{member.name} is banned")
        if is_open:
            return (
                f"{member.name} is banned, but under --open nothing stops them from joining anew."
            )
        return (
            f"{member.name} is banned. So that they cannot join anew, the old invite now lets in "
            f"only members, and unused private invites are void. Newcomers need: {invite}"
        )

    async def unban(self, name: str) -> str:
        self._state.members.change(member := self._state.members.called(name), is_banned=False)
        log.info("%s is no longer banned", member.name)
        if self._state.arena:
            self._state.arena.recount()
        return f"{member.name} may come back."

    async def remove(self, name: str) -> str:
        self._state.members.forget(member := self._state.members.called(name))
        await self._send_away(
            member, "You are no longer a member of this club.", f"{member.name} is removed"
        )
        return (
            f"{member.name} is forgotten, with their own files. Their opponents keep their games "
            "and ratings. With the invite they can join anew."
        )

    async def _send_away(self, member: Member, farewell: str, why: str) -> None:
        log.info("%s", why)
        self._club.disconnect(member.id, farewell)
        self._state.challenges.remove(lambda c: member.id in (c.poster, c.opponent))
        if self._state.arena:
            self._state.arena.recount()
        for table in self._state.tables.of(member.id):
            await self._close(table, why)

    async def recover(self, name: str) -> str:
        member, code = self._state.members.called(name), codes.new_personal_code()
        self._state.members.change(
            member, credential="", password="", recovery=codes.hashed(code), is_stranded=False
        )
        log.info("%s has an invite to recover by", member.name)
        self._club.disconnect(
            member.id, "You have a new invite to come by. Whoever runs the club has it."
        )
        return self._state.address.invite(code)

    async def close(self, id: str) -> str:
        if (id := id.strip().lower()) == "arena":
            if not (arena := self._state.arena) or arena.is_over:
                raise Refused("no arena is under way")
            arena.end_now()
            await self._club.run_the_arena()
            if left := len(arena.unfinished):
                return f"No more games start. The arena ends with {counted(left, 'game')} more."
            return f"The arena is over. {arena.result}"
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
        if club.door.is_open:
            raise Refused("an open club has no code: run serve without --open")
        club.door.retire(self._state.code)
        self._state.database.set(code=codes.new_code())
        # A private invite lets a stranger in as well as the invite does.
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
        self._club.start_an_arena(chosen := Terms.from_stored(terms), minutes)
        return f"An arena has begun, in the lobby: {describe(chosen)}."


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


_SOCKET = "control"
_SECONDS_TO_ANSWER = 30


@contextmanager
def _inside(folder: Path) -> Iterator[None]:
    """A socket's path may have only some 100 bytes, so it is named from within its folder."""
    before = os.open(".", os.O_RDONLY) if os.access(".", os.R_OK) else os.open("/", os.O_RDONLY)
    try:
        os.chdir(folder)
        yield
    finally:
        os.fchdir(before)
        os.close(before)


async def listen_for_commands(club: Club) -> asyncio.AbstractServer:
    """The caller holds the folder's lock. Raises `CannotStart`."""

    async def answer(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer), suppress(OSError, ValueError):
            name, *arguments = json.loads(await reader.readline())
            try:
                reply = {"answer": await Commands(club, is_running=True).run(name, arguments)}
            except Refused as refusal:
                reply = {"refusal": str(refusal)}
            writer.write(json.dumps(reply).encode())
            await writer.drain()

    listener = socket.socket(socket.AF_UNIX)
    try:
        with _inside(club.folder):
            Path(_SOCKET).unlink(missing_ok=True)
            listener.bind(_SOCKET)
            os.chmod(_SOCKET, 0o600)
    except OSError as error:
        listener.close()
        raise CannotStart(f"cannot use {club.folder}: {cause(error)}") from error
    return await asyncio.start_unix_server(answer, sock=listener)


def run_command(folder: Path, name: str, *arguments: object) -> Any:
    """Raises `Refused` or `CannotStart`."""
    if name == "restore":
        if not try_to_lock_folder(folder):
            raise Refused("the club is running: stop it first")
        return restore(folder, Path(str(arguments[0])))
    if not has_a_club(folder):
        raise Refused(f"there is no club in {folder}: start one with serve")
    if name == "backup":
        return back_up(folder, Path(str(arguments[0])))
    deadline = time.monotonic() + _SECONDS_TO_ANSWER
    # A club that is starting or stopping has the lock and no socket, and so has another command.
    while time.monotonic() < deadline:
        if try_to_lock_folder(folder):
            return asyncio.run(_run_on_the_files(folder, name, [*arguments]))
        with socket.socket(socket.AF_UNIX) as connection:
            with _inside(folder):
                is_listening = connection.connect_ex(_SOCKET) == 0
            if is_listening:
                return _ask(connection, [name, *arguments])
        time.sleep(0.05)
    raise Refused("the club does not answer: look at its log")


def _ask(connection: socket.socket, request: list[object]) -> Any:
    try:
        connection.settimeout(_SECONDS_TO_ANSWER)
        connection.sendall(f"{json.dumps(request)}\n".encode())
        with connection.makefile("rb") as stream:
            reply = json.load(stream)
    except (OSError, ValueError) as error:
        raise Refused("the club did not answer: club status shows how things stand") from error
    if "refusal" in reply:
        raise Refused(reply["refusal"])
    return reply["answer"]


async def _run_on_the_files(folder: Path, name: str, arguments: list[Any]) -> Any:
    club = Club(folder, is_open=False)
    with closing(club.state.database) as database:
        club.door.is_open = bool(database.setting("is_open"))
        port = database.setting("invite_port") or database.setting("port") or DEFAULT_PORT
        await club.set_up(Address(database.setting("invite_host") or own_address(), port))
        return await Commands(club, is_running=False).run(name, arguments)
