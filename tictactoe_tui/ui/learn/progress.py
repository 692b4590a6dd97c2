"""How the player is doing, one variant at a time, and one thing to do next."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content

from tictactoe_tui.coach.statistics import (
    BY_RATING,
    Statistics,
    VariantStatistics,
    level_with_accuracy,
)
from tictactoe_tui.games.history import Game
from tictactoe_tui.levels import Level
from tictactoe_tui.match import Match, Score, Seat
from tictactoe_tui.records.record import Record
from tictactoe_tui.records.source import Unreadable
from tictactoe_tui.tables.seating import seats_for
from tictactoe_tui.text import counted
from tictactoe_tui.words.registry import WORDINGS

from .. import navigation as go
from ..context import Context
from ..drawing.charts import LEAST_FOR_A_CHART, PERCENT, bars, rating_range
from ..prose import NOTHING, inked, key_hint, prose
from ..screen import BaseScreen
from ..terminal.glyphs import padded
from ..widgets.bars import KeyBar, TitleBar
from ..widgets.card import Card
from ..widgets.form import Choice

_SCALE_WIDTH = 6


class Trend(Card):
    """A figure and, once there are enough of them, how it has moved."""

    def __init__(self, name: str, if_empty: str, bounds: tuple[int, int] | None = None) -> None:
        super().__init__(name)
        self._label, self._if_empty, self._bounds = name, if_empty, bounds
        self._figure = ""
        self._history: Sequence[float] = ()

    @property
    def _has_a_chart(self) -> bool:
        return len(self._history) >= LEAST_FOR_A_CHART

    def follow(self, figure: str, history: Sequence[float], foot: str = "") -> None:
        self._figure, self._history = figure, history
        title = f"{self._label} {figure}" if self._has_a_chart else self._label
        self.retitle(title, inked(foot, "muted"))
        self.set_class(not self._has_a_chart, "-figure")
        self.refresh()

    def render(self) -> Content:
        if not self._history:
            return inked(self._if_empty, "muted")
        if not self._has_a_chart:
            more = f"\nA chart comes after {LEAST_FOR_A_CHART - len(self._history)} more."
            return inked(f" {self._figure} ", "strong", "select") + inked(more, "muted")
        width, height = self.size.width - _SCALE_WIDTH, self.size.height
        least, most = bounds = self._bounds or rating_range(self._history[-width:])
        labels = {height - 1: least, 0: most}
        return Content("\n").join(
            inked(f"{labels.get(n, ''):>{_SCALE_WIDTH - 2}} │", "muted") + inked(row, "x_dim")
            for n, row in enumerate(bars(self._history, bounds, (width, height)))
        )


class ProgressScreen(BaseScreen):
    CSS_PATH: ClassVar = ["../widgets/form.tcss", "progress.tcss"]
    AUTO_FOCUS = "Choice"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "follow_suggestion", "Do it", key_display="enter"),
        Binding("down,j", "scroll_tallies(1)", show=False),
        Binding("up,k", "scroll_tallies(-1)", show=False),
    ]

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._figures: Statistics | None = None
        self._trouble = ""
        self._read()
        first = self._figures.favourite if self._figures else next(iter(WORDINGS))
        self._variant, self._title = (
            Choice(dict.fromkeys(WORDINGS, ""), first),
            TitleBar("Progress"),
        )
        self._results = Card("Results", id="results")
        self._errors = Card("Your commonest errors", id="errors")
        self._rating = Trend(
            "Rating", "Play the computer from move 1, with no undo, hint or analysis."
        )
        self._accuracy = Trend("Accuracy", "Finish a game against the computer.", PERCENT)
        self._puzzles = Trend("Puzzle rating", "Try a puzzle.")
        self._is_fresh = True

    def _read(self) -> None:
        try:
            self._figures = Statistics(self.context.profile, date.today())
        except Unreadable as error:
            self._trouble = f"The saved games cannot be listed: {error}."

    def compose(self) -> ComposeResult:
        yield self._title
        yield self._variant
        with Horizontal(id="figures"):
            yield VerticalScroll(self._results, self._errors, id="tallies", can_focus=False)
            yield Vertical(self._rating, self._accuracy, self._puzzles, id="charts")
        yield self.status
        yield KeyBar()

    def on_screen_resume(self) -> None:
        if not self._is_fresh:
            self._read()
        self._is_fresh = False
        self.warn(self._trouble or self.context.profile.progress.take_notice())
        self.on_radio_set_changed()

    def on_resize(self) -> None:
        self.call_after_refresh(self.on_radio_set_changed)

    def on_radio_set_changed(self) -> None:
        if not (figures := self._figures):
            return
        standing = figures.standings[self._variant.value]
        streak = f"★ {counted(figures.streak, 'day')} in a row" if figures.streak else ""
        self._title.show(inked(streak, "accent"))
        # The errors keep their room under the results.
        people = max((self.app.size.height - 20) // 2, 2)
        headlines = [] if self.query_one("#charts").display else _headlines(standing)
        self._results.show([*headlines, *_results(standing, people)])
        rated = counted(len(standing.ratings), "rated game") if standing.ratings else ""
        self._rating.follow(str(standing.rating or ""), standing.ratings, rated)
        percent = "" if standing.accuracy is None else f"{standing.accuracy:.0f}%"
        reviews = counted(len(standing.accuracies), "review") if percent else ""
        if standing.accuracy is not None:
            level, theirs = level_with_accuracy(self._variant.value, standing.accuracy)
            reviews += f" · {level} scores {theirs}%"
        self._accuracy.follow(percent, standing.accuracies, reviews)
        self._accuracy.display = self._variant.value != "quantum"
        self._errors.show([*_habits(standing), *[prose(standing.sights)][: bool(standing.sights)]])
        rating = f"{standing.puzzle_rating:.0f}" if standing.puzzle_rating else ""
        self._puzzles.follow(rating, standing.puzzle_ratings, f"{standing.puzzles_solved} solved")
        self.status.show(
            None, key_hint("Next:", "") + inked(figures.suggestion(self._variant.value).text)
        )

    def action_scroll_tallies(self, rows: int) -> None:
        self.query_one("#tallies").scroll_relative(y=rows, animate=False)

    def action_follow_suggestion(self) -> None:
        if not self._figures:
            return
        _, kind, variant, errors, theme = self._figures.suggestion(self._variant.value)
        if kind == "puzzle":
            self.post_message(go.OpenPuzzle(variant, daily=not theme, theme=theme))
        elif kind == "game":
            seats = seats_for(self.context.settings, Seat.even(variant))
            match = Match.start(Game.start(variant), *seats)
            self.post_message(go.OpenTable(self.context.table_for(Record.new(match))))
        else:
            self.post_message(go.OpenLesson(variant, kind, errors))


def _headlines(standing: VariantStatistics) -> list[Content]:
    """Summarise the figures, for a window with no room for the charts."""
    figures = {
        "Rating": standing.rating,
        "Accuracy %": standing.accuracy,
        "Puzzle rating": standing.puzzle_rating,
    }
    return [inked(f"{name:<26}{n:>5.0f}") for name, n in figures.items() if n is not None]


def _habits(standing: VariantStatistics) -> list[Content]:
    lines = []
    for kind, rate, trend in standing.habits:
        ink = {"getting rarer": "good", "getting commoner": "orange"}.get(trend, "muted")
        often = inked(f"  {rate:.1f} a game{trend and ', '}", "muted")
        lines += [inked(kind.label, "strong"), often + inked(trend, ink)]
    return lines or [
        inked("None yet." if standing.errors else "Finish a game to find them.", "muted")
    ]


def _results(standing: VariantStatistics, most_people: int) -> list[Content]:
    """Every level, the games at other ratings, and then the people who have been played most."""
    scores, levels = standing.by_opponent, {Seat.computer(level).name: level for level in Level}
    others = sorted(scores.keys() - levels, key=lambda n: (n != BY_RATING, -sum(scores[n]), n))
    rows = [(level.value.capitalize(), scores.get(name, Score())) for name, level in levels.items()]
    rows += [("Other ratings" if n == BY_RATING else n, scores[n]) for n in others[:most_people]]
    return [
        inked(f"{'Against':<14}  won drawn  lost", "muted"),
        *(_row(name, score, "text" if any(score) else "muted") for name, score in rows),
        NOTHING,
        _row("All", standing.total, "strong"),
    ]


def _row(name: str, score: Score, ink: str) -> Content:
    return inked(f"{padded(name, 14)}{score.x:>5}{score.drawn:>6}{score.o:>6}", ink)
