"""Tells a club's member what concerns them, wherever they are in the app."""

from __future__ import annotations

from collections.abc import Callable
from textwrap import wrap
from typing import Any

from textual.app import App

from tictactoe_tui.remote import protocol
from tictactoe_tui.remote.link import LinkError
from tictactoe_tui.remote.table import RemoteTable
from tictactoe_tui.text import sentence
from tictactoe_tui.words.terms import describe

from ..context import Context
from ..navigation import OpenTable
from ..screen import uppermost
from ..widgets.status_line import SECONDS_TO_READ
from .line import LineScreen
from .lobby import LobbyScreen


class ClubNews:
    def __init__(self, app: App[Any], context: Context, alert: Callable[[str], None]) -> None:
        """`alert` is given the words for every title bar to show."""
        assert context.link is not None
        self._app, self._context, self._link, self._alert = app, context, context.link, alert
        #: The ids of the games and the challenges that are known to wait for this member.
        self._waiting: set[str] = set()
        #: What has been said and not yet read. The first is on show.
        self._unread: list[str] = []

    def hear(self, message: protocol.FromServer) -> None:
        link = self._link
        match message:
            case protocol.LobbyNews() if message.games or message.challenges or message.gone:
                self.show_what_waits()
            case protocol.Said(text):
                # The status of a phone has two short rows, so a long text is shown in parts.
                rows = wrap(text, max(self._app.size.width - 4, 20))
                parts = [" ".join(rows[n : n + 2]) for n in range(0, len(rows), 2)]
                self._ring()
                self._show_in_turn(*(f"{part}…" for part in parts[:-1]), *parts[-1:])
            case protocol.Paired(table, opponent, is_in_the_arena):
                self._ring()
                if is_in_the_arena or isinstance(self._app.screen, (LobbyScreen, LineScreen)):
                    link.sit(table)
                else:
                    self._tell(f"Your game with {opponent} is ready, in the lobby.")
            case protocol.TableView() if message.table == link.wanted_table:
                link.wanted_table = ""
                self._open(message)

    def _open(self, view: protocol.TableView) -> None:
        try:
            table = RemoteTable(self._link, view)
        except LinkError as error:
            uppermost(self._app).warn(sentence(str(error)))
        else:
            is_in_the_lobby = isinstance(self._app.screen, LobbyScreen)
            self._app.post_message(OpenTable(table, alone=not is_in_the_lobby))

    def show_what_waits(self) -> None:
        """A notice says what is new, and the title bar goes on saying that something waits."""
        lobby, screen = self._link.lobby, uppermost(self._app)
        in_sight = screen.table.id if isinstance(screen.table, RemoteTable) else ""
        turns = [game for game in lobby.own_games if game.mover == game.side]
        challenges = [c for c in lobby.challenges.values() if c.opponent and not c.is_yours]
        news = {c.id: f"{c.name} challenges you: {describe(c.terms.parse())}." for c in challenges}
        news |= {game.id: f"It is your turn against {game.opponent}." for game in turns}
        for id in news.keys() - self._waiting - {in_sight, self._link.wanted_table}:
            self._tell(news[id])
        self._waiting = {*news}
        is_due = any(game.id != in_sight for game in turns)
        self._alert("Your turn" if is_due else "Challenge" if challenges else "")

    def _tell(self, text: str) -> None:
        self._ring()
        # It would be stale by the end of the queue, and the title bar says it too.
        if not self._unread:
            uppermost(self._app).status.announce_for_a_while(text)

    def _show_in_turn(self, *texts: str) -> None:
        was_idle = not self._unread
        self._unread += texts
        if was_idle and self._unread and self._app.is_running:
            uppermost(self._app).status.announce_for_a_while(self._unread[0])
            self._app.set_timer(SECONDS_TO_READ, self._show_the_next)

    def _show_the_next(self) -> None:
        rest, self._unread = self._unread[1:], []
        self._show_in_turn(*rest)

    def _ring(self) -> None:
        if self._context.settings.bell == "on":
            self._app.bell()
