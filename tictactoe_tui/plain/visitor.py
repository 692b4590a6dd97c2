"""Plain play for an SSH visitor who has no terminal."""

from __future__ import annotations

from functools import partial

from tictactoe_tui.engines.process import EngineProcess
from tictactoe_tui.remote.link import Link
from tictactoe_tui.remote.protocol import FromServer, Rename, TableView
from tictactoe_tui.remote.table import RemoteTable
from tictactoe_tui.storage.profile import Profile

from .club import ClubSession
from .console import Console
from .remote import RemoteSession


def play_plainly(link: Link, profile: Profile, ascii_only: bool) -> None:
    """It ends with the visitor's input, or with the link."""
    console = Console(ascii_only)
    console.is_scripted = False
    # No hint is given against a remote opponent, so this engine never starts.
    session_for = partial(RemoteSession, console, engine=EngineProcess(), profile=profile)

    def stop_with_the_link(message: FromServer | None) -> None:
        if message is None:
            console.stop(1)

    async def play() -> None:
        link.subscribe(stop_with_the_link)
        link.listen()
        try:
            await sessions()
        finally:
            if not link.trouble:
                link.close()

    async def sessions() -> None:
        if link.welcome.is_club:
            await ClubSession(console, link, session_for).run()
            return
        if link.welcome.needs_name:
            console.say("Your seat is ready. Your name:")
            if (name := await console.read_as_typed()) is None:
                return
            link.ask(Rename(name))
            await link.answered()
        if view := link.latest(TableView):
            await session_for(RemoteTable(link, view, profile.games)).run()

    console.run(play)
