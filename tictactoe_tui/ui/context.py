"""What every screen is given."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from tictactoe_tui.games import State
from tictactoe_tui.games.history import Game
from tictactoe_tui.storage.profile import Profile
from tictactoe_tui.storage.record import Record
from tictactoe_tui.storage.saved_games import SaveFile
from tictactoe_tui.storage.settings import Settings

from .boards.scene import Scene
from .terminal.detect import Terminal

if TYPE_CHECKING:
    from tictactoe_tui.engines.thinker import Thinker
    from tictactoe_tui.tables.table import Table


class Context:
    def __init__(self, profile: Profile, terminal: Terminal) -> None:
        self.profile, self.terminal = profile, terminal
        self._thinker: Thinker | None = None

    @property
    def settings(self) -> Settings:
        return self.profile.settings

    def scene_of(self, game: Game) -> Scene[State]:
        """As this player and this terminal want it drawn."""
        is_keypad, has_braille = self.settings.digits == "keypad", self.terminal.has_braille
        return replace(Scene.of(game), keypad=is_keypad, threads=has_braille)

    def thinker(self) -> Thinker:
        """It is imported on first use, so that a game between two people starts quickly."""
        from tictactoe_tui.engines.thinker import Thinker

        self._thinker = self._thinker or Thinker()
        return self._thinker

    def table_for(
        self, record: Record, file: SaveFile | None = None, tentative: bool = False
    ) -> Table:
        from tictactoe_tui.tables.local import LocalTable

        return LocalTable(record, file or self.profile.games.new_file(), self.thinker, tentative)

    async def close(self) -> None:
        if self._thinker:
            await self._thinker.close()
