"""Who sits where. A record names the computer's seat "Computer (level)"."""

from dataclasses import replace

from tictactoe_tui.games import Player
from tictactoe_tui.games.history import Game
from tictactoe_tui.levels import LEVELS
from tictactoe_tui.storage.record import Record
from tictactoe_tui.storage.settings import Settings

_LEVEL_OF = {f"Computer ({level})": level for level in LEVELS}
_RETRY_LEVEL = "expert"


def level_of(record: Record, player: Player) -> str | None:
    """The computer's level, or None for a seat at the keyboard."""
    return _LEVEL_OF.get(record.name(player))


def seated(game: Game, settings: Settings, level: str | None, side: str = "x") -> Record:
    """A new game for the people in `settings`, or for the first of them against `level`."""
    first = _person(settings.first_name) or ("You" if level else "Player 1")
    second = f"Computer ({level})" if level else _person(settings.second_name) or "Player 2"
    return Record.new(game, *((second, first) if level and side == "o" else (first, second)))


def retried(record: Record, settings: Settings) -> Record:
    """A new game from where `record` stands, with the mover's side against the computer."""
    mover = record.game.state.turn
    level = level_of(record, mover.opponent) or level_of(record, mover) or _RETRY_LEVEL
    if not level_of(record, mover):
        settings = replace(settings, first_name=record.name(mover))
    return seated(record.game.cut(), settings, level, mover.lower())


def _person(name: str) -> str:
    name = name.strip()
    return name.lower() if name in _LEVEL_OF else name


def again(record: Record, swap: bool) -> Record:
    """The next game between the same players, with the running score."""
    x, o, score = record.name(Player.X), record.name(Player.O), record.score
    start = record.game.at(0).cut()
    return Record.new(start, o, x, score.swapped()) if swap else Record.new(start, x, o, score)


def branched(record: Record) -> Record:
    """A new game between the same players, from the position that `record` stands at."""
    branch = Record.new(record.game.cut(), record.name(Player.X), record.name(Player.O))
    return replace(branch, comments=record.comments)
