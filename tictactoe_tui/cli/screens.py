"""The commands that open the app. Each checks its input before it takes over the terminal."""

from __future__ import annotations

from argparse import Namespace
from typing import TYPE_CHECKING

from tictactoe_tui.games.variants import VARIANTS
from tictactoe_tui.storage.profile import Profile
from tictactoe_tui.ui import launch
from tictactoe_tui.ui.context import Context
from tictactoe_tui.ui.terminal.detect import Terminal, drawing_stream, why_unplayable

from .arguments import Refusal
from .subprocesses import HOST_COMMAND

if TYPE_CHECKING:
    from tictactoe_tui.ui.navigation import Open


def open_app(options: Namespace) -> int:
    terminal = Terminal.detect(drawing_stream(), options.ascii)
    context = Context(Profile.of_user(), terminal, host_command=HOST_COMMAND)
    launch.prepare(context.terminal)
    launch.skip_unused_imports()
    first = first_screen(options, context)
    if reason := why_unplayable():
        raise Refusal(reason)
    return launch.run(context, first)


def first_screen(options: Namespace, context: Context) -> Open:
    from tictactoe_tui.ui import navigation as go

    match options.command:
        case "learn":
            return go.OpenLesson(options.variant) if options.variant else go.OpenLessonList()
        case "puzzle":
            return go.OpenPuzzle(options.variant) if options.variant else go.OpenPuzzleList()
        case "host" | "join":
            from .friends import first_screen_with_a_friend

            return first_screen_with_a_friend(options, context)
        case "replay" | "study":
            from .analysis_board import request_for

            return request_for(options, context)
        case command if command in ("resume", *VARIANTS):
            from .starting import game_to_play

            record, file, notice = game_to_play(options, context.profile)
            return go.OpenTable(context.table_for(record, file), notice=notice)
    return go.OpenMenu()
