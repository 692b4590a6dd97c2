"""Warns each player at this terminal, once a game, when their time gets low."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable

from tictactoe_tui.games import Player

from .table import Event, Table


class LowTimeAlarm:
    def __init__(self, table: Table, warn: Callable[[Player], None]) -> None:
        self._table, self._warn = table, warn
        self._warned: set[Player] = set()
        self._timer: asyncio.TimerHandle | None = None

    def start(self) -> None:
        self._table.subscribe(self._check)
        self._check()

    def stop(self) -> None:
        self._table.unsubscribe(self._check)
        if self._timer:
            self._timer.cancel()

    def _check(self, _: Event = None) -> None:
        if self._timer:
            self._timer.cancel()
        match = self._table.match
        if not match.mover:
            self._warned.clear()
        if not (match.clock and (player := match.clock.running)):
            return
        if player in self._warned or not self._table.is_ours(player):
            return
        left = match.clock.read(time.monotonic()).of(player)
        if (wait := left - match.clock.controls.of(player).low_seconds) > 0:
            self._timer = asyncio.get_running_loop().call_later(wait, self._check)
        else:
            self._warned.add(player)
            self._warn(player)
