"""A table in this process. It saves the game, plays the computer's turns and watches the flag."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable
from dataclasses import replace

from tictactoe_tui.coach.advice import advice_on
from tictactoe_tui.coach.ratings import even_rating
from tictactoe_tui.engines.process import EngineProcess, WorkerFailed
from tictactoe_tui.games import Player
from tictactoe_tui.match import Aids, Match, OfferKind, Refused, Seat, Series
from tictactoe_tui.match.actions import (
    Accept,
    Action,
    Decline,
    Flag,
    NextGame,
    OfferTakeback,
    PauseClock,
    Play,
    Redo,
    ResumeClock,
    TakeAdvice,
    Undo,
)
from tictactoe_tui.records.record import Record
from tictactoe_tui.records.source import Unreadable
from tictactoe_tui.storage import results
from tictactoe_tui.storage.game_ids import game_id
from tictactoe_tui.storage.saved_games import SavedGames, SaveFile
from tictactoe_tui.text import cause, sentence
from tictactoe_tui.words.status import COMPUTER_IS_THINKING

from .computer import next_action
from .table import Acted, Notice, Table

_RESULT_STANDS = "The result stands. Playing on from here is another, unrated game."


def _as_new(record: Record, games: SavedGames) -> Record:
    return results.as_begun(_at_an_even_rating(record, games))


def _at_an_even_rating(record: Record, games: SavedGames) -> Record:
    match, variant = record.match, record.game.state.variant
    if not (match.x.is_even or match.o.is_even):
        return record

    try:
        computer = Seat.even(variant, even_rating(games, variant))
    except Unreadable:
        return record
    x, o = (computer if seat.is_even else seat for seat in (match.x, match.o))
    return replace(record, match=replace(match, x=x, o=o))


class LocalTable(Table):
    """A `tentative` game is saved only once a person has done something in it."""

    def __init__(
        self,
        record: Record,
        file: SaveFile,
        engine: Callable[[], EngineProcess],
        tentative: bool = False,
    ) -> None:
        super().__init__(record if file.path or tentative else _as_new(record, file.games))
        self._file, self._engine, self._tentative = file, engine, tentative
        self._is_open = self._computer_failed = False
        #: The rated game that an undo went back into, while this one branches from it.
        self._final: tuple[Record, SaveFile] | None = None
        # The clock of a game that is new here starts with the first move made here.
        self._clock_is_paused = bool(file.path and self.match.clock)
        self._computer: asyncio.Task[None] | None = None
        self._flag: asyncio.TimerHandle | None = None

    @property
    def game_id(self) -> str:
        return game_id(self._file.path) if self._file.path else ""

    def is_ours(self, player: Player) -> bool:
        return not self.match.seat(player).level

    def _as_applied(self, action: Action) -> tuple[Player, Action]:
        match, game = self.match, self.match.game
        if isinstance(action, (Accept, Decline)) and (offer := self.offer_to_us):
            return offer.by.opponent, action
        needs_consent = match.aids is Aids.OFF and all(map(self.is_ours, Player))
        if isinstance(action, Undo) and needs_consent and game.ply:
            return game.states[game.ply - 1].turn, OfferTakeback()
        return self.our_side, action

    def send(self, action: Action) -> None:
        if isinstance(action, Play) and self.match.mover and not self.is_ours(self.match.mover):
            self._announce(Notice(COMPUTER_IS_THINKING))
            return
        if isinstance(action, Undo) and self.save_error and results.is_final(self.record):
            self._announce(Notice(f"The result is not saved yet: {self.save_error}."))
            return
        if (
            isinstance(action, Redo)
            and self._final
            and self._tentative
            and not self.match.game.undone
        ):
            # It ended off the board, so there is no move to redo.
            self._return_to_the_result()
            self._restart_waiting()
            self._announce(Acted(self.our_side, action))
            return
        self._apply(*self._as_applied(action), by_person=True)
        # Two at one keyboard have agreed to a draw before either presses the key.
        if (offer := self.offer_to_us) and offer.kind is OfferKind.DRAW:
            self._apply(offer.by.opponent, Accept(), by_person=True)

    def open(self) -> None:
        self._is_open = True
        if self._clock_is_paused:
            self._apply(self.our_side, ResumeClock())
        elif not self._file.path:
            self._save()
        self._restart_waiting()

    def close(self, on_purpose: bool = True) -> None:
        was_open, self._is_open = self._is_open, False
        self.retry()
        if was_open and self.match.awaits_next_game and not self.save_error:
            self._apply(self.our_side, NextGame())  # so that there is a game to resume
        elif self.match.clock and self.match.clock.running:
            self._clock_is_paused = True
            self._apply(self.our_side, PauseClock())
        self._restart_waiting()

    def retry(self) -> None:
        if self.save_error:
            self._save()
        if self._computer_failed:
            self._restart_waiting()

    def _apply(self, player: Player, action: Action, by_person: bool = False) -> None:
        try:
            player, action, match = self.match.step(player, action, time.monotonic())
        except Refused as refusal:
            self._announce(Notice(sentence(str(refusal))))
            return
        self._tentative &= not by_person or isinstance(action, (TakeAdvice, Undo, Redo))
        cost = ""
        if isinstance(action, NextGame):
            self._start_next_game(match, action)
        elif isinstance(action, Undo) and results.is_final(self.record):
            self._final, cost = (self.record, self._file), _RESULT_STANDS
            branch = Record.new(replace(match, series=Series()))
            self.record = replace(branch, branch=match.game.ply)
            self._file, self._tentative = self._file.games.new_file(), True
        elif self._final and self._tentative and match.result:
            self._return_to_the_result()
        else:
            if isinstance(action, Undo):
                cost = advice_on(self.match.game, self.record).value
            self.record = results.after_action(self.record, action, match)
        self._save()
        self._restart_waiting()
        if cost:
            self._announce(Notice(cost))
        self._announce(Acted(player, action))

    def _return_to_the_result(self) -> None:
        assert self._final is not None
        (self.record, self._file), self._final, self._tentative = self._final, None, False

    def _start_next_game(self, match: Match, action: NextGame) -> None:
        if self._final:
            # The score and the series go on from the result that stands.
            self._return_to_the_result()
            action = NextGame() if self.match.series.best_of else action
            match = self.match.apply(Player.X, action, 0)
        new = _as_new(self.record.followed_by(match), self._file.games)
        self.record, self._file = new, self._file.after(self.record, new)
        self._tentative = bool(match.opening and not match.series.best_of)

    def _save(self) -> None:
        if self._tentative:
            return
        try:
            self._file.save(self.record)
        except OSError as error:
            is_news, self.save_error = not self.save_error, cause(error)
            if is_news:
                self._announce(Notice(f"Not saved: {self.save_error}. Every move tries again."))
        else:
            self.save_error = ""

    def _restart_waiting(self) -> None:
        """Drop what was waiting on the last position, and start what this one needs."""
        for waiting in (self._computer, self._flag):
            if waiting:
                waiting.cancel()
        self._computer = self._flag = None
        self._computer_failed = False
        match = self.match
        if not (self._is_open and match.mover):
            return
        if match.x.level or match.o.level:
            self._computer = asyncio.create_task(self._let_the_computer_act())
        self._watch_the_flag()

    def _watch_the_flag(self) -> None:
        if (clock := self.match.clock) and (mover := clock.running):
            if left := clock.read(time.monotonic()).of(mover):
                self._flag = asyncio.get_running_loop().call_later(left, self._watch_the_flag)
            else:
                self._apply(mover.opponent, Flag())

    async def _let_the_computer_act(self, waited: float = 0) -> None:
        try:
            chosen = await next_action(self.match, self._engine(), waited)
        except WorkerFailed as failure:
            self._computer_failed = True
            self._announce(Notice(f"{sentence(str(failure))} Enter tries again."))
            return
        if chosen:
            self._apply(*chosen)
