"""Who sits where in a new game."""

from tictactoe_tui.games import Player
from tictactoe_tui.levels import Level
from tictactoe_tui.match import Seat
from tictactoe_tui.records.record import Record
from tictactoe_tui.storage.settings import Settings

_RETRY_LEVEL = Level.EXPERT


def own_seat(settings: Settings) -> Seat:
    return Seat(settings.own_name.strip() or "You")


def seats_for(
    settings: Settings, level: Level | None = None, side: Player = Player.X
) -> tuple[Seat, Seat]:
    """X and O: the pair at the keyboard, or the lone player on `side` against `level`."""
    if level:
        return _against(own_seat(settings), side, level)
    return (
        Seat(settings.first_name.strip() or "Player 1"),
        Seat(settings.second_name.strip() or "Player 2"),
    )


def retry_of(record: Record, ply: int, settings: Settings) -> Record:
    """A new game from position `ply`, with the mover's side against the computer."""
    side = record.game.states[ply].turn
    mover, opponent = record.match.seat(side), record.match.seat(side.opponent)
    person = own_seat(settings) if mover.level else mover
    return record.played_on(
        ply, *_against(person, side, opponent.level or mover.level or _RETRY_LEVEL)
    )


def _against(person: Seat, side: Player, level: Level) -> tuple[Seat, Seat]:
    computer = Seat.computer(level)
    return (person, computer) if side is Player.X else (computer, person)
