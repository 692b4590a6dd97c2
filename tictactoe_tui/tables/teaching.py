"""A teaching game: the coach looks at each of the player's moves before the computer replies."""

from __future__ import annotations

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from tictactoe_tui.coach.teacher import Comment, comment_on
from tictactoe_tui.engines.process import EngineProcess, WorkerFailed
from tictactoe_tui.engines.registry import warm_up
from tictactoe_tui.games import Move
from tictactoe_tui.match.actions import Action, NextGame, PauseClock, Play, Redo, ResumeClock, Undo
from tictactoe_tui.records.record import Record
from tictactoe_tui.storage.saved_games import SaveFile

from .local import LocalTable
from .seating import is_a_teaching_game
from .table import Notice

#: Praise leaves at least this many plies of quiet after any comment.
_PLIES_BETWEEN_PRAISE = 8
#: The coach thinks on the computer's clock, so it keeps quiet once that is down to this.
_LEAST_SECONDS = 5
DECIDE_FIRST = "First take your move back, or let it stand."


class TeachingTable(LocalTable):
    """After a warning the game `is_held`, until an `Undo` takes the move back or `let_stand`."""

    has_a_coach = True

    def __init__(
        self,
        record: Record,
        file: SaveFile,
        engine: Callable[[], EngineProcess],
        tentative: bool = False,
    ) -> None:
        super().__init__(record, file, engine, tentative)
        #: What the coach last said. It stays until the player's next move.
        self.comment: Comment | None = None
        #: The position in which the move that it speaks of was played.
        self.comment_ply = -_PLIES_BETWEEN_PRAISE
        self.is_held = False
        #: The moves up to each one that has been looked at. Playing one again draws no comment.
        self._looked_at: set[tuple[Move, ...]] = set()

    @property
    def is_looking(self) -> bool:
        """Whether the coach has yet to look at a move."""
        return bool(self.match.mover and not self.is_held and self._plies_to_look_at())

    def send(self, action: Action) -> None:
        if isinstance(action, Play) and self.is_held:
            self._announce(Notice(DECIDE_FIRST))
            return
        if isinstance(action, Undo) and self.is_held and self.match.mover:
            self.is_held = False
            # A collapse and the pair after it are taken back one at a time.
            for _ in range(self.match.game.ply - self.comment_ply):
                super().send(action)
            return
        # An undo of a resignation only reopens the game, with its question unanswered.
        is_reopening = isinstance(action, Undo) and self.match.decided
        moves_on = isinstance(action, (Play, Undo, Redo, NextGame)) and not is_reopening
        if moves_on and self.allows(action):
            self.comment, self.is_held = None, False
            if isinstance(action, NextGame):
                self.comment_ply, self._looked_at = -_PLIES_BETWEEN_PRAISE, set()
        super().send(action)

    def let_stand(self) -> None:
        if self.is_held:
            self.comment, self.is_held = None, False
            self._apply(self.our_side, ResumeClock())

    def _plies_to_look_at(self) -> list[int]:
        """Those of the player's moves since the computer's last one that are new to the coach."""
        game, first = self.match.game, self.match.game.ply
        while first and self.is_ours(game.states[first - 1].turn):
            first -= 1
        return [n for n in range(first, game.ply) if game.moves[: n + 1] not in self._looked_at]

    async def _let_the_computer_act(self, waited: float = 0) -> None:
        started = time.monotonic()
        if not self.match.offer:
            await self._look()
        if self.is_held and not self.match.offer:
            if self.match.clock and self.match.clock.running:
                self._apply(self.our_side, PauseClock())
            return
        if self.match.mover and self.is_ours(self.match.mover) and not self.match.offer:
            with suppress(WorkerFailed):
                await self._engine().run(partial(warm_up, self.match.game.state.variant))
        await super()._let_the_computer_act(time.monotonic() - started)

    async def _look(self) -> None:
        game = self.match.game
        while self.is_looking:
            ply, comment = self._plies_to_look_at()[0], None
            may_praise = abs(ply - self.comment_ply) >= _PLIES_BETWEEN_PRAISE
            # If the engine has failed, the computer's own move says so.
            with suppress(WorkerFailed):
                if self._has_time_to_look:
                    job = partial(comment_on, game.states[ply], game.line[ply], may_praise)
                    comment = await self._engine().run(job)
            self._looked_at.add(game.moves[: ply + 1])
            if comment:
                self.comment, self.comment_ply, self.is_held = comment, ply, comment.is_warning
            self._announce(None)

    @property
    def _has_time_to_look(self) -> bool:
        clock, turn = self.match.clock, self.match.game.state.turn
        return not clock or clock.read(time.monotonic()).of(turn) > _LEAST_SECONDS


def local_table(
    record: Record, file: SaveFile, engine: Callable[[], EngineProcess], tentative: bool = False
) -> LocalTable:
    if not is_a_teaching_game(record.match):
        return LocalTable(record, file, engine, tentative)

    return TeachingTable(record, file, engine, tentative)
