"""What a finished game against the computer did to the player's rating."""

from __future__ import annotations

import asyncio
from contextlib import suppress
from functools import partial

from tictactoe_tui.coach.ratings import rating_news
from tictactoe_tui.match import Termination
from tictactoe_tui.records.source import Unreadable
from tictactoe_tui.storage.profile import Profile
from tictactoe_tui.tables.table import Table

from ..prose import NOTHING, inked, key_hint
from ..widgets.card import Card


class ResultCard(Card):
    def __init__(self, table: Table, profile: Profile) -> None:
        super().__init__("What next")
        self._table, self._profile = table, profile

    def on_mount(self) -> None:
        self._show("")
        self.run_worker(self._read_the_rating)  # type: ignore[arg-type]

    async def _read_the_rating(self) -> None:
        # It reads every saved game, which must not hold up the keys.
        read = partial(rating_news, self._profile.games, self._table.record, self._table.game_id)
        with suppress(Unreadable):
            self._show(await asyncio.to_thread(read))

    def _show(self, news: str) -> None:
        result = self._table.match.result
        is_on_time = result and result.termination is Termination.TIME
        does = "reviews this game." if is_on_time else "shows the moment that decided this game."
        review = key_hint("v", "") + inked(does)
        self.show([inked(news, "strong") if news else NOTHING, review])
