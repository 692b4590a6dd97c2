"""Plain play for an SSH visitor who has no terminal: a hosted game, or a club's lobby."""

from __future__ import annotations

import asyncio
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from tictactoe_tui.engines.process import EngineProcess
from tictactoe_tui.games.variants import VARIANTS
from tictactoe_tui.match import Controls, Terms
from tictactoe_tui.remote import protocol
from tictactoe_tui.remote.link import Link
from tictactoe_tui.remote.protocol import Challenge, FromServer, ListedGame, Rename, TableView, Way
from tictactoe_tui.remote.table import RemoteTable
from tictactoe_tui.storage.profile import Profile
from tictactoe_tui.text import listed, quoted, sentence
from tictactoe_tui.words.status import describe

from .console import Console
from .remote import RemoteSession

_HELP = (
    "list: your games, and the challenges, each with a number.",
    "A number: goes to that game, or accepts that challenge.",
    "decline and a number: declines a challenge to you, or withdraws your own.",
    "challenge super 3+2 Ann: posts a challenge. The clock and the name may be left out.",
    "players: who is here.",
    "arena: joins the arena, or takes a break from it.",
    "lobby: comes back here from a game.",
    "quit: leaves. Your games are saved.",
)
_CHALLENGE = re.compile(r"challenge +(\w+)(?: +([0-9.]+\+[0-9.]+))?(?: +(.+))?")
_SECONDS_FOR_AN_ANSWER = 5
_IN_THE_ARENA = "You are in the arena. As X, make your first move within 30 seconds, or you lose."


class ClubSession:
    def __init__(
        self, console: Console, link: Link, session_for: Callable[[RemoteTable], RemoteSession]
    ) -> None:
        self._console, self.say, self._session_for = console, console.say, session_for
        self._link, self._lobby = link, link.lobby
        self._game: RemoteSession | None = None
        #: Every game and challenge that has been told of. A number never changes its meaning.
        self._numbers: dict[str, int] = {}
        self._told: set[str] = set()
        self._is_answered = asyncio.Event()

    async def run(self) -> None:
        link, welcome = self._link, self._link.welcome
        self.say(f"Welcome to the club, {welcome.name}. Type help for the commands.")
        if welcome.way is Way.KEY:
            self.say("If that is not you, add -o PubkeyAuthentication=no to the ssh command.")
        self._list()
        link.subscribe(self._hear)
        link.listen()
        if welcome.challenge or welcome.table:
            await self._go_to(welcome.challenge or welcome.table, is_a_game=not welcome.challenge)
        while (line := await self._console.read()) not in (None, "quit", "q", "exit"):
            if self._game and line != "lobby":
                await self._game.run_line(str(line))
                await link.answered()
                if self._game:
                    self._game.say_status()
            else:
                await self._run_line(str(line))
        self._leave_the_table()

    async def _run_line(self, line: str) -> None:
        lobby, by_number = self._lobby, {str(n): id for id, n in self._numbers.items()}
        if line in ("", "list", "lobby"):
            self._leave_the_table()
            self._list()
        elif id := by_number.get(line):
            await self._go_to(id, is_a_game=id in lobby.games)
        elif line.startswith("decline") and (id := by_number.get(line[7:].strip())):
            self._link.send(protocol.Withdraw(id))
            is_theirs = (found := lobby.challenges.get(id)) and (found.is_yours or found.opponent)
            self.say("That challenge is gone." if is_theirs else "That is not yours to decline.")
        elif line.startswith("challenge"):
            await self._challenge(line)
        elif line == "players":
            self.say(f"Here: {listed([p.name for p in lobby.players.values() if p.is_here])}.")
        elif line == "arena" and lobby.arena and not lobby.arena.is_closed:
            self._link.send(protocol.EnterArena(not lobby.arena.is_in))
            self.say("You are on a break." if lobby.arena.is_in else _IN_THE_ARENA)
        elif line == "arena":
            self.say("No arena is under way.")
        elif line in ("help", "?"):
            self.say(*_HELP)
        else:
            self.say(f"{quoted(line)} is not a number of the list, or a command. Type help.")

    async def _challenge(self, line: str) -> None:
        if not (found := _CHALLENGE.fullmatch(line)) or found[1] not in VARIANTS:
            self.say(f"Type challenge and {listed([*VARIANTS], 'or')}, then any clock and name.")
            return
        try:
            terms = Terms(found[1], clock=Controls.parse(found[2]) if found[2] else None)
        except ValueError as error:
            self.say(sentence(str(error)))
            return
        self._link.ask(protocol.Propose(terms, found[3] or ""))
        await self._link.answered()

    async def _go_to(self, id: str, is_a_game: bool) -> None:
        """Wait for the table or a refusal, so that the next line meets it."""
        self._is_answered.clear()
        self._link.sit(id) if is_a_game else self._link.send(protocol.TakeUp(id))
        with suppress(asyncio.TimeoutError):
            await asyncio.wait_for(self._is_answered.wait(), _SECONDS_FOR_AN_ANSWER)

    def _leave_the_table(self) -> None:
        if game := self._game:
            self._game = None
            game.leave()

    def _hear(self, message: FromServer | None) -> None:
        match message:
            case None:
                self._leave_the_table()  # Whoever started this session says why it has ended.
            case protocol.Said(text):
                self.say(text)
            case protocol.Paired(table, _, is_in_the_arena) if is_in_the_arena or not self._game:
                self._link.sit(table)
            case protocol.TableView() if message.table == self._link.wanted_table:
                self._link.wanted_table = ""
                self._leave_the_table()
                self._game = self._session_for(RemoteTable(self._link, message))
                self._game.begin()
                self._game.say_status()
                self._told = {*self._lines()}
                self._is_answered.set()
            case protocol.Answer(refusal) if refusal and not self._game:
                self.say(sentence(refusal))
                self._is_answered.set()
            case protocol.LobbyNews():
                lines = self._lines()
                self.say(*(line for line in lines if line not in self._told))
                self._told = {*lines}

    def _list(self) -> None:
        if not any(game.mover == game.side for game in self._lobby.own_games):
            self.say("It is not your turn in any game.")
        self.say(*(lines := self._lines()))
        if not self._lobby.challenges:
            self.say("There are no challenges. To post one, type challenge and a variant.")
        self._told = {*lines}

    def _lines(self) -> list[str]:
        """At a table, only what waits for the member elsewhere is worth a line."""
        lobby, at = self._lobby, self._game.table.id if self._game else self._link.wanted_table
        games = [g for g in lobby.own_games if g.id != at and (g.mover == g.side or not at)]
        lines = [*map(self._about_a_game, games), *map(self._about, lobby.challenges.values())]
        if (arena := lobby.arena) and not (at or arena.is_closed or arena.is_in):
            lines.append(f"Type arena to join the arena: {describe(arena.terms)}.")
        return lines

    def _numbered(self, row: ListedGame | Challenge, words: str) -> str:
        if self._game:  # There a number is a move.
            return f"{words}: {describe(row.terms)}. Type lobby to go there."
        number = self._numbers.setdefault(row.id, len(self._numbers) + 1)
        return f"{number}. {words}: {describe(row.terms)}."

    def _about_a_game(self, game: ListedGame) -> str:
        turn = "your" if game.mover == game.side else "their"
        stands = f"It is {turn} turn" if game.mover else "Finished"
        return self._numbered(game, f"{stands} against {game.opponent}")

    def _about(self, challenge: Challenge) -> str:
        if challenge.is_yours:
            whom = "a friend" if challenge.invite else challenge.opponent or "anyone"
            return self._numbered(challenge, f"Your challenge to {whom}")
        whom = "you" if challenge.opponent else "anyone"
        return self._numbered(challenge, f"{challenge.name} challenges {whom}")


def play_plainly(link: Link, profile: Profile, ascii_only: bool) -> None:
    """Run the visitor's session, until their input or the link ends."""
    console = Console(ascii_only)
    console.is_scripted = False
    # No hint is given against a remote opponent, so this engine never starts.
    session_for = partial(RemoteSession, console, engine=EngineProcess(), profile=profile)

    def stop_with_the_link(message: FromServer | None) -> None:
        if message is None:
            console.stop(1)

    async def play() -> None:
        link.subscribe(stop_with_the_link)
        link.listen()
        try:
            await sessions()
        finally:
            if not link.trouble:
                link.close()

    async def sessions() -> None:
        if link.welcome.is_club:
            await ClubSession(console, link, session_for).run()
            return
        if link.welcome.needs_name:
            console.say("Your seat is ready. Your name:")
            if (name := await console.read_as_typed()) is None:
                return
            link.ask(Rename(name))
            await link.answered()
        if view := link.latest(TableView):
            await session_for(RemoteTable(link, view, profile.games)).run()

    console.run(play)
