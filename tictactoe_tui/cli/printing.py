"""The commands that print records."""

import json
import sys
from argparse import Namespace
from pathlib import Path

from tictactoe_tui.games import Player
from tictactoe_tui.storage.files import Unreadable
from tictactoe_tui.storage.reader import read_record
from tictactoe_tui.storage.record import Record
from tictactoe_tui.storage.saved_games import list_games
from tictactoe_tui.text import printable
from tictactoe_tui.ui.boards.base import Scene
from tictactoe_tui.ui.boards.status import headline
from tictactoe_tui.ui.canvas import fitted, padded
from tictactoe_tui.ui.glyphs import in_charset
from tictactoe_tui.ui.terminal import Terminal
from tictactoe_tui.ui.variants import VARIANTS

from .arguments import Refusal
from .records import fields, load


def print_lines(lines: list[str], options: Namespace) -> None:
    charset = Terminal.detect(sys.stdout, options.ascii).charset
    print("\n".join(in_charset(line, charset) for line in lines))


def title_line(record: Record) -> str:
    players = " against ".join(f"{fitted(record.name(p), 40)} ({p})" for p in Player)
    return f"{VARIANTS[record.game.state.variant].title}: {players}"


def position_lines(record: Record) -> list[str]:
    board, scene = VARIANTS[record.game.state.variant].board, Scene.of(record.game)
    badge, *rest = (span.text for span in headline(board, scene))
    words = "".join(rest).strip()
    status = f"{badge.strip()}{'.' * words[0].isupper()} {words}"
    return [title_line(record), str(board.draw(scene, board.sizes[1])), status]


def show(options: Namespace) -> None:
    record = load(options.file)
    if options.json:
        print(json.dumps(fields(record)))
    else:
        print_lines(position_lines(record), options)


def games(options: Namespace) -> None:
    try:
        entries = list_games()
    except Unreadable as error:
        raise Refusal(str(error)) from error
    if options.json:
        listed = []
        for entry in entries:
            try:
                record = read_record(Path(entry.path))
            except Unreadable as error:
                entry.problem = str(error)
            else:
                listed.append(fields(record) | {"stopped": record.stopped, "path": entry.path})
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
            print(
                printable(f"tictactoe-tui: skipped {entry.path}: {entry.problem}"), file=sys.stderr
            )
