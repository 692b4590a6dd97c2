"""Says why a move was an error, and plays out what follows from it on the board."""

from __future__ import annotations

from collections.abc import Callable

from textual.timer import Timer

from tictactoe_tui.coach.explanations import punishment, why_wrong
from tictactoe_tui.coach.review import Graded
from tictactoe_tui.games.history import Game

from ..prose import key_hint, prose
from ..widgets.card import Card

STEP_SECONDS = 1.0


class Refutation(Card):
    """`on_step` is called as `shown` changes. With no `animation`, it waits for each `step`."""

    def __init__(self, on_step: Callable[[], None], animation: bool) -> None:
        super().__init__()
        self._on_step, self._animation = on_step, animation
        self._subject: tuple[Game, Graded] | None = None
        self._timer: Timer | None = None
        #: The position that has been reached, while it is being played out.
        self.shown: Game | None = None

    def follow(self, game: Game, graded: Graded | None) -> None:
        """`graded` was played where `game` stands."""
        subject = (game, graded) if graded and graded.is_error else None
        self.display = subject is not None
        if subject != self._subject:
            self._subject = subject
            self.stop()
        if subject:
            label = "Play it out" if not self.shown else "Next" if self.shown.undone else "Back"
            self.retitle("Why", key_hint("w", label))
            self.show([prose(why_wrong(game.state, subject[1]))])

    def step(self) -> None:
        """Start, go on a move, or after the last one go back to the error."""
        if not self._subject:
            return
        game = self.shown or punishment(*self._subject)
        self.stop()
        if game.undone:
            self.shown = game.at(game.ply + 1)
            if self._animation and self.shown.undone:
                self._timer = self.set_timer(STEP_SECONDS, self.step)
        self._on_step()

    def stop(self) -> None:
        if self._timer:
            self._timer.stop()
        self.shown = self._timer = None
