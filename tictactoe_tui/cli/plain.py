"""The commands that take `--plain`, up to their first line."""

from __future__ import annotations

from argparse import Namespace

from tictactoe_tui.engines.process import EngineProcess
from tictactoe_tui.games.variants import VARIANTS
from tictactoe_tui.match import Refused
from tictactoe_tui.plain.console import Console
from tictactoe_tui.plain.exercises import LessonSession, PuzzleSession
from tictactoe_tui.plain.local import LocalSession, TeachingSession
from tictactoe_tui.plain.remote import RemoteSession
from tictactoe_tui.plain.session import Session
from tictactoe_tui.remote.table import RemoteTable
from tictactoe_tui.storage.profile import Profile
from tictactoe_tui.tables.teaching import TeachingTable, local_table
from tictactoe_tui.text import listed

from .arguments import PLAIN_COMMANDS
from .starting import game_to_play, table_with_a_friend

_VARIANTS = listed([*VARIANTS], "or")


def play_plainly(options: Namespace) -> int:
    if options.command not in PLAIN_COMMANDS:
        raise Refused(f"--plain goes with {listed([*PLAIN_COMMANDS], 'or')}")
    console, profile, engine = Console(options.ascii), Profile.of_user(), EngineProcess()
    is_coaching = options.command in ("learn", "puzzle")
    # Before the loop, since finding a table may block or be refused.
    game = None if is_coaching else _game(options, console, profile, engine)

    async def play() -> None:
        console.say(profile.settings_notice)
        try:
            if session := game or await _coaching(options, console, profile, engine):
                await session.run()
        finally:
            await engine.close()

    return console.run(play)


def _game(options: Namespace, console: Console, profile: Profile, engine: EngineProcess) -> Session:
    if options.command in ("host", "join"):
        if not isinstance(table := table_with_a_friend(options, profile), RemoteTable):
            raise Refused(f"with --plain, a new hosted game needs a variant: {_VARIANTS}")
        return RemoteSession(console, table, engine, profile)
    record, file, notice = game_to_play(options, profile)
    console.say(notice)
    local = local_table(record, file, lambda: engine)
    session = TeachingSession if isinstance(local, TeachingTable) else LocalSession
    return session(console, local, engine, profile)


async def _coaching(
    options: Namespace, console: Console, profile: Profile, engine: EngineProcess
) -> Session | None:
    variant = options.variant
    while variant not in VARIANTS:
        console.say(f"Type {_VARIANTS}.")
        if (variant := await console.read()) in (None, "quit"):
            return None
    session = LessonSession if options.command == "learn" else PuzzleSession
    return session(console, variant, profile.progress, engine)
