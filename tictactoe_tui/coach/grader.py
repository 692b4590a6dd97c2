"""Grades a player's games while the engine has nothing else to do, and counts their errors."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from contextlib import suppress

from tictactoe_tui.engines.process import EngineProcess, WorkerFailed
from tictactoe_tui.games import Player
from tictactoe_tui.games.variants import VARIANTS
from tictactoe_tui.match import Match
from tictactoe_tui.records.reader import read_record
from tictactoe_tui.records.record import Record
from tictactoe_tui.records.source import Unreadable
from tictactoe_tui.storage.profile import Profile
from tictactoe_tui.storage.progress import Progress

from .habits import note_errors, note_sights
from .puzzles.errors import error_at, keep_errors
from .review import Review, accuracy

_WAITING = "games to grade"


class Grader:
    def __init__(self, profile: Profile, engine: Callable[[], EngineProcess]) -> None:
        self._profile, self._engine = profile, engine
        self._in_hand: Review | None = None
        self._task: asyncio.Task[None] | None = None
        self._lock = asyncio.Lock()

    def review_of(self, match: Match) -> Review:
        """The review of a game, as far as it has come."""
        review = Review(match, self._profile.reviews)
        return self._in_hand if self._in_hand and self._in_hand.is_like(review) else review

    async def finish(self, review: Review, changed: Callable[[], object] = bool) -> None:
        """Any number of callers may wait for one review. Raises `WorkerFailed`."""
        while not review.is_complete:
            async with self._lock:
                if not review.is_complete:
                    review.take(await self._engine().run_when_idle(review.next_job()))
            changed()

    def add(self, record: Record, saved_as: str) -> None:
        """Have a game graded that has just ended, unless two people shared the keyboard."""
        match, progress = record.match, self._profile.progress
        variant, is_alone = match.game.state.variant, match.x.level or match.o.level
        is_due = saved_as and match.game.ply > len(match.opening) and (is_alone or record.members)
        if is_due and not (self._profile.is_a_visitors or _is_counted(saved_as, variant, progress)):
            progress.add(_WAITING, variant, saved_as)
            self.carry_on()

    def carry_on(self) -> None:
        """Start on the games that wait, which an earlier run may have left."""
        if not self._task or self._task.done():
            self._task = asyncio.create_task(self._grade_what_waits())

    def stop(self) -> None:
        if self._task:
            self._task.cancel()

    async def count(self, review: Review, saved_as: str) -> None:
        """Add a finished review to the player's progress, if the game is theirs."""
        own = await asyncio.to_thread(self._profile.games.own_game, saved_as)
        with (progress := self._profile.progress).together():
            if own:
                add_to_progress(review, own.side, saved_as, progress)
            progress.discard(_WAITING, review.game.state.variant, saved_as)

    async def _grade_what_waits(self) -> None:
        tried: set[tuple[str, str]] = set()
        progress = self._profile.progress
        while left := {(n, v) for v in VARIANTS for n in progress.done(_WAITING, v)} - tried:
            # An id starts with a time, and the latest game is the one that the player may open.
            tried.add(newest := max(left))
            with suppress(Unreadable, WorkerFailed):
                await self._grade(*newest)
        self._in_hand = None

    async def _grade(self, saved_as: str, variant: str) -> None:
        if own := await asyncio.to_thread(self._profile.games.own_game, saved_as):
            self._in_hand = review = self.review_of(read_record(own.entry.path).match)
            await self.finish(review)
            await self.count(review, saved_as)
        else:
            self._profile.progress.discard(_WAITING, variant, saved_as)


def _is_counted(saved_as: str, variant: str, progress: Progress) -> bool:
    return any(name.partition(" ")[2] == saved_as for name in progress.done("reviews", variant))


def add_to_progress(review: Review, side: Player, saved_as: str, progress: Progress) -> None:
    """Store a player's accuracy and errors in a finished review, only once for each game."""
    variant = review.game.state.variant
    if _is_counted(saved_as, variant, progress):
        return
    # Earlier versions knew a game by its moves alone, and so counted only the first with them.
    alike = {name for name in progress.done("reviews", variant) if review.fingerprint in name}
    progress.add("reviews", variant, f"{review.fingerprint} {saved_as}")
    if alike != {review.fingerprint} and (percent := accuracy(review.moves, side)) is not None:
        progress.note("accuracy", variant, percent)
    own = [review.moves[ply] for ply in review.plies_of([side])]
    note_errors(saved_as, [m.reason.kind for m in own if m.reason and m.sign], variant, progress)
    if tests := [move for move in own if move.was_in_sight]:
        note_sights(sum(not move.sign for move in tests), len(tests), variant, progress)
    keep_errors((error_at(ply, review) for ply in review.costliest([side])), variant, progress)
