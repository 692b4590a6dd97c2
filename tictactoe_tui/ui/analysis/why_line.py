"""The two lines that a reason compares, drawn on the board without joining the tree."""

from __future__ import annotations

from tictactoe_tui.coach.explanations import why_wrong
from tictactoe_tui.coach.review import Graded
from tictactoe_tui.games import Move
from tictactoe_tui.games.history import Game

from ..drawing.scene import Sketch


class WhyLine:
    """First the line of `error`, which was played where `before` stands, and then the better."""

    def __init__(self, before: Game, error: Graded) -> None:
        self.before, self.error, self.reason = before, error, why_wrong(before.state, error)
        self.is_the_better = False
        #: How many moves of the line have been played. The rest are ghosts.
        self._steps = 0

    @property
    def line(self) -> tuple[Move, ...]:
        verdict = self.error.best if self.is_the_better else self.error.played
        return verdict.line or (verdict.move,)

    @property
    def game(self) -> Game:
        game = self.before
        for move in self.line[: self._steps]:
            game = game.play(move)
        return game

    @property
    def sketch(self) -> Sketch:
        return Sketch(self.line[self._steps :], self.reason.squares, self._steps + 1)

    def show_the_better(self) -> None:
        self.is_the_better, self._steps = True, 0

    def step(self, plies: int) -> bool:
        """Go back or on. False if the line is at that end already."""
        old, self._steps = self._steps, min(max(self._steps + plies, 0), len(self.line))
        return self._steps != old
