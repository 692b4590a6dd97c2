"""Picks the table for a game in this process."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from .local import LocalTable
from .seating import is_a_teaching_game

if TYPE_CHECKING:
    from tictactoe_tui.engines.process import EngineProcess
    from tictactoe_tui.records.record import Record
    from tictactoe_tui.storage.saved_games import SaveFile


def local_table(
    record: Record, file: SaveFile, engine: Callable[[], EngineProcess], tentative: bool = False
) -> LocalTable:
    if not is_a_teaching_game(record.match):
        return LocalTable(record, file, engine, tentative)
    # Imported here, so that any other game starts without the coach.
    from .teaching import TeachingTable

    return TeachingTable(record, file, engine, tentative)
