"""The commands that print records."""

import json
import sys
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from tictactoe_tui.games import Player
from tictactoe_tui.records.reader import read_record
from tictactoe_tui.records.record import Record
from tictactoe_tui.records.source import Unreadable
from tictactoe_tui.storage.profile import Profile
from tictactoe_tui.text import clipped, printable
from tictactoe_tui.ui.drawing.registry import drawing_for
from tictactoe_tui.ui.drawing.scene import Scene
from tictactoe_tui.ui.terminal.detect import Terminal
from tictactoe_tui.ui.terminal.glyphs import in_charset, padded
from tictactoe_tui.words.registry import WORDINGS
from tictactoe_tui.words.status import match_status, series_result

from .arguments import Refusal, complain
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
        drawing_for(scene.state.variant),
        WORDINGS[scene.state.variant].links(scene.state),
    )
    words = [*links, str(match_status(record.match)), series_result(record.match)]
    return [
        title_line(record),
        str(drawing.draw(scene, drawing.size_within(49, 20))),
        *filter(None, words),
    ]


def show(options: Namespace) -> None:
    record = load(options)
    if options.json:
        print(json.dumps(fields(record)))
    else:
        print_lines(position_lines(record), options)


def games(options: Namespace) -> None:
    saved = Profile.of_user().games
    try:
        entries = saved.entries()
    except Unreadable as error:
        raise Refusal(f"{saved.folder}: {error}") from error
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
