"""The commands that open the app. Each checks its input before it takes over the terminal."""

from __future__ import annotations

import os
import sys
from argparse import Namespace
from pathlib import Path

from tictactoe_tui.coach.advice import advice_on
from tictactoe_tui.games.history import Game
from tictactoe_tui.games.variants import VARIANTS
from tictactoe_tui.match import Match, Refused
from tictactoe_tui.records.record import Record
from tictactoe_tui.remote.table import RemoteTable
from tictactoe_tui.storage.profile import Profile
from tictactoe_tui.storage.settings import Settings
from tictactoe_tui.tables.seating import seats_for
from tictactoe_tui.ui import launch
from tictactoe_tui.ui import navigation as go
from tictactoe_tui.ui.context import Context
from tictactoe_tui.ui.navigation import Open, OpenAnalysis, Tool
from tictactoe_tui.ui.terminal.detect import Terminal, drawing_stream, why_unplayable

from .arguments import HOST_COMMAND
from .records import read
from .starting import game_to_play, table_with_a_friend


def open_app(options: Namespace) -> int:
    terminal = Terminal.detect(drawing_stream(), options.ascii)
    context = Context(Profile.of_user(), terminal, host_command=HOST_COMMAND)
    first = first_screen(options, context)
    if reason := why_unplayable():
        raise Refused(reason)
    return launch.run(context, first)


def first_screen(options: Namespace, context: Context) -> Open:
    match options.command:
        case "learn":
            return go.OpenLesson(options.variant) if options.variant else go.OpenLearning()
        case "puzzle":
            return (
                go.OpenPuzzle(options.variant)
                if options.variant
                else go.OpenLearning(at_todays=True)
            )
        case "host" | "join":
            return first_screen_with_a_friend(options, context)
        case "replay" | "study":
            return request_for(options, context)
        case command if command in ("resume", *VARIANTS):
            record, file, notice = game_to_play(options, context.profile)
            return go.OpenTable(context.table_for(record, file), notice=notice)
    return go.OpenMenu()


def first_screen_with_a_friend(options: Namespace, context: Context) -> Open:
    found = table_with_a_friend(options, context.profile, why_unplayable())
    return go.OpenTable(found) if isinstance(found, RemoteTable) else go.OpenHosting(found)


def request_for(options: Namespace, context: Context) -> OpenAnalysis:
    studies, is_study = context.profile.studies, options.command == "study"
    if is_study and options.file.lower() in VARIANTS:
        record = Record.new(Match.start(Game.start(options.file.lower()), *seats_for(Settings())))
        return OpenAnalysis(record, tool=Tool.ENGINE, file=studies.new_file(), is_a_game=False)
    reading = read(options)
    if options.file == "-" and (screen := drawing_stream()) and screen.isatty():
        _take_keys_from_the_terminal()
    ply, tool = (None, Tool.ENGINE) if is_study else (0, Tool.NONE)
    record, own = reading.record, studies.of_path(Path(options.file))
    # A file opened by its path is never changed, so help here is refused or else free.
    is_barred = own and advice_on(record.game, record).is_refused
    table = context.table_for(record, tentative=True) if is_barred else None
    return OpenAnalysis(record, ply, tool, table, own, notice=reading.notice)


def _take_keys_from_the_terminal() -> None:
    if sys.platform == "win32":
        # The C runtime makes this the process's standard input too, which is what Textual reads.
        os.dup2(os.open("CONIN$", os.O_RDWR), 0)
        return
    try:
        os.dup2(os.open("/dev/tty", os.O_RDWR), 0)
    except OSError:
        os.dup2(sys.stderr.fileno(), 0)
