"""A club's lobby: challenges, games, and who is here."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from tictactoe_tui.remote import protocol
from tictactoe_tui.remote.link import LinkError
from tictactoe_tui.remote.protocol import FromServer, ListedGame, Lobby, Standing
from tictactoe_tui.remote.table import RemoteTable
from tictactoe_tui.text import sentence
from tictactoe_tui.words.terms import describe

from .. import navigation as go
from ..context import Context
from ..home.chooser import EntryList, Logo
from ..prose import NOTHING, inked
from ..screen import BaseScreen
from ..terminal.glyphs import fitted, padded
from ..widgets.bars import KeyBar, TitleBar

_NAME_WIDTH = 14
_ROWS_UNDER_THE_LOGO = 12
_HEADING = inked(" " * (_NAME_WIDTH + 1) + "won drawn lost", "muted")


class _Row(NamedTuple):
    id: str
    text: str
    #: A heading has nothing to choose.
    choose: Callable[[], object] | None = None
    help: str = ""
    #: The colour of a row with nothing to choose.
    ink: str = "accent"


class LobbyScreen(BaseScreen):
    CSS_PATH = "online.tcss"
    AUTO_FOCUS = "EntryList"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n", "new", "New challenge"),
        Binding("left_square_bracket", "scroll_players(-1)", show=False),
        Binding("right_square_bracket", "scroll_players(1)", show=False),
    ]

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        assert context.link is not None
        self._link, self._title = context.link, TitleBar("The club")
        self._list, self._players = EntryList(compact=True), Static()
        self._rows: list[_Row] = []
        self._wanted_table, self._pointed_at = "", 0
        # The club may refuse a challenge before its form has closed.
        self._is_challenging, self._refusal = False, ""

    def compose(self) -> ComposeResult:
        yield self._title
        players = VerticalScroll(self._players, id="players", can_focus=False)
        self._list.border_title, players.border_title = "Lobby", "Players"
        yield Vertical(Logo(), Horizontal(self._list, players, id="halves"), id="lobby")
        yield self.status
        yield KeyBar()

    def on_mount(self) -> None:
        self._link.subscribe(self._hear)

    def on_unmount(self) -> None:
        self._link.unsubscribe(self._hear)

    def on_screen_resume(self) -> None:
        self.status.announce(None)
        self.warn(self._refusal)
        self._is_challenging, self._refusal = False, ""
        self._show()

    def _hear(self, message: FromServer | None) -> None:
        if self._is_challenging and isinstance(message, protocol.Answer) and message.refusal:
            self._refusal = sentence(message.refusal)
        if not self.is_active:
            return
        match message:
            case Lobby() | protocol.Welcome():
                self._show()
            case protocol.Paired(table):
                self._sit(table)
            case protocol.TableView() if message.table == self._wanted_table:
                self._wanted_table = ""
                try:
                    self.post_message(go.OpenTable(RemoteTable(self._link, message)))
                except LinkError as error:
                    self.warn(sentence(str(error)))
            case protocol.Answer(refusal) if refusal:
                self.warn(sentence(refusal))

    def _show(self) -> None:
        lobby = self._link.latest(Lobby) or Lobby([], [], [])
        here = sum(player.is_here for player in lobby.players)
        self._title.show(inked(f"{self._link.welcome.name} · {here} here", "muted"))
        self._players.update(Content("\n").join([_HEADING, *map(_standing, lobby.players)]))
        rows, at = [*self._rows_of(lobby)], self._list.highlighted
        chosen = self._rows[at].id if at is not None else ""
        is_same = [row[:2] for row in rows] == [row[:2] for row in self._rows]
        new_games = {game.table for game in lobby.games if game.side} - {r.id for r in self._rows}
        self._rows = rows
        self.set_class(max(len(rows), len(lobby.players) + 1) <= _ROWS_UNDER_THE_LOGO, "-quiet")
        if not is_same:
            chosen = next((r.id for r in rows if r.id in new_games), chosen)
            # If the chosen row has gone, Enter must not fall on a stranger's challenge.
            ids = [row.id for row in rows]
            start = next(n for n, row in enumerate(rows) if row.choose)
            self._point_at(ids.index(chosen) if chosen in ids else start)

    def _point_at(self, index: int) -> None:
        self._list.clear_options().add_options(
            Option(_prompt(row, n == index), row.id, disabled=not row.choose)
            for n, row in enumerate(self._rows)
        )
        self._pointed_at = self._list.highlighted = index

    def _rows_of(self, lobby: Lobby) -> Iterator[_Row]:
        own = [game for game in lobby.games if game.side]
        if own:
            yield _Row("own", "Your games")
            yield from map(self._own_game, own)
            yield _Row("gap", "")
        yield _Row("challenges", "Challenges")
        if mine := next((c for c in lobby.challenges if c.is_yours), None):
            waits = "Yours waits for a taker, also while you play alone. Enter withdraws it."
            withdraw = partial(self._link.send, protocol.Withdraw())
            yield _Row("post", f"Yours: {describe(mine.terms.parse())}", withdraw, waits)
        else:
            yield _Row("post", "Post a challenge…", self.action_new, "Anyone here can take it.")
        for id, name, terms, is_yours in lobby.challenges:
            if not is_yours:
                side = {"x": "You would be O.", "o": "You would be X."}.get(terms.side, "")
                take = partial(self._link.send, protocol.TakeUp(id))
                text = f"{fitted(name, _NAME_WIDTH)}: {describe(terms.parse())}"
                yield _Row(id, text, take, f"Enter starts this game against {name}. {side}")
        yield from (_Row("gap2", ""), _Row("watch", "Games to watch"))
        others = [game for game in lobby.games if not game.side]
        for game in others:
            text = f"{fitted(game.x, 12)} – {fitted(game.o, 12)}: {describe(game.terms.parse())}"
            yield _Row(game.table, text, partial(self._sit, game.table), "Enter watches it.")
        if not others:
            yield _Row("none", "  None just now.", ink="muted")
        yield from (_Row("gap3", ""), _Row("own_time", "On your own"))
        alone = "Play the computer, take a lesson or solve a puzzle."
        yield _Row("alone", "While you wait…", partial(self._open, go.OpenMenu), alone)
        rename = "Change what the others call you."
        yield _Row("rename", "Rename yourself…", partial(self._open, go.OpenNaming), rename)

    def _own_game(self, game: ListedGame) -> _Row:
        opponent = game.o if game.side == "X" else game.x
        turn = (
            "Over" if not game.mover else "Your turn" if game.mover == game.side else "Their turn"
        )
        text = f"{turn} with {fitted(opponent, _NAME_WIDTH)}: {describe(game.terms.parse())}"
        return _Row(game.table, text, partial(self._sit, game.table), "Enter goes to the table.")

    def on_option_list_option_highlighted(self) -> None:
        if (index := self._list.highlighted) is None:
            return
        for n in {self._pointed_at, index}:
            self._list.replace_option_prompt_at_index(n, _prompt(self._rows[n], n == index))
        self._pointed_at, help = index, inked(self._rows[index].help)
        way_back = self._link.welcome.way_back
        if way_back and self.has_class("-narrow"):
            # It is printed on leaving too, and half of it would be of no use.
            line = inked("To come back as yourself:\n", "muted") + inked(way_back, "accent")
            help = help if self.has_class("-tiny") else line
        elif way_back:
            help = inked(fitted(self._rows[index].help, self.app.size.width - 6) + "\n")
            lead = "To come back: " if len(way_back) + 16 <= self.app.size.width else ""
            help += inked(lead, "muted") + inked(way_back, "accent")
        self.status.show(None, help)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        row = next((row for row in self._rows if row.id == event.option.id), None)
        if row and row.choose:
            row.choose()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "back"

    def action_new(self) -> None:
        self._is_challenging = True
        self.post_message(go.OpenChallenge())

    def action_scroll_players(self, pages: int) -> None:
        box = self.query_one("#players")
        box.scroll_relative(y=pages * max(box.size.height - 1, 1), animate=False)

    def _open(self, screen: type[go.Open]) -> None:
        self.post_message(screen())

    def _sit(self, table: str) -> None:
        self._wanted_table = table
        self._link.send(protocol.Sit(table))


def _prompt(row: _Row, is_chosen: bool) -> Content:
    if not row.choose:
        return inked(row.text or " ", row.ink)
    return Content(f"▸ {row.text}" if is_chosen else f"  {row.text}")


def _standing(player: Standing) -> Content:
    ink = "strong" if player.is_you else "text" if player.is_here else "muted"
    results = f"{player.won:>3}{player.drawn:>6}{player.lost:>5}"
    sign = inked("● ", "good") if player.is_here else NOTHING + "  "
    return sign + inked(padded(player.name, _NAME_WIDTH - 1) + results, ink)
