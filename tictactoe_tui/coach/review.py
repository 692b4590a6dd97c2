"""Grades a game's moves from the engine's verdicts on each position."""

from __future__ import annotations

import hashlib
from collections.abc import Collection, Sequence
from functools import partial
from typing import Any, NamedTuple

from tictactoe_tui.engines.base import Effort, Judgement, Verdict
from tictactoe_tui.engines.registry import judge, prove_ending
from tictactoe_tui.games import Move, Player, State
from tictactoe_tui.games.quantum import QuantumState
from tictactoe_tui.match import Match
from tictactoe_tui.storage.profile import KeptReviews
from tictactoe_tui.text import ordinal, printable

from .contrast import contrast
from .grades import Grade
from .reasons.proofs import haste
from .reasons.reason import Kind, Reason
from .verifier import Verifier

#: A move's accuracy halves with each loss of this much.
_HALVING_LOSS = 0.05
#: Beyond this score a game is as good as decided, and even a careless move loses next to nothing.
_DECIDED = 0.7
_LOST = -0.5
#: No proof reaches back over more moves than this.
_LONGEST_ENDING = 40
#: Raised whenever a game would be graded differently, so that kept reviews are made again.
_EDITION = 3
_MOST_COSTLY = 3


class Graded(NamedTuple):
    player: Player
    played: Verdict
    #: The move played, if none is better.
    best: Verdict
    #: False where every legal move was as good as any other.
    mattered: bool
    #: Whether `loss` is exact.
    proven: bool = False
    #: Why it is an error, if it is one.
    reason: Reason | None = None
    #: In Quantum, whether a win or a loss within three turns hung on the choice.
    was_in_sight: bool = False
    #: Whether it is a Quantum error whose proof is too deep for anyone to see.
    is_opening_knowledge: bool = False

    @property
    def refutation(self) -> tuple[Move, ...]:
        """The moves that punish an error."""
        return self.played.line[1:] if self.is_error else ()

    @property
    def loss(self) -> float:
        return round(self.best.score - self.played.score, 3)

    @property
    def grade(self) -> Grade:
        return Grade.of_loss(self.loss)

    @property
    def sign(self) -> str:
        """The sign of an error that is held against the player."""
        return "" if self.is_opening_knowledge else self.grade.sign

    @property
    def verdict(self) -> str:
        if self.is_opening_knowledge:
            return "a matter of opening knowledge"
        return self.grade.phrase if self.mattered else "as good as any"

    @property
    def is_error(self) -> bool:
        return bool(self.grade.sign)

    @property
    def was_decided(self) -> bool:
        """Whether the game was as good as lost before the move, or still as good as won after."""
        return self.best.score < -_DECIDED or self.played.score > _DECIDED

    @property
    def score_for_x(self) -> float:
        """How the game stands after the move."""
        return self.played.score if self.player is Player.X else -self.played.score


def accuracy(moves: Sequence[Graded], player: Player) -> float | None:
    """A player's accuracy from 0 to 100, or None if no choice of theirs mattered."""
    own = (move for move in moves if move.player is player and move.mattered)
    losses = [move.loss for move in own if move.proven or not move.was_decided]
    if not losses:
        return None
    return round(100 * sum(0.5 ** (loss / _HALVING_LOSS) for loss in losses) / len(losses), 1)


def describe_accuracy(moves: Sequence[Graded], player: Player) -> str:
    percent = accuracy(moves, player)
    return "–" if percent is None else f"{percent:.0f}%"


def turning_point(moves: Sequence[Graded], winner: Player | None) -> int | None:
    """The index of the loser's costliest error since they last stood level, before all was lost.

    With no loser it is anyone's costliest, and among equals the last.
    """
    errors = [index for index, move in enumerate(moves) if move.is_error]
    if winner:
        errors = [index for index in errors if moves[index].player is not winner]
        level = [index for index in errors if moves[index].best.score >= -Grade.GOOD.most_lost]
        since = [index for index in errors if index >= max(level, default=0)]
        errors = [index for index in since if moves[index].best.score > _LOST] or since
    return max(errors, key=lambda index: (moves[index].loss, index), default=None)


def _combined(estimate: Judgement, half_proved: Judgement | None) -> Judgement:
    """Where the result of the move is proved but the other moves' are not, the search says how
    much better the best of those was, less however wrong it has just been shown to be."""
    if not half_proved:
        return estimate
    played, guess = half_proved.played, estimate.played.score
    loss = estimate.best.score - guess - abs(guess - played.score)
    score = min(round(played.score + loss, 3), 0.99)
    played = played._replace(line=estimate.played.line)
    best = estimate.best._replace(score=score) if score > played.score else played
    return Judgement(played, best, estimate.mattered, proven=False)


def grade(state: State, move: Move, effort: Effort, proved: Judgement | None = None) -> Graded:
    """Judge `move`, given what is `proved` of it, and explain an error. It is an engine's job."""
    judgement = (
        proved if proved and proved.proven else _combined(judge(state, move, effort), proved)
    )
    graded = Graded(state.turn, *judgement)
    if not graded.is_error:
        return graded
    reason = contrast(Verifier(state), graded.played, graded.best)
    is_deep = isinstance(state, QuantumState) and reason.kind is Kind.LONG_TERM
    return graded._replace(
        played=reason.worse, best=reason.better, reason=reason, is_opening_knowledge=is_deep
    )


def _grade_and_count(state: State, move: Move, effort: Effort, proved: Judgement | None) -> Graded:
    graded = grade(state, move, effort, proved)
    if not isinstance(state, QuantumState) or graded.is_opening_knowledge:
        return graded
    verifier = Verifier(state)
    is_won = bool(verifier.bad) and haste(state, verifier.good[0]) > 0
    was_in_sight = graded.is_error or is_won or any(haste(state, m) < 0 for m in verifier.bad)
    return graded._replace(was_in_sight=was_in_sight)


def grade_again(state: State, move: Move, by_proof: bool) -> Graded:
    """Grade a move that is tried in place of one that was reviewed."""
    proved = prove_ending([state], [move], Effort()) if by_proof else []
    return grade(state, move, Effort(), next(iter(proved), None))


def _as_stored(move: Graded) -> list[object]:
    verdicts = ([v.score, v.proven, " ".join(map(str, v.line))] for v in (move.played, move.best))
    reason = move.reason and [str(move.reason.kind), move.reason.fault, move.reason.merit]
    flags = move.mattered, move.proven, move.was_in_sight, move.is_opening_knowledge
    return [*verdicts, reason, *flags]


def _from_stored(state: State, row: Any) -> Graded:
    def verdict(score: float, proven: bool, words: str) -> Verdict:
        line, position = [], state
        for word in words.split():
            line.append(position.parse_move(word))
            position = position.play(line[-1])
        if not -1 <= score <= 1:
            raise ValueError(score)
        return Verdict(line[0], float(score), bool(proven), tuple(line))

    played, best, why, *flags = row
    mattered, proven, in_sight, is_deep = map(bool, flags)
    worse, better = verdict(*played), verdict(*best)
    reason = why and Reason(Kind(why[0]), worse, better, *map(printable, why[1:]))
    graded = Graded(state.turn, worse, better, mattered, proven, reason, in_sight, is_deep)
    if not 0 <= graded.loss <= 2 or graded.is_error != bool(reason):
        raise ValueError(row)
    return graded


class Review:
    """A game being graded. The front end runs `next_job()` and gives `take` its result.

    Unless it is given `seconds` for each position, it comes out the same every time, and is `kept`.
    """

    def __init__(
        self, match: Match, kept: KeptReviews | None = None, seconds: float | None = None
    ) -> None:
        self.game, self._winner = match.game.cut(), match.result.winner if match.result else None
        #: The moves of a set position are nobody's choice, unless they are the whole game.
        self._first_ply = len(match.opening) if len(match.opening) < self.game.ply else 0
        self._effort, self._kept = Effort(seconds), kept if seconds is None else None
        self.moves: list[Graded] = self._recalled()
        #: What could be proved of the last moves, by ply. None until that has been tried.
        self._ending: dict[int, Judgement] | None = None

    @property
    def is_complete(self) -> bool:
        return len(self.moves) == len(self.game.line)

    @property
    def turning_point(self) -> int | None:
        return turning_point(self.moves, self._winner)

    def is_like(self, other: Review) -> bool:
        return (self._name, self._first_ply) == (other._name, other._first_ply)

    def plies_of(self, sides: Collection[Player]) -> list[int]:
        plies = range(self._first_ply, len(self.moves))
        return [ply for ply in plies if self.moves[ply].player in sides]

    def costliest(self, sides: Collection[Player]) -> list[int]:
        """The plies of their worst errors, worst first. Of equal ones, the later are simpler."""
        errors = [ply for ply in self.plies_of(sides) if self.moves[ply].sign]
        return sorted(errors, key=lambda ply: (-self.moves[ply].loss, -ply))[:_MOST_COSTLY]

    def describe_turning_point(self) -> str:
        if (index := self.turning_point) is None:
            return "No turning point: no single mistake decided this game."
        move, count = self.moves[index], ordinal(self.game.numbers[index])
        played = f"{move.player} played {move.played.move} and {move.best.move} was better"
        excuse = " That is opening knowledge." * move.is_opening_knowledge
        return f"Turning point: the {count} move, where {played}.{excuse}"

    def next_job(self) -> partial[Any]:
        game, ply = self.game, len(self.moves)
        # The opening comes first, so that there is something to read during the proofs.
        if self._ending is None and len(game.line) - ply <= _LONGEST_ENDING:
            return partial(prove_ending, game.states[ply:], game.line[ply:], self._effort)
        proved = (self._ending or {}).get(ply)
        return partial(_grade_and_count, game.states[ply], game.line[ply], self._effort, proved)

    def take(self, result: Graded | list[Judgement]) -> None:
        if isinstance(result, list):
            self._ending = dict(enumerate(result, len(self.game.line) - len(result)))
        else:
            self.moves.append(result)
        if self.is_complete and self._kept:
            self._kept.store(self._name, [*map(_as_stored, self.moves)])

    @property
    def fingerprint(self) -> str:
        """Stands for the game's moves in saved progress, so it must never change."""
        state = self.game.state
        words = 1, state.variant, state.tiebreak, *self.game.line
        return hashlib.sha256(" ".join(map(str, words)).encode()).hexdigest()[:24]

    @property
    def _name(self) -> str:
        return f"{self.fingerprint}-{_EDITION}"

    def _recalled(self) -> list[Graded]:
        """The kept grades, or none if they were not kept or do not fit the game."""
        try:
            rows = self._kept.load(self._name) if self._kept else None
            states = self.game.states[:-1]
            moves = [
                _from_stored(state, row) for state, row in zip(states, rows or (), strict=True)
            ]
        except (ValueError, TypeError, IndexError, AttributeError):
            return []
        return moves if tuple(m.played.move for m in moves) == self.game.line else []

    def at(self, ply: int) -> Graded | None:
        """The move that was played in position `ply`, once it is graded."""
        return self.moves[ply] if ply < len(self.moves) else None

    def error_near(self, ply: int, step: int, side: Player | None = None) -> int | None:
        """The next error after `ply` or, with a `step` of -1, before it. It wraps round.

        With a `side`, only theirs count, unless they made none.
        """
        errors = [index for index, move in enumerate(self.moves) if move.sign][::step]
        errors = [index for index in errors if self.moves[index].player is side] or errors
        onward = (index for index in errors if (index - ply) * step > 0)
        return next(onward, errors[0] if errors else None)
