"""What there is to do in a club's lobby."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from functools import partial

from tictactoe_tui.remote import protocol
from tictactoe_tui.remote.link import Link
from tictactoe_tui.remote.protocol import ArenaRow, Challenge, ListedGame, Way
from tictactoe_tui.text import counted, duration
from tictactoe_tui.words.terms import describe

from .. import navigation as go
from ..terminal.glyphs import told_apart
from ..widgets.pick_list import Entry

POST = "post"
_NAME_WIDTH = 14
_GAP = Entry("", "")


def private_invite(challenge: Challenge) -> go.OpenPrivateInvite:
    about = (
        f"It brings whoever uses it first to a game of {describe(challenge.terms)} with you, and "
        "makes them a member. It works for a week, whether you are here or not."
    )
    return go.OpenPrivateInvite(challenge.invite, about)


class LobbyEntries:
    """Lists the lobby as `link` knows it. `open` shows a screen."""

    def __init__(self, link: Link, open: Callable[[go.Open], object]) -> None:
        self._link, self._lobby, self._open = link, link.lobby, open

    def __iter__(self) -> Iterator[Entry]:
        lobby = self._lobby
        if lobby.arena:
            yield from (*self._arena(lobby.arena), _GAP)
        if own := lobby.own_games:
            yield from (Entry("", "Your games", "accent"), *map(self._own_game, own), _GAP)
        yield Entry("", "Challenges", "accent")
        post = "To anyone here, to one member, or to a friend by a private invite."
        yield Entry(POST, "Post a challenge…", "text", lambda: self._open(go.OpenChallenge()), post)
        challenges = sorted(
            lobby.challenges.values(), key=lambda c: (not c.is_yours, not c.opponent)
        )
        yield from map(self._challenge, challenges)
        if others := [game for game in lobby.games.values() if not game.side]:
            yield from (_GAP, Entry("", "Games to watch", "accent"), *map(self._watched, others))
        yield from (_GAP, Entry("", "On your own", "accent"), *self._alone())

    def _short(self, name: str, width: int = _NAME_WIDTH) -> str:
        return told_apart(name, (player.name for player in self._lobby.players.values()), width)

    def _arena(self, arena: ArenaRow) -> Iterator[Entry]:
        if arena.result:
            yield Entry("", f"Arena, over: {describe(arena.terms)}", "accent")
            yield Entry(arena.id, f"★ {arena.result}", "strong", lambda: None, arena.result)
            return
        if arena.is_closed:
            yield Entry("", f"Arena, time is up: {describe(arena.terms)}", "accent")
            help = "The games under way still count."
            yield Entry(arena.id, "Its last games are ending", "text", lambda: None, help)
            return
        left = duration(max(arena.ends_at - time.time(), 0))
        yield Entry("", f"Arena, {left} left: {describe(arena.terms)}", "accent")
        enter = partial(self._link.send, protocol.EnterArena(not arena.is_in))
        if arena.is_in:
            text = f"You are in, with {counted(arena.points, 'point')}"
            help = "The arena finds your opponents. Enter takes a break."
            yield Entry(arena.id, text, "good", enter, help)
        else:
            help = "A win is 2 points, and a draw 1. Be ready: a game does not wait long."
            yield Entry(arena.id, "Join the arena", "strong", enter, help)

    def _own_game(self, game: ListedGame) -> Entry:
        is_due = game.mover == game.side
        turn = "Your turn" if is_due else "Their turn" if game.mover else "Finished"
        text = f"{turn} with {self._short(game.opponent)}: {describe(game.terms)}"
        sit = partial(self._link.sit, game.id)
        return Entry(game.id, text, "strong" if is_due else "text", sit, "Enter goes to the table.")

    def _watched(self, game: ListedGame) -> Entry:
        text = f"{self._short(game.x, 12)} – {self._short(game.o, 12)}: {describe(game.terms)}"
        return Entry(game.id, text, "text", partial(self._link.sit, game.id), "Enter watches it.")

    def _challenge(self, challenge: Challenge) -> Entry:
        id, name, terms, is_yours, opponent, invite = challenge
        withdraw = partial(self._link.send, protocol.Withdraw(id))
        if invite:
            text, help = (
                f"Private: {describe(terms)}",
                "Enter shows its invite, and d withdraws it.",
            )
            return Entry(
                id, text, "text", lambda: self._open(private_invite(challenge)), help, withdraw
            )
        if is_yours:
            text = f"Yours{opponent and f', to {self._short(opponent)}'}: {describe(terms)}"
            help = "It waits, also while you play alone. Enter withdraws it."
            return Entry(id, text, "text", withdraw, help, withdraw)
        take = partial(self._link.send, protocol.TakeUp(id))
        side = f" You would be {terms.side.opponent}." if terms.side else ""
        help = f"Enter starts this game against {name}.{side}"
        if opponent:
            text = f"{self._short(name)}, to you: {describe(terms)}"
            return Entry(id, text, "strong", take, f"{help} d declines.", withdraw)
        return Entry(id, f"{self._short(name)}: {describe(terms)}", "text", take, help)

    def _alone(self) -> Iterator[Entry]:
        welcome, send = self._link.welcome, self._link.send
        if welcome.way is Way.KEY:
            help = f"This computer's SSH key is {welcome.name}'s. Come in by a name and a password."
            text = f"I am not {welcome.name}"
            yield Entry("not me", text, "text", partial(send, protocol.NotMe()), help)
        if welcome.way is not Way.PASSWORD:
            help = "With one, you can come from any machine, by your name and the club's invite."
            request = partial(send, protocol.SetPassword())
            yield Entry("password", "Set a password…", "text", request, help)
        alone = "The computer, lessons, puzzles, and your saved games."
        yield Entry("alone", "While you wait…", "text", lambda: self._open(go.OpenMenu()), alone)
        rename = "Change what the others call you, and the name that goes with your password."
        yield Entry(
            "rename", "Rename yourself…", "text", lambda: self._open(go.OpenNaming()), rename
        )
