"""Says how a game and a series stand."""

import math
from typing import NamedTuple

from tictactoe_tui.games import Player, State
from tictactoe_tui.match import Match, OfferKind, Result, Termination
from tictactoe_tui.text import clipped, sentence

from .registry import WORDINGS
from .wording import without_subscripts

COMPUTER_IS_THINKING = "The computer is thinking."
#: Each phrase follows the name of whoever offers.
OFFERS = {
    OfferKind.DRAW: "offers a draw",
    OfferKind.TAKEBACK: "asks to take their move back",
    OfferKind.REMATCH: "is ready to swap sides and play again",
    OfferKind.SAME_SIDES: "offers a rematch on the same sides",
}
#: The same, for a status of one short row.
SHORT_OFFERS = OFFERS | {
    OfferKind.TAKEBACK: "asks for a takeback",
    OfferKind.REMATCH: "offers another game",
    OfferKind.SAME_SIDES: "offers a rematch",
}
_LONGEST_NAME = 24


class Status(NamedTuple):
    #: "X to move", "O to collapse", "X wins" or "Draw".
    lead: str
    #: Whom the lead is about.
    player: Player | None
    #: A sentence. It may hold the players' names, made printable.
    text: str
    #: For a narrow window: the name of `player`, and the rest of the sentence without it.
    name: str = ""
    brief: str = ""

    def __str__(self) -> str:
        return f"{self.lead}. {self.text}"


def name_of(match: Match, player: Player) -> str:
    return clipped(match.seat(player).name, _LONGEST_NAME)


def position_status(
    state: State, picked: int | None = None, name: str = "", spoken: bool = False
) -> Status:
    """Says what `name` is to do, after picking the square `picked`. `spoken` leaves out signs."""
    if outcome := state.outcome:
        return Status(outcome.headline, outcome.winner, sentence(outcome.explanation))
    verb, request = WORDINGS[state.variant].prompt(state, picked)
    request = without_subscripts(request) if spoken else request
    brief = request[0].upper() + request[1:]
    text = f"{name}, {request}" if name else brief
    return Status(f"{state.turn} to {verb}", state.turn, text, name, brief)


def match_status(match: Match, picked: int | None = None, spoken: bool = False) -> Status:
    state, result = match.game.state, match.result
    if not result:
        return position_status(state, picked, name_of(match, state.turn), spoken)
    how = state.outcome.explanation if state.outcome else _how(match, result)
    if winner := result.winner:
        name = name_of(match, winner)
        # The sentence may start with the loser's name, which stays as it is.
        brief = sentence(how) if state.outcome else f"{how}."
        return Status(f"{winner} wins", winner, f"{name} won: {how}.", name, brief)
    both = " and ".join(name_of(match, player) for player in Player)
    if result.termination is Termination.AGREEMENT:
        return Status("Draw", None, f"{both} agreed to a draw.", brief="Both agreed to it.")
    return Status("Draw", None, f"{both} drew: {how}.", brief=sentence(how))


def _how(match: Match, result: Result) -> str:
    loser = name_of(match, result.winner.opponent) if result.winner else "one of them"
    if result.is_abandoned:
        return f"{loser} left the game"
    return {
        Termination.RESIGNATION: f"{loser} resigned",
        Termination.TIME: f"{loser} ran out of time",
    }.get(result.termination, "both agreed to it")


def series_label(match: Match) -> str:
    """Returns a label such as "game 2 of 5", or "" outside a best-of series."""
    if not (best_of := match.series.best_of):
        return ""
    number = sum(match.series.earlier) + 1
    return f"game {number} of {best_of}" if number <= best_of else "deciding game"


def series_result(match: Match, spoken: bool = False) -> str:
    """Returns a sentence once a best-of series has its winner, and "" until then."""
    if not (winner := match.series_winner):
        return ""
    most, least = sorted(match.score[:2], reverse=True)
    return f"{name_of(match, winner)} won the series {most}{' to ' if spoken else '–'}{least}."


def clock_text(seconds: float) -> str:
    """Formats the time left, rounded up so that 0:00 shows only once it has run out."""
    minutes, whole = divmod(math.ceil(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{whole:02}" if hours else f"{minutes}:{whole:02}"
