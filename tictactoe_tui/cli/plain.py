"""The commands that take `--plain`, up to their first line."""

from __future__ import annotations

import gc
from argparse import Namespace

from tictactoe_tui.engines.thinker import Thinker
from tictactoe_tui.games.variants import VARIANTS
from tictactoe_tui.plain.console import Console
from tictactoe_tui.plain.lesson import LessonSession
from tictactoe_tui.plain.local import LocalSession
from tictactoe_tui.plain.puzzle import PuzzleSession
from tictactoe_tui.plain.remote import RemoteSession
from tictactoe_tui.plain.session import Session
from tictactoe_tui.storage.profile import Profile
from tictactoe_tui.tables.local import LocalTable
from tictactoe_tui.tables.remote import RemoteTable
from tictactoe_tui.text import listed

from .arguments import PLAIN_COMMANDS, Refusal
from .friends import table_with_a_friend
from .screens import _new_record


def play_plainly(options: Namespace) -> int:
    if options.command not in PLAIN_COMMANDS:
        raise Refusal(f"--plain goes with {listed([*PLAIN_COMMANDS], 'or')}")
    gc.enable()
    console, profile, thinker = Console(options.ascii), Profile.of_user(), Thinker()
    session = _session(options, console, profile, thinker)

    async def play() -> None:
        console.say(profile.settings_notice)
        try:
            await session.run()
        finally:
            await thinker.close()

    return console.run(play)


def _session(options: Namespace, console: Console, profile: Profile, thinker: Thinker) -> Session:
    match options.command:
        case "learn":
            return LessonSession(console, _variant(options), profile.progress)
        case "puzzle":
            return PuzzleSession(console, _variant(options), profile.progress, thinker)
        case "host" | "join":
            if not isinstance(table := table_with_a_friend(options, profile), RemoteTable):
                raise _needs_a_variant(options)
            return RemoteSession(console, table)
        case "resume":
            problems: list[str] = []
            if not (found := profile.games.latest_unfinished(problems)):
                raise Refusal("; ".join(["there is no unfinished game to resume", *problems[:1]]))
            console.say(*(f"{problem}." for problem in problems[:1]))
        case _:
            found = _new_record(options, profile), profile.games.new_file()
    return LocalSession(console, LocalTable(*found, lambda: thinker), thinker)


def _variant(options: Namespace) -> str:
    if not options.variant:
        raise _needs_a_variant(options)
    return str(options.variant)


def _needs_a_variant(options: Namespace) -> Refusal:
    return Refusal(f"with --plain, {options.command} needs a variant: {listed([*VARIANTS], 'or')}")
