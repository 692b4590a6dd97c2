"""Who sits where. A record names the computer's seat "Computer (level)"."""

from dataclasses import replace

from tictactoe_tui.games import Player
from tictactoe_tui.games.history import Game
from tictactoe_tui.storage.record import Record
from tictactoe_tui.storage.settings import CHOICES, Settings

_LEVEL_OF = {f"Computer ({level})": level for level in CHOICES["level"]}


def level_of(record: Record, player: Player) -> str | None:
    """The computer's level, or None for a seat at the keyboard."""
    return _LEVEL_OF.get(record.name(player))


def seated(game: Game, settings: Settings, level: str | None, side: str = "x") -> Record:
    """A new game for the people in `settings`, or for the first of them against `level`."""
    first = _person(settings.first_name) or ("You" if level else "Player 1")
    second = f"Computer ({level})" if level else _person(settings.second_name) or "Player 2"
    return Record.new(game, *((second, first) if level and side == "o" else (first, second)))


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
