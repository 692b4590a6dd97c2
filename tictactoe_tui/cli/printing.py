"""The commands that print what is stored: `show`, `games`, `puzzle --list` and `stats`."""

import json
import sys
from argparse import Namespace
from collections import Counter
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Any

from tictactoe_tui.coach.next_step import favourite, next_step
from tictactoe_tui.coach.puzzles.collection import Puzzle, puzzles
from tictactoe_tui.coach.statistics import Statistics, VariantStatistics
from tictactoe_tui.games import Player
from tictactoe_tui.games.quantum import QuantumState
from tictactoe_tui.match import Refused
from tictactoe_tui.records.reader import read_record
from tictactoe_tui.records.record import Record
from tictactoe_tui.records.source import Unreadable
from tictactoe_tui.storage.profile import Profile
from tictactoe_tui.text import clipped, counted, printable
from tictactoe_tui.ui.drawing.charts import LEAST_FOR_A_CHART, PERCENT, bars, rating_range
from tictactoe_tui.ui.drawing.registry import DRAWINGS
from tictactoe_tui.ui.drawing.scene import Scene
from tictactoe_tui.ui.terminal.detect import Terminal
from tictactoe_tui.ui.terminal.glyphs import in_charset, padded
from tictactoe_tui.words.registry import WORDINGS
from tictactoe_tui.words.status import match_status, series_result

from .arguments import complain
from .records import fields, load


def print_lines(lines: list[str], options: Namespace) -> None:
    charset = Terminal.detect(sys.stdout, options.ascii).charset
    print("\n".join(in_charset(line, charset) for line in lines))


def title_line(record: Record) -> str:
    players = " against ".join(f"{clipped(record.name(p), 40)} ({p})" for p in Player)
    return f"{WORDINGS[record.game.state.variant].title}: {players}"


def position_lines(record: Record) -> list[str]:
    scene = replace(Scene.of(record.game), tints=False, ended=bool(record.match.result))
    drawing, links = (
        DRAWINGS[scene.state.variant],
        WORDINGS[scene.state.variant].links(scene.state),
    )
    words = [*links, str(match_status(record.match)), series_result(record.match)]
    return [
        title_line(record),
        str(drawing.draw(scene, drawing.size_within(49, 20))),
        *filter(None, words),
    ]


def position_fields(record: Record) -> dict[str, Any]:
    if not isinstance(state := record.game.state, QuantumState):
        return fields(record)
    boards = [[number or None for number in board] for board in state.possible_boards()]
    return fields(record) | {"possible_boards": boards}


def show(options: Namespace) -> None:
    record = load(options)
    if options.json:
        print(json.dumps(position_fields(record)))
    else:
        print_lines(position_lines(record), options)


def games(options: Namespace) -> None:
    saved = Profile.of_user().games
    try:
        entries = saved.entries()
    except Unreadable as error:
        raise Refused(f"{saved.folder}: {error}") from error
    if options.json:
        listed = []
        for entry in entries:
            try:
                record = read_record(Path(entry.path))
            except Unreadable as error:
                entry.problem = str(error)
            else:
                listed.append(
                    fields(record) | {"stopped": record.match.stopped, "path": entry.path}
                )
        print(json.dumps(listed))
    else:
        lines = [
            f"{entry.when}  {entry.variant:<8} {padded(entry.x, 19)} {padded(entry.o, 19)} "
            f"{entry.status:<10} {printable(entry.path)}"
            for entry in entries
            if not entry.problem
        ]
        print_lines(lines or ["No saved games yet."], options)
    for entry in entries:
        if entry.problem:
            complain(f"skipped {entry.path}: {entry.problem}")


def list_puzzles(options: Namespace) -> None:
    if not options.list:
        raise Refused("--json goes with --list, as in: puzzle super --list --json")
    if not options.variant:
        raise Refused("--list needs a variant, as in: puzzle super --list")
    every = puzzles(options.variant)
    if options.json:
        print(json.dumps([*map(_puzzle_fields, every)]))
        return
    print("id        rating  goal  themes")
    for puzzle in every:
        print(f"{puzzle.name}  {puzzle.rating:>6}  {puzzle.goal:<4}  {', '.join(puzzle.themes)}")


def _puzzle_fields(puzzle: Puzzle) -> dict[str, Any]:
    return {
        "id": puzzle.name,
        "tiebreak": puzzle.tiebreak,
        "moves": puzzle.moves.split(),
        "goal": puzzle.goal,
        "solution": puzzle.solution.split(),
        "themes": puzzle.themes,
        "rating": puzzle.rating,
    }


def stats(options: Namespace) -> None:
    profile = Profile.of_user()
    try:
        figures = Statistics(profile, date.today())
    except Unreadable as error:
        raise Refused(f"{profile.games.folder}: {error}") from error
    if notice := profile.progress.take_notice():
        complain(notice)
    if options.json:
        variants = {
            variant: _standing_fields(standing) for variant, standing in figures.standings.items()
        }
        print(json.dumps(variants | {"streak": figures.streak}))
        return

    lines = [line for item in figures.standings.items() for line in _standing_lines(*item)]
    latest, progress = profile.games.latest(), profile.progress
    step = next_step(favourite(latest, progress), latest, progress).text
    print_lines([*lines, f"Streak: {counted(figures.streak, 'day')}.", f"Next: {step}"], options)


def _standing_fields(standing: VariantStatistics) -> dict[str, Any]:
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


def _standing_lines(variant: str, standing: VariantStatistics) -> list[str]:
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


COMMANDS = {"show": show, "games": games, "puzzle": list_puzzles, "stats": stats}
