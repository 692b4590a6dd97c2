"""`stats`: results, ratings and accuracy."""

import json
from argparse import Namespace
from collections import Counter
from datetime import date
from typing import Any

from tictactoe_tui.coach.statistics import Statistics, VariantStatistics
from tictactoe_tui.records.source import Unreadable
from tictactoe_tui.storage.profile import Profile
from tictactoe_tui.text import counted
from tictactoe_tui.words.registry import WORDINGS

from .arguments import Refusal, complain


def stats(options: Namespace) -> None:
    profile = Profile.of_user()
    try:
        figures = Statistics(profile, date.today())
    except Unreadable as error:
        raise Refusal(f"{profile.games.folder}: {error}") from error
    if notice := profile.progress.take_notice():
        complain(notice)
    if options.json:
        variants = {variant: _fields(standing) for variant, standing in figures.standings.items()}
        print(json.dumps(variants | {"streak": figures.streak}))
        return
    from .printing import print_lines

    lines = [line for item in figures.standings.items() for line in _lines(*item)]
    next_step = figures.suggestion(figures.favourite).text
    print_lines(
        [*lines, f"Streak: {counted(figures.streak, 'day')}.", f"Next: {next_step}"], options
    )


def _fields(standing: VariantStatistics) -> dict[str, Any]:
    won, lost, drawn = standing.total
    return {
        "won": won,
        "drawn": drawn,
        "lost": lost,
        "rating": standing.rating,
        "accuracy": standing.accuracy,
        "puzzle_rating": standing.puzzle_rating and round(standing.puzzle_rating),
        "puzzles_solved": standing.puzzles_solved,
        "errors": {str(kind): count for kind, count in sum(standing.errors, Counter()).items()},
    }


def _lines(variant: str, standing: VariantStatistics) -> list[str]:
    from tictactoe_tui.ui.drawing.charts import LEAST_FOR_A_CHART, PERCENT, bars, rating_range
    from tictactoe_tui.ui.terminal.glyphs import padded

    lines = [f"{WORDINGS[variant].name:<26}  won drawn  lost"]
    for name, (won, lost, drawn) in [*standing.by_opponent.items(), ("All", standing.total)]:
        lines.append(f"  {padded(name, 24)}{won:>5}{drawn:>6}{lost:>6}")
    for label, figure, history, bounds in (
        ("Rating", standing.rating, standing.ratings, None),
        ("Accuracy %", standing.accuracy, standing.accuracies, PERCENT),
        ("Puzzle rating", standing.puzzle_rating, standing.puzzle_ratings, None),
    ):
        if figure is not None:
            shown = history[-30:] if len(history) >= LEAST_FOR_A_CHART else ()
            least, most = bounds or rating_range(shown)
            chart = f"{bars(shown, (least, most), (30, 1))[0]} {least}–{most}" if shown else ""
            lines.append(f"  {label:<24}{figure:>5.0f}  {chart}".rstrip())
    lines.append(f"  {'Puzzles solved':<24}{standing.puzzles_solved:>5}")
    for kind, rate, trend in standing.habits:
        lines.append(f"  {kind.label:<24}{rate:>5.1f}  a game{trend and f', {trend}'}")
    return [*lines, ""]
