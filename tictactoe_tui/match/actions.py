"""Everything that a player, or the table, can do in a match."""

from dataclasses import dataclass

from tictactoe_tui.games import Move


@dataclass(frozen=True)
class Action:
    """The base of every action. Two of one kind are equal."""


@dataclass(frozen=True)
class Play(Action):
    """Make a move."""

    move: Move


class Undo(Action):
    """Go back to the last position that a person had to play, or reopen a resigned game."""


class Redo(Action):
    pass


class Resign(Action):
    pass


class OfferDraw(Action):
    pass


class OfferTakeback(Action):
    """Ask to go back to before one's own last move."""


class OfferRematch(Action):
    """Ask for the next game, where it takes two to start it."""


class OfferSameSides(Action):
    """Ask for a rematch in which nobody changes sides."""


class Claim(Action):
    """Win on time against an opponent who has gone. Whoever runs the table says when that is."""


class Accept(Action):
    """Accept the opponent's offer."""


class Decline(Action):
    """Decline the opponent's offer."""


class Withdraw(Action):
    """Take back one's own offer."""


class Stop(Action):
    """Give the game up with no result."""


class NextGame(Action):
    """Start another game between the same seats. They change sides after a result."""


class NextGameSameSides(NextGame):
    """Start another game, in which nobody changes sides."""


class Flag(Action):
    """Claim that the mover's time has run out."""


class TakeAdvice(Action):
    """Look at a hint or the analysis. It changes nothing, but the game is no longer unaided."""


class PauseClock(Action):
    pass


class ResumeClock(Action):
    pass
