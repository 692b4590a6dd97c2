"""A club's lobby: what there is to do, and the players."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.timer import Timer

from tictactoe_tui.remote import protocol
from tictactoe_tui.remote.link import Link
from tictactoe_tui.remote.protocol import ArenaRow, Challenge, FromServer, ListedGame, Standing, Way
from tictactoe_tui.text import counted, duration, sentence
from tictactoe_tui.words.registry import WORDINGS
from tictactoe_tui.words.status import describe

from .. import navigation as go
from ..context import Context
from ..home.chooser import Logo
from ..prose import inked, key_hint
from ..screen import BaseScreen
from ..terminal.glyphs import padded, told_apart
from ..widgets.bars import KeyBar, TitleBar
from ..widgets.entry_list import Entry, EntryList

# What there is to do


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


# The players, by their points in the arena or their rating in a variant


ARENA = "arena"


class Standings(EntryList):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,space", "select", "Challenge", key_display="enter")
    ]

    def __init__(self, link: Link, challenge: Callable[[str], object]) -> None:
        super().__init__("players")
        self._link, self._challenge = link, challenge
        has_entered = link.lobby.arena and link.lobby.arena.rank
        #: The arena, or a variant.
        self.ranking = ARENA if has_entered else next(iter(WORDINGS))

    def turn(self, step: int) -> None:
        rankings = [*[ARENA] * bool(self._link.lobby.arena), *WORDINGS]
        self.ranking = rankings[(rankings.index(self.ranking) + step) % len(rankings)]
        self.update()

    def update(self) -> None:
        lobby = self._link.lobby
        if self.ranking == ARENA and not lobby.arena:
            self.ranking = next(iter(WORDINGS))
        players = [*lobby.players.values()]
        if self.ranking == ARENA:
            title, figure = "Arena", "points"
            rows = [(player, player.arena) for player in players if player.arena]
            rows.sort(key=lambda row: row[1][:2], reverse=True)
        else:
            title, figure = f"{WORDINGS[self.ranking].name} ratings", "rating"
            place = [*WORDINGS].index(self.ranking)
            rows = [
                (player, [player.ratings[place] or 0, *player.results[place]]) for player in players
            ]
            rows.sort(key=lambda row: (row[1][0], row[0].is_here), reverse=True)
        self.retitle(title, key_hint("←→", "More"))
        heading = Entry("", f"{figure:>{_NAME_WIDTH + 8}}  W  D  L", "muted")
        self.show([heading, *(self._entry(*row) for row in rows)])

    def _entry(self, player: Standing, figures: list[int]) -> Entry:
        names = (other.name for other in self._link.lobby.players.values())
        name = told_apart(player.name, names, _NAME_WIDTH)
        first = figures[0] if figures[0] or self.ranking == ARENA else "–"
        results = "".join(f" {count:>2}" for count in figures[1:])
        text = f"{'●' if player.is_here else ' '} {padded(name, _NAME_WIDTH)}{first:>4}{results}"
        is_you = player.id == self._link.welcome.id
        ink = "accent" if is_you else "text" if player.is_here else "muted"
        help = f"{player.name} is {'here' if player.is_here else 'away'}. Enter challenges them."
        choose = (lambda: None) if is_you else partial(self._challenge, player.name)
        return Entry(player.id, text, ink, choose, "This is you." if is_you else help)


# The screen


_ROWS_UNDER_THE_LOGO = 12
#: The club's changes are gathered for this long, and an arena's time left is shown this often.
_SECONDS_TO_GATHER, _TICK_SECONDS = 1, 5


class LobbyScreen(BaseScreen):
    CSS_PATH = "online.tcss"
    AUTO_FOCUS = "#entries"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n", "new", "New challenge"),
        Binding("d,delete", "withdraw", "Remove"),
        Binding("tab,shift+tab", "other_list", "Players", key_display="tab"),
        Binding("right,l", "turn(1)", show=False),
        Binding("left,h", "turn(-1)", show=False),
    ]

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        assert context.link is not None
        self._link, self._title = context.link, TitleBar("The club")
        self._entries = LobbyEntries(self._link, self.post_message)
        self._list = EntryList("entries")
        self._players = Standings(
            self._link, lambda name: self.post_message(go.OpenChallenge(name))
        )
        #: The ids of the arena and of the member's own games and challenges, as last shown.
        self._seen = {id for id, c in self._link.lobby.challenges.items() if c.invite}
        self._awaits_a_private_invite = False
        self._row_count = 0
        self._gathering: Timer | None = None
        self._has_news = False
        #: Whether a key may have asked for the next news, which is then shown at once.
        self._is_news_awaited = False

    def compose(self) -> ComposeResult:
        self._list.retitle("Lobby")
        yield self._title
        yield Vertical(Logo(), Horizontal(self._list, self._players, id="halves"), id="lobby")
        yield self.status
        yield KeyBar()

    def on_mount(self) -> None:
        link, welcome = self._link, self._link.welcome
        link.subscribe(self._hear)
        self.set_interval(_TICK_SECONDS, self._tick)
        if not self.context.has_seen_the_lobby:
            self.context.has_seen_the_lobby = True
            if welcome.challenge:
                link.send(protocol.TakeUp(welcome.challenge))
            elif welcome.table:
                link.sit(welcome.table)

    def on_unmount(self) -> None:
        self._link.unsubscribe(self._hear)

    def on_screen_resume(self) -> None:
        self.status.announce(None)
        self._show_the_lobby()

    def _tick(self) -> None:
        if self.is_active and self._link.lobby.arena:
            self._show_entries()

    def _hear(self, message: FromServer | None) -> None:
        if not self.is_active:
            return
        match message:
            case protocol.LobbyNews() | protocol.Welcome():
                self._has_news = True
                if self._is_news_awaited or not self._gathering:
                    self._show_what_is_gathered()
            case protocol.Answer(refusal) if refusal:
                self.warn(sentence(refusal))

    def _show_what_is_gathered(self) -> None:
        if self._gathering:
            self._gathering.stop()
        self._gathering, self._is_news_awaited = None, False
        if self._has_news and self.is_active:
            self._show_the_lobby()
            self._gathering = self.set_timer(_SECONDS_TO_GATHER, self._show_what_is_gathered)

    def on_key(self) -> None:
        self._is_news_awaited = True

    def _show_the_lobby(self) -> None:
        self._has_news = False
        self._show_entries()
        here = sum(player.is_here for player in self._link.lobby.players.values())
        self._title.show(inked(f"{self._link.welcome.name} · {here} here", "muted"))
        self._players.update()
        self._fit_the_logo()

    def _show_entries(self) -> None:
        lobby, entries = self._link.lobby, [*self._entries]
        private = {id: c for id, c in lobby.challenges.items() if c.invite}
        arena = [lobby.arena.id] if lobby.arena and not lobby.arena.result else []
        present = [*(game.id for game in lobby.own_games), *arena, *private]
        new, self._seen = [id for id in present if id not in self._seen], {*present}
        if arena and arena[0] in new:
            self._players.ranking = ARENA
        # If the chosen row has gone, Enter must not fall on a stranger's challenge.
        self._list.show(entries, point_at=next(iter(new), ""), otherwise=POST)
        self._row_count = len(entries)
        self._fit_the_logo()
        if self._awaits_a_private_invite and (posted := private.keys() & new):
            self._awaits_a_private_invite = False
            self.post_message(private_invite(private[posted.pop()]))

    def on_open_challenge(self) -> None:
        self._awaits_a_private_invite = True

    def _fit_the_logo(self) -> None:
        rows = max(self._row_count, len(self._link.lobby.players) + 1)
        self.set_class(rows <= _ROWS_UNDER_THE_LOGO, "-quiet")

    @property
    def _focused_list(self) -> EntryList:
        return self._players if self.focused is self._players else self._list

    def on_option_list_option_highlighted(self) -> None:
        entry = self._focused_list.chosen
        self.status.show(None, inked(entry.help if entry else ""))
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "withdraw":
            return bool((entry := self._focused_list.chosen) and entry.withdraw)
        return action != "back"

    @property
    def key_labels(self) -> dict[str, str]:
        return {"other_list": "Lobby"} if self.focused is self._players else {}

    def action_new(self) -> None:
        self.post_message(go.OpenChallenge())

    def action_withdraw(self) -> None:
        if (entry := self._focused_list.chosen) and entry.withdraw:
            entry.withdraw()

    def action_other_list(self) -> None:
        wanted = self._list if self.focused is self._players else self._players
        self.set_class(wanted is self._players, "-players")
        self.set_focus(wanted)

    def action_turn(self, step: int) -> None:
        self._players.turn(step)
