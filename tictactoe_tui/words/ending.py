"""What each way of ending a game would mean."""

from tictactoe_tui.games import Player
from tictactoe_tui.match import Match

from .status import name_of


def needs_a_result(match: Match, is_remote: bool) -> str:
    """Why the game cannot just stop, if it cannot."""
    if is_remote and match.game.line:
        return "A game against a remote opponent needs a result"
    return "A game of a series needs a result" if match.needs_a_result else ""


def giving_up(match: Match, player: Player, is_remote: bool) -> str:
    """What happens to the game if `player` leaves it for a new one."""
    if reason := needs_a_result(match, is_remote):
        return f"{reason}, so this resigns for {name_of(match, player)}."
    return "This game stops here, and stays in your saved games."


def choices(match: Match, player: Player, is_remote: bool) -> list[str]:
    opponent = name_of(match, player.opponent)
    resign, draw = f"Resign gives the game to {opponent}.", "Draw ends it level."
    if is_remote:
        draw = f"Draw is an offer, for {opponent} to answer."
    elif match.seat(player.opponent).level:
        draw = "Draw is an offer, which the computer takes only if it stands no better."
    if reason := needs_a_result(match, is_remote):
        return [f"{reason}, so it cannot just stop.", f"{resign} {draw}"]
    if is_remote:
        return ["Stop calls it off, as no move has been made.", f"{resign} {draw}"]
    return ["Stop keeps it in your saved games, with no result.", f"{resign} {draw}"]
