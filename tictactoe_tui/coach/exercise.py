"""What a step of a lesson and a puzzle share, and all that their front ends need of both."""

from abc import ABC, abstractmethod

from tictactoe_tui.games import Move
from tictactoe_tui.games.history import Game

from .advice import Advice
from .hints import Hint


class Exercise(ABC):
    """A run of positions, in each of which the player has to find a move."""

    variant: str
    #: Which position of the run is open, and its game as it now stands.
    index: int
    game: Game
    advice: Advice
    #: The two steps of a hint, each once it has been asked for.
    idea: str
    answer: Hint | None

    @property
    @abstractmethod
    def is_solved(self) -> bool: ...

    @abstractmethod
    def play(self, move: Move) -> None: ...

    def open(self, index: int) -> None:
        self.index, self.advice = index, Advice.OFF_UNTIL_A_HINT
        self.idea, self.answer = "", None
        self._set_up()

    @abstractmethod
    def go_back(self) -> None:
        """Start this position again or, if there is nothing to start again, open the one before."""

    def hint(self) -> None:
        """Give the idea, and the next time the answer."""
        self.advice = Advice.FREE
        if self.idea or self.answer or not self._give_the_idea():
            self._give_the_answer()

    @abstractmethod
    def _set_up(self) -> None: ...

    @abstractmethod
    def _give_the_idea(self) -> bool:
        """Set `idea`. Return False if this position has none to give."""

    @abstractmethod
    def _give_the_answer(self) -> None: ...
