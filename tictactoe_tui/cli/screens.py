"""The commands that open the app. Each checks its input before it takes over the terminal."""

from __future__ import annotations

import os
import sys
from argparse import Namespace
from collections.abc import Callable
from typing import TYPE_CHECKING

from tictactoe_tui.games.history import Game
from tictactoe_tui.storage.files import Unreadable
from tictactoe_tui.storage.movetext import play_tokens, tokens_in
from tictactoe_tui.storage.saved_games import latest_unfinished
from tictactoe_tui.ui.seats import seated
from tictactoe_tui.ui.terminal import Terminal, why_unplayable

from .arguments import Refusal
from .records import load

if TYPE_CHECKING:
    from tictactoe_tui.ui.app import TicTacToeApp
    from tictactoe_tui.ui.screens.page import Page


def _run(options: Namespace, first_page: Callable[[TicTacToeApp], Page]) -> int:
    if reason := why_unplayable():
        raise Refusal(reason)
    from tictactoe_tui.ui.app import run

    return run(first_page, Terminal.detect(sys.stderr, options.ascii))


def menu(options: Namespace) -> int:
    from tictactoe_tui.ui.screens.menu import MenuScreen

    return _run(options, MenuScreen)


def play(options: Namespace) -> int:
    if options.side and not options.vs:
        raise Refusal("--as picks your side against the computer, so it needs --vs LEVEL")
    try:
        game = play_tokens(
            Game.start(options.command, options.tiebreak), tokens_in(options.moves), {}
        )
    except Unreadable as error:
        raise Refusal(f"--moves: {error}") from error
    except ValueError as error:
        raise Refusal(str(error)) from error
    from tictactoe_tui.ui.screens.play import PlayScreen

    seats = options.vs, options.side or "x"
    return _run(options, lambda app: PlayScreen(app, seated(game, app.settings, *seats)))


def learn(options: Namespace) -> int:
    from tictactoe_tui.ui.screens.lesson import LessonScreen
    from tictactoe_tui.ui.screens.practice import LessonsScreen

    variant = options.variant
    return _run(options, lambda app: LessonScreen(app, variant) if variant else LessonsScreen(app))


def puzzle(options: Namespace) -> int:
    from tictactoe_tui.ui.screens.practice import PuzzlesScreen
    from tictactoe_tui.ui.screens.puzzle import PuzzleScreen

    variant = options.variant
    return _run(options, lambda app: PuzzleScreen(app, variant) if variant else PuzzlesScreen(app))


def resume(options: Namespace) -> int:
    problems: list[str] = []
    try:
        found = latest_unfinished(True, problems)
    except Unreadable as error:
        raise Refusal(str(error)) from error
    if not found:
        raise Refusal("; ".join(["there is no unfinished game to resume", *problems[:1]]))
    from tictactoe_tui.ui.screens.play import PlayScreen

    def first_page(app: TicTacToeApp) -> Page:
        page = PlayScreen(app, *found)
        page.warn("".join(f"{problem}." for problem in problems[:1]))
        return page

    return _run(options, first_page)


def replay(options: Namespace) -> int:
    record = load(options.file)
    if options.file == "-" and sys.stderr.isatty():
        _take_keys_from_the_terminal()
    from tictactoe_tui.ui.screens.replay import ReplayScreen

    return _run(options, lambda app: ReplayScreen(app, record))


def _take_keys_from_the_terminal() -> None:
    try:
        os.dup2(os.open("/dev/tty", os.O_RDWR), 0)
    except OSError:
        os.dup2(sys.stderr.fileno(), 0)
