"""A match: its seats, offers, result and series, what each action does to it, and its terms."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from enum import Enum
from typing import Any, NamedTuple

from tictactoe_tui.games import IllegalMove, Move, Player
from tictactoe_tui.games.history import Game
from tictactoe_tui.levels import SCALES, Level, Strength

from . import actions
from .clock import Clock, Controls


class Aids(str, Enum):
    ON = "on"
    #: No hint or analysis until the game ends, and no undo unless the opponent agrees.
    OFF = "off"
    #: A teaching game against the computer. As well as the aids, mistakes are pointed out.
    COACH = "coach"

    def __str__(self) -> str:
        return self.value


class OfferKind(str, Enum):
    DRAW = "draw"
    TAKEBACK = "takeback"
    REMATCH = "rematch"
    SAME_SIDES = "rematch on the same sides"

    def __str__(self) -> str:
        return self.value


class Offer(NamedTuple):
    by: Player
    kind: OfferKind


class Termination(str, Enum):
    BOARD = "board"
    RESIGNATION = "resignation"
    AGREEMENT = "agreement"
    TIME = "time"


class Result(NamedTuple):
    #: None for a draw.
    winner: Player | None
    termination: Termination
    #: Whether a win on time was claimed from a player who had left.
    is_abandoned: bool = False


class Seat(NamedTuple):
    name: str
    #: None for a person, whatever they call themselves.
    level: Strength | None = None
    #: Whether the computer takes its opponent's rating afresh for each game.
    is_even: bool = False

    @staticmethod
    def computer(level: Strength) -> Seat:
        return Seat(f"Computer ({level})", level)

    @staticmethod
    def even(variant: str, rating: int | None = None) -> Seat:
        """The computer at the player's `rating`. The table looks that up as each game starts."""
        scale = SCALES[variant]
        rating = scale.rating_of(Level.BEGINNER) if rating is None else rating
        return Seat.computer(scale.strength_at(rating))._replace(is_even=True)


LONGEST_SERIES = 99


class Score(NamedTuple):
    """Games won by whoever is X now, won by whoever is O, and drawn."""

    x: int = 0
    o: int = 0
    drawn: int = 0

    def plus(self, winner: Player | None) -> Score:
        return Score(
            self.x + (winner is Player.X),
            self.o + (winner is Player.O),
            self.drawn + (winner is None),
        )

    def swapped(self) -> Score:
        return Score(self.o, self.x, self.drawn)


class Series(NamedTuple):
    #: None for rematches without end.
    best_of: int | None = None
    #: The games before this one.
    earlier: Score = Score()

    def winner_at(self, score: Score) -> Player | None:
        """Whoever cannot be caught. A series that is level after its last game plays on."""
        if self.best_of and abs(score.x - score.o) > max(self.best_of - sum(score), 0):
            return Player.X if score.x > score.o else Player.O
        return None


def parse_best_of(text: str) -> int:
    """Read the length of a series. Raises `ValueError`."""
    text = text.strip()
    if text.isascii() and text.isdigit() and len(text) < 9 and 0 < int(text) <= LONGEST_SERIES:
        return int(text)
    raise ValueError(f"expected a number of games from 1 to {LONGEST_SERIES}")


class Refused(ValueError):
    """An action that cannot be taken. The message says why, in a player's words."""


@dataclass(frozen=True)
class Match:
    """A game between two seats, with its clock, offers, result and series."""

    game: Game
    x: Seat
    o: Seat
    clock: Clock | None = None
    series: Series = field(default_factory=Series)
    #: A result that did not come from the board.
    decided: Result | None = None
    #: Whether the game was given up with no result.
    stopped: bool = False
    #: The offer that waits for an answer.
    offer: Offer | None = None
    #: The offers that were declined in this position, and cannot be made again in it.
    declined: frozenset[Offer] = frozenset()
    aids: Aids = Aids.ON
    #: The moves to the position that the game began from, where each rematch begins too.
    opening: tuple[Move, ...] = ()

    @staticmethod
    def start(
        game: Game, x: Seat, o: Seat, controls: Controls | None = None, best_of: int | None = None
    ) -> Match:
        clock = Clock.set_to(controls, len(game.line)) if controls else None
        return Match(game, x, o, clock, Series(best_of))

    def from_here(self) -> Match:
        """The match, with its present position as the one that rematches begin from."""
        return replace(self, opening=() if self.game.state.outcome else self.game.moves)

    def seat(self, player: Player) -> Seat:
        return self.x if player is Player.X else self.o

    @property
    def result(self) -> Result | None:
        outcome = self.game.state.outcome
        return Result(outcome.winner, Termination.BOARD) if outcome else self.decided

    @property
    def mover(self) -> Player | None:
        """Whoever must act, or None once the game has ended or been stopped."""
        return None if self.result or self.stopped else self.game.state.turn

    @property
    def has_begun(self) -> bool:
        """Whether it stands anywhere but at its start, or at the position that it began from."""
        return self.game.moves not in ((), self.opening)

    def has_moved(self, player: Player) -> bool:
        return any(s.turn is player for s in self.game.states[len(self.opening) : self.game.ply])

    @property
    def is_under_way(self) -> bool:
        """Whether it has begun and not ended. In a series, undoing every move is no way out."""
        return bool(self.mover and (self.game.line if self.series.best_of else self.game.ply))

    @property
    def has_odds(self) -> bool:
        return bool(self.clock and self.clock.controls.has_odds)

    @property
    def series_goes_on(self) -> bool:
        return bool(self.series.best_of) and not self.series_winner

    @property
    def score(self) -> Score:
        """The running score, this game included once it is over."""
        return self.series.earlier.plus(self.result.winner) if self.result else self.series.earlier

    @property
    def series_winner(self) -> Player | None:
        return self.series.winner_at(self.score)

    @property
    def awaits_next_game(self) -> bool:
        return bool(self.result) and self.series_goes_on

    @property
    def goes_on(self) -> bool:
        """Whether there is a move to make, or another game of the series to play."""
        return bool(self.mover) or self.awaits_next_game

    def why_it_needs_a_result(self, is_remote: bool = False, is_in_an_arena: bool = False) -> str:
        """Why the game cannot just stop, so that leaving it for good is resigning."""
        if is_in_an_arena:
            return "a game of the arena needs a result"
        if is_remote and self.has_begun:
            return "a game against a remote opponent needs a result"
        is_in_a_series = self.series.best_of and self.is_under_way
        return "a game of a series needs a result" if is_in_a_series else ""

    def seen_at(self, ply: int) -> Match:
        """The match as it stood in position `ply`, with the clock stopped."""
        if ply == self.game.ply:
            return replace(self, clock=self.clock and replace(self.clock, running=None))
        clock = self.clock and self.clock.back_at(ply)
        return Match(self.game.at(ply), self.x, self.o, clock, self.series)

    def step(
        self, player: Player, action: actions.Action, now: float
    ) -> tuple[Player, actions.Action, Match]:
        """Apply an action at a table, where it becomes a fallen flag if time has run out.

        Returns who did what, and the next match. Raises `Refused`.
        """
        if self.is_out_of_time(now):
            player, action = self.game.state.turn.opponent, actions.Flag()
        return player, action, self.apply(player, action, now)

    def is_out_of_time(self, now: float) -> bool:
        clock = self.clock
        return bool(clock and clock.running and not clock.read(now).of(clock.running))

    def apply(self, player: Player, action: actions.Action, now: float) -> Match:
        """The match after `player` does `action`. Raises `Refused`.

        If the mover's time ran out before `now`, that comes first and the action is too late.
        """
        if self.is_out_of_time(now):
            return self._ended(Result(self.game.state.turn.opponent, Termination.TIME), now)
        match action:
            case actions.Play(move):
                return self._play(player, move, now)
            case actions.Undo():
                return self._undo(now)
            case actions.Redo():
                self._require_unfinished("there is nothing to redo")
                return self._travel(range(self.game.ply + 1, len(self.game.line) + 1), "redo", now)
            case actions.Resign():
                self._require_unfinished()
                return self._ended(Result(player.opponent, Termination.RESIGNATION), now)
            case actions.OfferDraw():
                self._require_unfinished()
                return self._offered(Offer(player, OfferKind.DRAW), now)
            case actions.OfferTakeback():
                self._require_unfinished()
                self._ply_before_last_move_of(player)
                return self._offered(Offer(player, OfferKind.TAKEBACK), now)
            case actions.OfferRematch():
                self._require_a_result()
                return self._offered(Offer(player, OfferKind.REMATCH), now)
            case actions.OfferSameSides():
                self._require_a_result()
                self._require_no_series()
                return self._offered(Offer(player, OfferKind.SAME_SIDES), now)
            case actions.Accept():
                return self._agreed(self._offer_to(player), now)
            case actions.Decline():
                return replace(self, offer=None, declined=self.declined | {self._offer_to(player)})
            case actions.Withdraw():
                if not self.offer or self.offer.by is not player:
                    raise Refused("you have no offer to withdraw")
                return replace(self, offer=None)
            case actions.Claim():
                self._require_unfinished()
                return self._ended(Result(player, Termination.TIME, is_abandoned=True), now)
            case actions.Stop():
                self._require_unfinished()
                if why := self.why_it_needs_a_result():
                    raise Refused(why)
                return replace(self, stopped=True, offer=None)._timing(None, now)
            case actions.NextGameSameSides():
                self._require_no_series()
                return self._next_game(swaps=False)
            case actions.NextGame():
                return self._next_game(swaps=bool(self.result))
            case actions.PauseClock():
                return self._timing(None, now)
            case actions.ResumeClock():
                return self._timing(self.mover, now)
            case actions.TakeAdvice():
                return self
            case actions.Flag():
                raise Refused("nobody has run out of time")
        raise Refused("that cannot be done in a game")

    def _require_unfinished(self, otherwise: str = "the game is over") -> None:
        if not self.mover:
            raise Refused(otherwise)

    def _require_a_result(self) -> None:
        if not self.result:
            raise Refused("this game is not over")

    def _require_no_series(self) -> None:
        if self.series.best_of:
            raise Refused("in a series, sides swap after every game")

    def _offer_to(self, player: Player) -> Offer:
        if not self.offer or self.offer.by is player:
            raise Refused("there is no offer to answer")
        return self.offer

    def _timing(self, player: Player | None, now: float) -> Match:
        """Run the clock for `player`. Nobody's time runs before the first move."""
        if not self.clock:
            return self
        return replace(self, clock=self.clock.run(player if self.has_begun else None, now))

    def _ended(self, result: Result, now: float) -> Match:
        return replace(self, decided=result, offer=None, declined=frozenset())._timing(None, now)

    def _play(self, player: Player, move: Move, now: float) -> Match:
        self._require_unfinished()
        if player is not self.mover:
            raise Refused(f"it is {self.mover}'s turn")
        try:
            game = self.game.play(move)
        except IllegalMove as error:
            raise Refused(str(error)) from error
        after = replace(
            self,
            game=game,
            clock=self.clock and self.clock.pressed(game.ply, move.is_turn, now),
            declined=frozenset(),
        )
        # Playing on declines the opponent's offer. One's own offer of a draw stands.
        if self.offer != Offer(player, OfferKind.DRAW) or after.result:
            after = replace(after, offer=None)
        return after._timing(after.mover, now)

    def _undo(self, now: float) -> Match:
        if self.stopped:
            raise Refused("the game was stopped")
        if self.aids is Aids.OFF:
            raise Refused("there is no undo with aids off")
        if not self.decided:
            return self._travel(range(self.game.ply - 1, -1, -1), "undo", now)
        if self.decided.termination is Termination.TIME:
            raise Refused("there is no undo once time has run out")
        reopened = replace(self, decided=None, offer=None)
        return reopened._timing(reopened.mover, now)

    def _travel(self, plies: range, verb: str, now: float) -> Match:
        """Go to the first of `plies` that a person has to play, or that ends the line."""
        for ply in plies:
            game = self.game.at(ply)
            if not game.undone or not self.seat(game.state.turn).level:
                return self._back_at(game, now)
        raise Refused(f"there is nothing to {verb}")

    def _back_at(self, game: Game, now: float) -> Match:
        clock = self.clock and self.clock.back_at(game.ply)
        after = replace(self, game=game, clock=clock, offer=None, declined=frozenset())
        return after._timing(after.mover, now)

    def _ply_before_last_move_of(self, player: Player) -> int:
        for ply in reversed(range(self.game.ply)):
            if self.game.states[ply].turn is player:
                return ply
        raise Refused("you have no move to take back")

    def _offered(self, offer: Offer, now: float) -> Match:
        if self.offer == offer:
            raise Refused(f"your offer of a {offer.kind} still stands")
        if offer in self.declined:
            raise Refused(f"a {offer.kind} was already declined in this position")
        is_mutual = self.offer == Offer(offer.by.opponent, offer.kind)
        if is_mutual and offer.kind is not OfferKind.TAKEBACK:
            return self._agreed(offer, now)
        if self.offer and self.offer.by is not offer.by:
            raise Refused(f"answer the offer of a {self.offer.kind} first")
        return replace(self, offer=offer)

    def _agreed(self, offer: Offer, now: float) -> Match:
        if offer.kind is OfferKind.DRAW:
            return self._ended(Result(None, Termination.AGREEMENT), now)
        if offer.kind is OfferKind.TAKEBACK:
            return self._back_at(self.game.at(self._ply_before_last_move_of(offer.by)).cut(), now)
        return self._next_game(swaps=offer.kind is OfferKind.REMATCH)

    def _next_game(self, swaps: bool) -> Match:
        if self.is_under_way:
            raise Refused("this game is not over")
        state, score = self.game.state, Score() if self.series_winner else self.score
        x, o, score = (self.o, self.x, score.swapped()) if swaps else (self.x, self.o, score)
        controls = self.clock.controls if self.clock else None
        if controls and swaps:
            controls = controls.swapped()  # Time odds follow the player.
        game = Game.start(state.variant, state.tiebreak, map(str, self.opening))
        clock = Clock.set_to(controls, game.ply) if controls else None
        series = Series(self.series.best_of, score)
        return Match(game, x, o, clock, series, aids=self.aids, opening=self.opening)


class Terms(NamedTuple):
    variant: str
    #: None stands for the variant's default.
    tiebreak: str | None = None
    #: With time odds, the proposer's clock comes first.
    clock: Controls | None = None
    best_of: int | None = None
    #: Whoever proposes the game takes this side, or either side if it is None.
    side: Player | None = None
    #: The moves to the position that each game begins from, with spaces between.
    moves: str = ""

    @staticmethod
    def of(match: Match, side: Player | None = None) -> Terms:
        state, controls = match.game.state, match.clock.controls if match.clock else None
        clock = _swapped_for(side, controls)
        moves = " ".join(map(str, match.opening))
        return Terms(state.variant, state.tiebreak, clock, match.series.best_of, side, moves)

    def stored(self) -> list[Any]:
        """The terms as plain values, for a file or a link."""
        variant, tiebreak, clock, best_of, side, moves = self
        return [
            variant,
            tiebreak or "",
            str(clock or ""),
            best_of or 0,
            (side or "").lower(),
            moves,
        ]

    @staticmethod
    def from_stored(values: Any) -> Terms:
        """Values that are left out at the end are the defaults. Raises `ValueError`."""
        if not isinstance(values, list):
            raise ValueError("those are not the terms of a game")
        texts = [str(value or "") for value in values] + [""] * len(Terms._fields)
        variant, tiebreak, clock, best_of, side, moves = texts[: len(Terms._fields)]
        return Terms(
            variant,
            tiebreak or None,
            Controls.parse(clock) if clock else None,
            parse_best_of(best_of) if best_of else None,
            {"x": Player.X, "o": Player.O}.get(side),
            moves,
        ).checked()

    @property
    def controls(self) -> Controls | None:
        """X's clock, and O's."""
        return _swapped_for(self.side, self.clock)

    def start(self, x: Seat, o: Seat) -> Match:
        """Raises `ValueError` for terms that `checked` would refuse."""
        return Match.start(self._game(), x, o, self.controls, self.best_of).from_here()

    def checked(self) -> Terms:
        """Name the default tiebreak, so that equal terms compare equal. Raises `ValueError`."""
        return self._replace(tiebreak=self._game().state.tiebreak)

    def _game(self) -> Game:
        game = Game.start(self.variant, self.tiebreak, self.moves.split())
        if game.state.outcome:
            raise ValueError("after those moves the game is over")
        return game


def _swapped_for(side: Player | None, controls: Controls | None) -> Controls | None:
    return controls.swapped() if controls and side is Player.O else controls
