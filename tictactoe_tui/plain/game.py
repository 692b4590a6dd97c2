"""A game at any table. It sends actions, and tells what has changed since it last spoke."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from tictactoe_tui.coach.advice import Advice, advice_on
from tictactoe_tui.coach.analysis import hint_for
from tictactoe_tui.coach.grader import Grader
from tictactoe_tui.coach.hints import Hint
from tictactoe_tui.coach.ratings import rating_news
from tictactoe_tui.engines.process import EngineProcess, WorkerFailed
from tictactoe_tui.games import Move, Player, State
from tictactoe_tui.games.history import Game
from tictactoe_tui.match import Match, Offer
from tictactoe_tui.match import actions as do
from tictactoe_tui.records.source import Unreadable
from tictactoe_tui.storage.profile import Profile
from tictactoe_tui.tables.table import Acted, Event, LowTimeAlarm, Notice, Table
from tictactoe_tui.text import counted, sentence
from tictactoe_tui.words.registry import WORDINGS
from tictactoe_tui.words.status import (
    OFFERS,
    does,
    game_label,
    match_status,
    name_of,
    news_of,
    series_result,
)

from .console import Console
from .session import Command, Session


class GameSession(Session):
    def __init__(
        self, console: Console, table: Table, engine: EngineProcess, profile: Profile
    ) -> None:
        super().__init__(console)
        self.table, self._told, self._engine = table, table.match, engine
        self.profile, self._grader = profile, Grader(profile, lambda: engine)
        self._hinted: tuple[State, Hint] | None = None
        self._changed = asyncio.Event()
        self._alarm = LowTimeAlarm(table, self._warn_of_low_time)

    @property
    def match(self) -> Match:
        return self.table.match

    @property
    def game(self) -> Game:
        return self.match.game

    @property
    def advice(self) -> Advice:
        return advice_on(self.game, self.table.record)

    def legal_moves(self) -> tuple[Move, ...]:
        return super().legal_moves() if self.match.mover else ()

    async def run(self) -> None:
        try:
            await super().run()
        finally:
            self.leave()

    def begin(self) -> None:
        state = self.game.state
        wording = WORDINGS[state.variant]
        self.say(f"{wording.title}. {wording.tiebreaks.get(state.tiebreak or '', '')}")
        self.say_how_to_play()
        self.say_players()
        if self.game.ply:
            self.say_moves_since(self.game.ply - 1)
            self.say_position()
        self.table.subscribe(self.hear)
        self.table.open()
        self._alarm.start()

    def _warn_of_low_time(self, player: Player) -> None:
        # A script has no ears, and a line that comes by the clock would only upset it.
        if not self.console.is_scripted:
            self.say(f"{name_of(self.match, player)}, your time is low.")
            if self.profile.settings.bell == "on":
                self.console.ring()

    def leave(self) -> None:
        self._alarm.stop()
        self._grader.stop()
        self.table.unsubscribe(self.hear)
        self.table.close()
        if error := self.table.save_error:
            self.say(f"This game could not be saved ({error}). Its record:")
            self.console.write(*str(self.table.record).splitlines())
        elif self.match.mover and self.game.line and not self.console.is_scripted:
            self.say(f"The game is saved. {self.how_to_resume()}")

    def how_to_resume(self) -> str:
        return "To carry on: tictactoe-tui resume --plain"

    # From the lines to the table

    def own_commands(self) -> dict[str, Command]:
        return {
            "hint": Command("gives the idea, and then the move", self._ask_for_a_hint),
            "undo": self.sending(do.Undo(), "takes a move back"),
            "redo": self.sending(do.Redo(), "plays it again"),
            "resign": self.sending(do.Resign(), "gives the game up"),
            "draw": self.sending(do.OfferDraw(), "offers a draw"),
            "yes": self.sending(do.Accept(), "accepts an offer"),
            "no": self.sending(do.Decline(), "declines it"),
            "next": Command("goes on to another game, once this one is over", self.next_game),
            "again": Command("does that on the same sides", partial(self.next_game, False)),
        }

    def sending(self, action: do.Action, meaning: str) -> Command:
        return Command(meaning, partial(self.table.send, action))

    async def play(self, text: str) -> None:
        if not self.match.mover:
            self.say("The game is over.")
        elif move := self.legal_move(text):
            self.table.send(do.Play(move))
            self.profile.progress.note_practice()
            self.say(self.profile.progress.take_notice())

    async def _ask_for_a_hint(self) -> None:
        advice = self.advice
        if not self.match.mover:
            self.say("The game is over.")
        elif advice.is_refused:
            self.say(advice.value)
        elif hint := await self._hint():
            self.table.send(do.TakeAdvice())
            self.say(hint, advice.value)

    async def _hint(self) -> str:
        """The idea, and the next time the move that goes with that idea."""
        state = self.game.state
        if self._hinted and self._hinted[0] == state:
            return self._hinted[1].why
        try:
            self._hinted = state, await hint_for(self._engine, state)
        except WorkerFailed as failure:
            self.say(sentence(str(failure)))
            return ""
        return f"{self._hinted[1].idea} Type hint again for the move."

    async def next_game(self, swaps: bool = True) -> None:
        if self.match.mover:
            self.say("This game is not over.")
        elif self.table.save_error:
            self.say("This game is not saved. Type quit to have its record printed.")
        else:
            self.table.send(do.NextGame() if swaps else do.NextGameSameSides())

    async def wait_while(self, condition: Callable[[], bool]) -> None:
        while condition():
            self._changed.clear()
            await self._changed.wait()

    # From the table to the sentences

    def hear(self, event: Event) -> None:
        self._changed.set()
        if isinstance(event, Notice):
            self.say(event.text)
            return
        before, self._told = self._told, self.match
        if isinstance(event, Acted) and isinstance(event.action, do.Decline) and before.offer:
            self.say(f"{name_of(before, event.player)} declines the {before.offer.kind}.")
        is_undo = isinstance(event, Acted) and isinstance(event.action, (do.Undo, do.Redo))
        is_back_in_play = not before.mover and bool(self.match.mover)
        if (before.series != self.match.series or is_back_in_play) and not is_undo:
            self.say("A new game.")
            self.say_players()
            self.say_moves_since(0)
        elif before.game.moves != self.game.moves:
            self._say_moves_after(before.game)
        elif is_back_in_play:
            self.say("The game goes on.")
        if self.match.result and not before.result:
            self._say_what_follows()
        if (offer := self.table.offer_to_us) and offer != before.offer:
            self.say_offer(offer)

    def say_offer(self, offer: Offer) -> None:
        self.say(f"{does(name_of(self.match, offer.by), OFFERS[offer.kind])} Type yes or no.")

    def _say_moves_after(self, before: Game) -> None:
        shared = 0
        while shared < min(before.ply, self.game.ply) and (
            before.line[shared] == self.game.line[shared]
        ):
            shared += 1
        if taken_back := before.moves[shared:]:
            self.say(f"Taken back: {', '.join(map(str, taken_back))}.")
        self.say_moves_since(shared)
        self.say(news_of(self.match, self.game.ply - shared, spoken=True))
        if self.match.mover and self.table.is_ours(self.match.mover):
            self.say_choices()

    def say_players(self) -> None:
        sides = " ".join(f"{player} is {name_of(self.match, player)}." for player in Player)
        label = game_label(self.match.series)
        self.say(f"{label.capitalize()}. {sides}" if label else sides)

    def _say_what_follows(self) -> None:
        match, score = self.match, self.match.score
        self.console.owes_a_status = True
        self._grader.add(self.table.record, self.table.game_id)
        if match.series.best_of or sum(score) > 1:
            x, o = (name_of(match, player) for player in Player)
            drawn = f", {score.drawn} drawn" if score.drawn else ""
            self.say(
                series_result(match, spoken=True) or f"Score: {x} {score.x}, {o} {score.o}{drawn}."
            )
        if match.x.level or match.o.level:
            with suppress(Unreadable):
                games = self.profile.games.own_games()
                self.say(rating_news(games, self.table.record, self.table.game_id))
        if not self.goes_on_unasked:
            self.say(f"The game is over. {self.what_comes_next()}")

    def what_comes_next(self) -> str:
        onward = "the next game" if self.match.series_goes_on else "a rematch"
        again = "" if self.match.series.best_of else " again for one on the same sides,"
        return f"Type next for {onward},{again} or quit."

    @property
    def goes_on_unasked(self) -> bool:
        return False

    def say_status(self) -> None:
        if not self.console.owes_a_status:
            return
        if (clock := self.match.clock) and self.match.mover:
            left = clock.read(time.monotonic())
            self.say(f"Time left: {'; '.join(f'{p} {_duration(left.of(p))}' for p in Player)}.")
        stopped = "The game was stopped with no result." if self.match.stopped else ""
        self.console.say_status(stopped or str(match_status(self.match, spoken=True)))


def _duration(seconds: float) -> str:
    """Spell a time in words, since a screen reader takes 3:00 for a time of day."""
    minutes, rest = divmod(round(seconds), 60)
    parts = [counted(minutes, "minute")] if minutes else []
    return " ".join([*parts, counted(rest, "second")] if rest or not minutes else parts)
