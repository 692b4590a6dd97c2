"""The cards beside a game: the players with their clocks, and the result."""

from __future__ import annotations

import asyncio
import time
from contextlib import suppress

from textual.app import ComposeResult
from textual.content import Content
from textual.timer import Timer
from textual.widgets import Digits, Static

from tictactoe_tui.coach.ratings import rating_news
from tictactoe_tui.games import Player
from tictactoe_tui.match import Match
from tictactoe_tui.records.reader import read_record
from tictactoe_tui.records.source import Unreadable
from tictactoe_tui.storage.game_ids import game_id
from tictactoe_tui.storage.listing import GameSummary, by_series, tally
from tictactoe_tui.storage.saved_games import SavedGames
from tictactoe_tui.tables.table import Event, Table
from tictactoe_tui.words.registry import WORDINGS
from tictactoe_tui.words.status import clock_text, does, how_in_brief, match_status, name_of

from ..drawing.scene import ink_of
from ..prose import NOTHING, inked, key_hint, prose, score_line
from ..terminal.glyphs import padded, told_apart
from ..widgets.card import Card, Titled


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


_MOST_GAMES_LISTED, _ROW_WIDTH = 7, 24


class ResultCard(Titled):
    def __init__(self, table: Table, games: SavedGames) -> None:
        super().__init__()
        self._record, self._game_id, self._games = table.record, table.game_id, games
        self._match, self._series, self._history = table.match, Static(), Static()
        self.set_class(bool(table.match.series_winner), "-decided")
        self.set_class(sum(table.match.score) > 3, "-long")
        self.retitle("Result", key_hint("v", "Analyse"))

    def compose(self) -> ComposeResult:
        match, score = self._match, self._match.score
        assert match.result is not None
        if winner := match.series_winner or match.result.winner:
            what = "win the series" if match.series_winner else "win the game"
            headline = inked(does(name_of(match, winner), what), ink_of(winner))
        else:
            headline = inked("A draw", "strong")
        yield Static(headline, id="headline")
        if match.series.best_of:
            names, wins = [name_of(match, player) for player in Player], score[:2]
            order = -1 if score.o > score.x else 1
            yield Digits("{}-{}".format(*wins[::order]))
            yield Static(inked(" – ".join(names[::order]), "muted"), id="names")
            yield self._series.add_class("apart")
        elif getattr(match.game.state.outcome, "reason", "") != "both lines":
            # A double win has a panel of its own.
            yield Static(prose(match_status(match).brief))
        yield self._history.add_class("apart")

    def on_mount(self) -> None:
        self.run_worker(self._read_the_history)  # type: ignore[arg-type]

    async def _read_the_history(self) -> None:
        # It reads every saved game, which must not hold up the keys.
        with suppress(Unreadable):
            entries = await asyncio.to_thread(self._games.entries)
            for part, read in ((self._history, self._standing), (self._series, self._each_game)):
                part.update(Content("\n").join(await asyncio.to_thread(read, entries)))

    def _each_game(self, entries: list[GameSummary]) -> list[Content]:
        if not self._match.series.best_of:
            return []
        own = (s for s in by_series(entries) if self._game_id in (game_id(e.path) for e in s))
        count = sum(self._match.series.earlier)
        earlier = [e for e in next(own, []) if sum(e.series.earlier) < count]
        games = [read_record(e.path).match for e in earlier[1 - _MOST_GAMES_LISTED :]]
        return [_row(game) for game in (*games, self._match) if game.result]

    def _standing(self, entries: list[GameSummary]) -> list[Content]:
        (x, o), lines = (self._match.x, self._match.o), []
        score, is_alone = tally(entries, x.name, o.name), bool(x.level or o.level)
        # An even opponent has a new name each time, so one game says nothing.
        if sum(score) > is_alone:
            (x, o), wins = ((o, x), score.swapped()) if score.o > score.x else ((x, o), score)
            heading = f"All games · {score.drawn} drawn" if score.drawn else "All games"
            lines += [inked(heading, "muted"), score_line(x.name, o.name, wins._replace(drawn=0))]
        if is_alone:
            own_games = self._games.owner.games_in(entries)
            lines.append(inked(rating_news(own_games, self._record, self._game_id), "strong"))
        return lines


def _row(game: Match) -> Content:
    winner = game.result and game.result.winner
    number, how = f"{sum(game.series.earlier) + 1} ", f" {how_in_brief(game)}"
    room, name = _ROW_WIDTH - len(number + how), "Draw"
    if winner:
        seat, other = game.seat(winner), game.seat(winner.opponent)
        name = "Computer" if seat.level else told_apart(seat.name, [other.name], room)
    return inked(number, "muted") + inked(padded(name, room), "strong") + inked(how, "muted")
