"""How the player is doing, one variant at a time, and one thing to do next."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.content import Content

from tictactoe_tui.coach.next_step import NextStep, favourite, next_step
from tictactoe_tui.coach.statistics import (
    BY_RATING,
    Statistics,
    VariantStatistics,
    level_with_accuracy,
)
from tictactoe_tui.levels import Level
from tictactoe_tui.match import Score, Seat
from tictactoe_tui.records.source import Unreadable
from tictactoe_tui.text import counted
from tictactoe_tui.words.registry import WORDINGS

from ..context import Context
from ..drawing.charts import LEAST_FOR_A_CHART, PERCENT, bars, rating_range
from ..home.next_step import request_for
from ..prose import inked, key_hint, prose
from ..screen import BaseScreen
from ..terminal.glyphs import padded
from ..widgets.bars import KeyBar, TitleBar
from ..widgets.card import Card
from ..widgets.form import Choice

_SCALE_WIDTH = 6
_WIDTH, _MOST_OPPONENTS = 31, 8


class Trend(Card):
    """A chart of how a figure has moved. It is hidden until there are enough of them."""

    def __init__(self, name: str, bounds: tuple[int, int] | None = None) -> None:
        super().__init__()
        self._label, self._bounds = name, bounds
        self._history: Sequence[float] = ()

    def follow(self, history: Sequence[float], foot: str) -> None:
        self._history, self.display = history, len(history) >= LEAST_FOR_A_CHART
        self.retitle(self._label, inked(foot, "muted"))
        self.refresh()

    def render(self) -> Content:
        width, height = self.size.width - _SCALE_WIDTH, self.size.height
        least, most = bounds = self._bounds or rating_range(self._history[-width:])
        labels = {height - 1: least, 0: most}
        return Content("\n").join(
            inked(f"{labels.get(n, ''):>{_SCALE_WIDTH - 2}} │", "muted") + inked(row, "x_dim")
            for n, row in enumerate(bars(self._history, bounds, (width, height)))
        )


class ProgressScreen(BaseScreen):
    """It has a card only for what there is."""

    CSS_PATH: ClassVar = ["../widgets/form.tcss", "progress.tcss"]
    AUTO_FOCUS = "Choice"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "follow_suggestion", "Do what is next", key_display="enter"),
        Binding("down,j", "scroll_tallies(1)", "Scroll", key_display="↑↓"),
        Binding("up,k", "scroll_tallies(-1)", show=False),
    ]

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._figures: Statistics | None = None
        self._trouble = ""
        self._read()
        played = self._latest.variant if self._latest else ""
        first = played if played in WORDINGS else favourite(None, context.profile.progress)
        self._variant, self._title = (
            Choice(dict.fromkeys(WORDINGS, ""), first),
            TitleBar("Progress"),
        )
        self._headlines, self._results = Card("So far"), Card("Results", id="results")
        self._errors = Card("Your commonest errors", id="errors")
        self._charts = Trend("Rating"), Trend("Accuracy", PERCENT), Trend("Puzzle rating")
        self._is_fresh = True

    def _read(self) -> None:
        self._latest = self.context.profile.games.latest()
        try:
            self._figures = Statistics(self.context.profile, date.today())
        except Unreadable as error:
            self._trouble = f"The saved games cannot be listed: {error}."

    def compose(self) -> ComposeResult:
        yield self._title
        yield self._variant
        with VerticalScroll(id="figures", can_focus=False):
            yield Vertical(self._headlines, self._results, id="tallies")
            yield Vertical(self._errors, *self._charts, id="charts")
        yield self.status
        yield KeyBar()

    def on_screen_resume(self) -> None:
        if not self._is_fresh:
            self._read()
        self._is_fresh = False
        self.warn(self._trouble or self.context.profile.progress.take_notice())
        self.on_radio_set_changed()

    @property
    def _next_step(self) -> NextStep:
        return next_step(self._variant.value, self._latest, self.context.profile.progress)

    def on_radio_set_changed(self) -> None:
        if not (figures := self._figures):
            return
        variant = self._variant.value
        standing, has_accuracy = figures.standings[variant], variant != "quantum"
        streak = f"★ {counted(figures.streak, 'day')} in a row" if figures.streak else ""
        self._title.show(inked(streak, "accent"))
        for card, lines in (
            (self._headlines, _headlines(standing, variant) or [inked("Nothing yet.", "muted")]),
            (self._results, _results(standing)),
            (self._errors, _habits(standing)),
        ):
            card.display = bool(lines)
            card.show(lines)
        rating, accuracy, puzzles = self._charts
        rating.follow(standing.ratings, counted(len(standing.ratings), "rated game"))
        accuracy.follow(
            standing.accuracies * has_accuracy, counted(len(standing.accuracies), "game")
        )
        puzzles.follow(standing.puzzle_ratings, f"{standing.puzzles_solved} solved")
        self.status.show(None, key_hint("Next:", "") + inked(self._next_step.text))

    def action_scroll_tallies(self, rows: int) -> None:
        self.query_one("#figures").scroll_relative(y=rows, animate=False)

    def action_follow_suggestion(self) -> None:
        self.post_message(request_for(self._next_step, self.context))


def _headlines(standing: VariantStatistics, variant: str) -> list[Content]:
    (done, steps), accuracy = standing.course, None if variant == "quantum" else standing.accuracy
    figures = {
        "Rating": standing.rating,
        "Course": done and f"{done} of {steps} steps",
        "Puzzles solved": standing.puzzles_solved,
        "Puzzle rating": round(standing.puzzle_rating or 0),
        "Drills solved": standing.drills_solved,
    }
    if accuracy is not None:
        figures["Accuracy"] = f"{accuracy:.0f}%, like {level_with_accuracy(variant, accuracy)[0]}"
    rows = (
        inked(name) + inked(f"{figure:>{_WIDTH - len(name)}}", "strong")
        for name, figure in figures.items()
        if figure
    )
    return [*rows, *([prose(standing.sights)] if standing.sights else ())]


def _habits(standing: VariantStatistics) -> list[Content]:
    lines = []
    for kind, rate, trend in standing.habits:
        ink = {"getting rarer": "good", "getting commoner": "orange"}.get(trend, "muted")
        often = inked(f"  {rate:.1f} a game{trend and ', '}", "muted")
        lines += [inked(kind.label, "strong"), often + inked(trend, ink)]
    return lines


def _results(standing: VariantStatistics) -> list[Content]:
    """The opponents who have been played, the commonest first."""
    scores, names = (
        standing.by_opponent,
        {Seat.computer(n).name: n.value.capitalize() for n in Level},
    )
    names[BY_RATING] = "Even games"
    most = sorted(scores, key=lambda name: (-sum(scores[name]), name))[:_MOST_OPPONENTS]
    rows = [_row(names.get(name, name), scores[name], "text") for name in most]
    total = [_row("All", standing.total, "strong")] if len(scores) > 1 else []
    return [inked(f"{'Against':<14}  won drawn  lost", "muted"), *rows, *total] if rows else []


def _row(name: str, score: Score, ink: str) -> Content:
    return inked(f"{padded(name, 14)}{score.x:>5}{score.drawn:>6}{score.o:>6}", ink)
