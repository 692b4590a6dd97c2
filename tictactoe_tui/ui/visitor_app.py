"""An SSH visitor's app, which ends with its link, and tells a club's member what concerns them."""

from __future__ import annotations

from textwrap import wrap

from textual.reactive import var

from tictactoe_tui.remote import protocol
from tictactoe_tui.remote.link import LinkError
from tictactoe_tui.remote.table import RemoteTable
from tictactoe_tui.text import sentence
from tictactoe_tui.words.status import describe

from .app import TicTacToeApp
from .context import Context
from .navigation import Open, OpenTable
from .online.invite import PrivateInviteScreen
from .online.lobby import LobbyScreen
from .screen import uppermost
from .widgets.bars import SECONDS_TO_READ


class VisitorApp(TicTacToeApp):
    #: A few words that every title bar shows, such as that a club game waits for a move.
    alert = var("", init=False)

    def __init__(self, context: Context, first: Open) -> None:
        super().__init__(context, first)
        assert context.link is not None
        self._link = context.link
        #: The ids of the games and the challenges that are known to wait for this member.
        self._known_to_wait: set[str] = set()
        #: What has been said and not yet read. The first is on show.
        self._unread: list[str] = []

    async def on_mount(self) -> None:
        self.call_later(self._listen)  # By then the first screen is up.

    def _listen(self) -> None:
        self._link.subscribe(self._hear)
        self._link.listen()
        self._show_what_waits()
        self.screen_change_signal.subscribe(self, lambda _: self._show_what_waits())

    def watch_alert(self) -> None:
        for screen in self.screen_stack:
            screen.query("TitleBar").refresh()

    def _hear(self, message: protocol.FromServer | None) -> None:
        if self.return_code is not None:
            return
        link = self._link
        match message:
            case None:
                self.action_leave()
            case protocol.LobbyNews() if message.games or message.challenges or message.gone:
                self._show_what_waits()
            case protocol.Said(text):
                # The status of a phone has two short rows, so a long text is shown in parts.
                rows = wrap(text, max(self.size.width - 4, 20))
                parts = [" ".join(rows[n : n + 2]) for n in range(0, len(rows), 2)]
                self._ring()
                self._show_in_turn(*(f"{part}…" for part in parts[:-1]), *parts[-1:])
            case protocol.Paired(table, opponent, is_in_the_arena):
                self._ring()
                if is_in_the_arena or isinstance(self.screen, (LobbyScreen, PrivateInviteScreen)):
                    link.sit(table)
                else:
                    self._tell(f"Your game with {opponent} is ready, in the lobby.")
            case protocol.TableView() if message.table == link.wanted_table:
                link.wanted_table = ""
                self._open_the_table(message)

    def _open_the_table(self, view: protocol.TableView) -> None:
        try:
            table = RemoteTable(self._link, view)
        except LinkError as error:
            uppermost(self).warn(sentence(str(error)))
        else:
            is_in_the_lobby = isinstance(self.screen, LobbyScreen)
            self.post_message(OpenTable(table, alone=not is_in_the_lobby))

    def _show_what_waits(self) -> None:
        """A notice says what is new, and the title bar goes on saying that something waits."""
        lobby, screen = self._link.lobby, uppermost(self)
        in_sight = screen.table.id if isinstance(screen.table, RemoteTable) else ""
        turns = [game for game in lobby.own_games if game.mover == game.side]
        challenges = [c for c in lobby.challenges.values() if c.opponent and not c.is_yours]
        news = {c.id: f"{c.name} challenges you: {describe(c.terms)}." for c in challenges}
        news |= {game.id: f"It is your turn against {game.opponent}." for game in turns}
        for id in news.keys() - self._known_to_wait - {in_sight, self._link.wanted_table}:
            self._tell(news[id])
        self._known_to_wait = {*news}
        is_due = any(game.id != in_sight for game in turns)
        self.alert = "Your turn" if is_due else "Challenge" if challenges else ""

    def _tell(self, text: str) -> None:
        self._ring()
        # It would be stale by the end of the queue, and the title bar says it too.
        if not self._unread:
            uppermost(self).status.announce_for_a_while(text)

    def _show_in_turn(self, *texts: str) -> None:
        was_idle = not self._unread
        self._unread += texts
        if was_idle and self._unread and self.is_running:
            uppermost(self).status.announce_for_a_while(self._unread[0])
            self.set_timer(SECONDS_TO_READ, self._show_the_next)

    def _show_the_next(self) -> None:
        rest, self._unread = self._unread[1:], []
        self._show_in_turn(*rest)

    def _ring(self) -> None:
        if self.context.settings.bell == "on":
            self.bell()
