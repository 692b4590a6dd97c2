"""What each way of ending a game would mean. `needs_a_result` is why it cannot just stop."""

from tictactoe_tui.games import Player
from tictactoe_tui.match import Match
from tictactoe_tui.text import sentence

from .status import name_of


def giving_up(match: Match, player: Player, needs_a_result: str) -> str:
    """What happens to the game if `player` leaves it for a new one."""
    if needs_a_result:
        return sentence(f"{needs_a_result}, so this resigns for {name_of(match, player)}")
    return "This game stops here, and stays in your saved games."


def choices(match: Match, player: Player, needs_a_result: str, is_remote: bool) -> list[str]:
    """The paragraphs of the question on how to end the game."""
    opponent = name_of(match, player.opponent)
    stop, draw = "Stop keeps it in your saved games, with no result.", "Draw ends it level."
    if is_remote:
        stop = "Stop calls it off, as no move has been made."
        draw = f"Draw is an offer, for {opponent} to answer."
    elif match.seat(player.opponent).level:
        draw = "Draw is an offer, which the computer takes only if it stands no better."
    if needs_a_result:
        stop = sentence(f"{needs_a_result}, so it cannot just stop")
    return [stop, f"Resign gives the game to {opponent}. {draw}"]
