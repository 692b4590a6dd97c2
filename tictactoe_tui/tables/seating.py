"""Who sits where in a new game."""

from tictactoe_tui.games import Player
from tictactoe_tui.levels import Level, Strength
from tictactoe_tui.match import Aids, Match, Seat
from tictactoe_tui.storage.settings import Settings
from tictactoe_tui.words.status import YOU

#: Who plays on from the analysis board, if the game itself had no computer.
_PRACTICE_LEVEL = Level.EXPERT


def seats_for(
    settings: Settings, computer: Seat | None = None, side: Player = Player.X
) -> tuple[Seat, Seat]:
    """X and O: the pair at the keyboard, or the lone player on `side` against `computer`."""
    if computer:
        person = Seat(settings.own_name.strip() or YOU)
        return (person, computer) if side is Player.X else (computer, person)
    return (
        Seat(settings.first_name.strip() or "Player 1"),
        Seat(settings.second_name.strip() or "Player 2"),
    )


def practice_level(match: Match, side: Player) -> Strength:
    """The level at which the computer takes `side`, to play on from a position of `match`."""
    return match.seat(side).level or match.seat(side.opponent).level or _PRACTICE_LEVEL


def is_a_teaching_game(match: Match) -> bool:
    """Whether it has a coach, which needs one person and one computer."""
    return match.aids is Aids.COACH and bool(match.x.level) != bool(match.o.level)
