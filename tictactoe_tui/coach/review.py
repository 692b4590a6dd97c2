"""Grades a game's moves from the engine's verdicts on each position."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from tictactoe_tui.engines.base import Verdict
from tictactoe_tui.engines.table import analyse
from tictactoe_tui.games import Player
from tictactoe_tui.games.history import Game
from tictactoe_tui.match import Match

#: The most that a move of each grade loses. Throwing away a win for a draw loses 1.
GRADES = {"best": 0.0, "good": 0.1, "inaccuracy": 0.25, "mistake": 1.0, "blunder": 2.0}
_SIGNS = {"inaccuracy": "?!", "mistake": "?", "blunder": "??"}
_JUDGEMENTS = {
    "best": "the best move",
    "good": "a good move",
    "inaccuracy": "an inaccuracy",
    "mistake": "a mistake",
    "blunder": "a blunder",
}
#: A move's accuracy halves with each loss of this much.
_HALVING_LOSS = 0.25
_LOST = -0.5
_SECONDS_A_GAME = 11.0
_SECONDS_A_POSITION = 0.3


class Graded(NamedTuple):
    player: Player
    played: Verdict
    #: The move played, if none is better.
    best: Verdict
    #: False where every legal move was as good as any other.
    mattered: bool

    @property
    def loss(self) -> float:
        return round(self.best.score - self.played.score, 3)

    @property
    def grade(self) -> str:
        return next(grade for grade, most in GRADES.items() if self.loss <= most)

    @property
    def sign(self) -> str:
        return _SIGNS.get(self.grade, "")

    @property
    def judgement(self) -> str:
        return _JUDGEMENTS[self.grade] if self.mattered else "as good as any"

    @property
    def is_error(self) -> bool:
        return self.grade in _SIGNS

    @property
    def score_for_x(self) -> float:
        """How the game stands after the move."""
        return self.played.score if self.player is Player.X else -self.played.score


def seconds_per_position(game: Game) -> float:
    return min(_SECONDS_A_POSITION, _SECONDS_A_GAME / max(len(game.line), 1))


def grade(game: Game, index: int, verdicts: Sequence[Verdict]) -> Graded:
    """Move `index` of `game`, from the verdicts on the position before it."""
    played = next(verdict for verdict in verdicts if verdict.move == game.line[index])
    best = verdicts[0] if verdicts[0].score > played.score else played
    return Graded(game.states[index].turn, played, best, verdicts[0].score > verdicts[-1].score)


def accuracy(moves: Sequence[Graded], player: Player) -> float | None:
    """From 0 to 100, or None if no choice of theirs mattered."""
    losses = [move.loss for move in moves if move.player is player and move.mattered]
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
        level = [index for index in errors if moves[index].best.score >= -GRADES["good"]]
        since = [index for index in errors if index >= max(level, default=0)]
        errors = [index for index in since if moves[index].best.score > _LOST] or since
    return max(errors, key=lambda index: (moves[index].loss, index), default=None)


class Review:
    """A game being graded. The front end runs `next_job()` and gives `take` its result."""

    def __init__(self, match: Match, seconds: float | None = None) -> None:
        self.game, self._winner = match.game.cut(), match.result.winner if match.result else None
        self._seconds = seconds or seconds_per_position(self.game)
        self.moves: list[Graded] = []

    @property
    def is_complete(self) -> bool:
        return len(self.moves) == len(self.game.line)

    @property
    def turning_point(self) -> int | None:
        return turning_point(self.moves, self._winner)

    def describe_turning_point(self) -> str:
        if (index := self.turning_point) is None:
            return "No turning point: no single mistake decided this game."
        move = self.moves[index]
        played = f"{move.player} played {move.played.move} and {move.best.move} was better"
        return f"Turning point: move {self.game.numbers[index]}, where {played}."

    def next_job(self) -> partial[list[Verdict]]:
        return partial(analyse, self.game.states[len(self.moves)], self._seconds)

    def take(self, verdicts: Sequence[Verdict]) -> None:
        self.moves.append(grade(self.game, len(self.moves), verdicts))

    def at(self, ply: int) -> Graded | None:
        """The move that was played in position `ply`, once it is graded."""
        return self.moves[ply] if ply < len(self.moves) else None

    def error_near(self, ply: int, step: int) -> int | None:
        """The next error after `ply` or, with a `step` of -1, before it. It wraps round."""
        errors = [index for index, move in enumerate(self.moves) if move.is_error][::step]
        onward = (index for index in errors if (index - ply) * step > 0)
        return next(onward, errors[0] if errors else None)
