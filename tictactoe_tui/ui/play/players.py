"""The players' names and clocks."""

from __future__ import annotations

import time

from textual.content import Content
from textual.timer import Timer

from tictactoe_tui.games import Player
from tictactoe_tui.match import Match
from tictactoe_tui.tables.table import Event, Table
from tictactoe_tui.words.registry import WORDINGS
from tictactoe_tui.words.status import clock_text

from ..drawing.scene import ink_of
from ..prose import NOTHING, inked, prose
from ..terminal.glyphs import padded, told_apart
from ..widgets.card import Card


class Players(Card):
    def __init__(self, table: Table) -> None:
        super().__init__()
        self._table = table
        self._tick: Timer | None = None

    @property
    def _match(self) -> Match:
        return self._table.match

    def on_mount(self) -> None:
        self._table.subscribe(self._hear)
        self._hear(None)

    def on_unmount(self) -> None:
        self._table.unsubscribe(self._hear)

    def _hear(self, _: Event) -> None:
        state = self._match.game.state
        self.retitle("Players", prose(WORDINGS[state.variant].standing(state), "muted"))
        self._repaint()

    def _repaint(self) -> None:
        """A running clock wakes it just as each second turns, and nothing else does."""
        self._redraw()
        if self._tick:
            self._tick.stop()
        clock = self._match.clock
        if clock and clock.running and (left := clock.read(time.monotonic()).of(clock.running)):
            self._tick = self.set_timer(left % 1 + 0.002, self._repaint)

    def _redraw(self) -> None:
        self.refresh()

    def render(self) -> Content:
        return Content("\n").join(self._row(player) for player in Player)

    def _row(self, player: Player) -> Content:
        match = self._match
        has_won = match.result is not None and match.result.winner is player
        is_active = has_won or match.mover is player
        paper, clock = "select" if is_active else "", self.clock_face(player, is_active)
        seat, room = match.seat(player), self.size.width - 4 - clock.cell_length
        # Of the computer's name, the level is the part to keep.
        is_cut = seat.level and len(seat.name) > room
        short = told_apart(seat.name, [match.seat(player.opponent).name], room)
        name = padded(str(seat.level).capitalize() if is_cut else short, room)
        return Content.assemble(
            inked("★ " if has_won else "▸ " if is_active else "  ", "accent", paper),
            inked(f"{player} ", ink_of(player), paper),
            inked(name, "strong" if is_active else "text", paper),
            clock,
        )

    def clock_face(self, player: Player, is_active: bool) -> Content:
        if not (clock := self._match.clock):
            return NOTHING
        left = clock.read(time.monotonic()).of(player)
        is_low = left <= clock.controls.of(player).low_seconds
        ink = "red" if is_low else "strong" if is_active else "muted"
        return inked(f" {clock_text(left)}", ink, "select" if is_active else "")


class Clocks(Players):
    """The clocks alone, for a window too narrow for the side panel, or a screen over the game."""

    def _hear(self, event: Event) -> None:
        super()._hear(event)
        # The clock may start only once another screen is over the game.
        is_running = self._match.clock and self._match.clock.running
        if is_running and getattr(self.screen, "table", None) is not self._table:
            self.screen.add_class("-over-a-clock")

    def _redraw(self) -> None:
        # It is as wide as its figures, and 9:59 may become 10:01.
        self.refresh(layout=0 < self.size.width != self.render().cell_length)

    def render(self) -> Content:
        return Content(" ").join(map(self._labelled, Player))

    def _labelled(self, player: Player) -> Content:
        is_active = self._match.mover is player
        letter = inked(player, ink_of(player), "select" if is_active else "")
        return letter + self.clock_face(player, is_active)
