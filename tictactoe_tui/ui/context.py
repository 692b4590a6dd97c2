"""What every screen is given."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from tictactoe_tui.coach.advice import ClubGame
from tictactoe_tui.coach.grader import Grader
from tictactoe_tui.engines.process import EngineProcess
from tictactoe_tui.games import State
from tictactoe_tui.games.history import Game
from tictactoe_tui.records.record import Record
from tictactoe_tui.remote.link import Link
from tictactoe_tui.remote.protocol import TableView
from tictactoe_tui.remote.shared_engine import SharedEngineProcess
from tictactoe_tui.remote.table import RemoteTable, games_under_way
from tictactoe_tui.storage.profile import Profile
from tictactoe_tui.storage.saved_games import SaveFile
from tictactoe_tui.storage.settings import Settings
from tictactoe_tui.tables.table import Table
from tictactoe_tui.tables.teaching import local_table

from . import navigation as go
from .drawing.scene import Scene
from .terminal.detect import Terminal


class Context:
    """The profile, terminal and engine. An SSH visitor also has a `link` to the server."""

    def __init__(
        self,
        profile: Profile,
        terminal: Terminal,
        link: Link | None = None,
        engine_slots: Path | None = None,
        host_command: tuple[str, ...] = (),
    ) -> None:
        self.profile, self.terminal, self.link = profile, terminal, link
        self._engine_slots = engine_slots
        #: This command starts the server of a hosted game.
        self.host_command = host_command
        #: What a visitor's invite was for is acted on only the first time that they see the lobby.
        self.has_seen_the_lobby = False
        self._engine: EngineProcess | None = None
        self.grader = Grader(profile, self.engine)

    @property
    def settings(self) -> Settings:
        return self.profile.settings

    def offers(self, feature: type) -> bool:
        return self.link is None or feature in go.OPEN_TO_VISITORS

    @property
    def has_a_menu_or_lobby(self) -> bool:
        """Whether there is anywhere to go from a table. A host's visitor has only the table."""
        return self.link is None or self.link.welcome.is_club

    def home(self) -> go.Open:
        """Where Back leads when nothing is beneath."""
        if not self.link:
            return go.OpenMenu(alone=True)

        if not self.has_a_menu_or_lobby and (view := self.link.latest(TableView)):
            return go.OpenTable(RemoteTable(self.link, view, self.profile.games), alone=True)
        return go.OpenLobby(alone=True)

    def club_games(self) -> list[ClubGame]:
        if not self.link:
            return []

        return games_under_way(self.link)

    def scene_of(self, game: Game) -> Scene[State]:
        """The position of `game`, as this player and this terminal want it drawn."""
        tints = self.terminal.colours in ("true", "256") and self.settings.theme != "terminal"
        return replace(Scene.of(game), keypad=self.settings.digits == "keypad", tints=tints)

    def engine(self) -> EngineProcess:
        """The engine's process. It starts with its first job."""
        if self._engine_slots and not self._engine:
            self._engine = SharedEngineProcess(self._engine_slots)
        self._engine = self._engine or EngineProcess()
        return self._engine

    def table_for(
        self, record: Record, file: SaveFile | None = None, tentative: bool = False
    ) -> Table:
        return local_table(record, file or self.profile.games.new_file(), self.engine, tentative)

    async def close(self) -> None:
        self.grader.stop()
        if self.link and not self.link.trouble:
            self.link.close()
        if self._engine:
            await self._engine.close()
