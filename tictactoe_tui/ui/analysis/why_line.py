"""The line that punishes an error, played out on the board without joining the tree."""

from __future__ import annotations

from collections.abc import Callable

from textual.timer import Timer
from textual.widget import Widget

from tictactoe_tui.coach.explanations import punishment
from tictactoe_tui.coach.review import Graded
from tictactoe_tui.games.history import Game

STEP_SECONDS = 1.0


class WhyLine:
    """The refutation of `error`, which was played where `before` stands."""

    def __init__(self, before: Game, error: Graded) -> None:
        self.before, self.error = before, error
        self.game = punishment(before, error).at(before.ply + 1)
        self._timer: Timer | None = None

    def play_out(self, screen: Widget, on_step: Callable[[], None]) -> None:
        """Go on by itself, until the line ends or is stepped by hand."""

        def advance() -> None:
            self.game = self.game.at(self.game.ply + 1)
            if not self.game.undone:
                self.stop()
            on_step()

        self._timer = screen.set_interval(STEP_SECONDS, advance)

    def step(self, plies: int) -> bool:
        """Go back or on. False if that would be past either end."""
        self.stop()
        ply = self.game.ply + plies
        self.game = self.game.at(ply)
        return self.before.ply < ply <= len(self.game.line)

    def stop(self) -> None:
        if self._timer:
            self._timer.stop()
