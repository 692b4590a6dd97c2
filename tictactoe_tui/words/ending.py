"""What each way of ending a game would mean."""

from tictactoe_tui.games import Player
from tictactoe_tui.match import Match

from .status import name_of


def giving_up(match: Match, player: Player) -> str:
    """What happens to the game if `player` leaves it for a new one."""
    if match.needs_a_result:
        return f"A game of a series needs a result, so this resigns for {name_of(match, player)}."
    return "This game stops here, and stays in your saved games."


def choices(match: Match, player: Player) -> list[str]:
    resign = f"Resign gives the game to {name_of(match, player.opponent)}."
    draw = "Draw ends it level."
    if match.seat(player.opponent).level:
        draw = "Draw is an offer, which the computer takes only if it stands no better."
    if match.needs_a_result:
        return ["A game of a series needs a result, so it cannot just stop.", f"{resign} {draw}"]
    return ["Stop keeps it in your saved games, with no result.", f"{resign} {draw}"]
