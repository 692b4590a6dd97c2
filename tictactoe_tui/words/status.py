"""What is said of a game as a whole: its terms, whose move it is, and how it ends."""

import math
from typing import NamedTuple

from tictactoe_tui.games import Player, State
from tictactoe_tui.match import Match, OfferKind, Result, Series, Termination, Terms
from tictactoe_tui.text import clipped, sentence

from .registry import WORDINGS
from .wording import without_subscripts

COMPUTER_IS_THINKING = "The computer is thinking."
#: What a lone player is called until they give a name.
YOU = "You"
#: What whoever offers does.
OFFERS = {
    OfferKind.DRAW: "offer a draw.",
    OfferKind.TAKEBACK: "ask for a takeback.",
    OfferKind.REMATCH: "offer another game, with sides swapped.",
    OfferKind.SAME_SIDES: "offer a rematch on the same sides.",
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


STOPPED = Status("Stopped", None, "This game has no result.", brief="No result.")


def name_of(match: Match, player: Player) -> str:
    return clipped(match.seat(player).name, _LONGEST_NAME)


def does(name: str, action: str) -> str:
    """Makes "take the centre." into "Ann takes the centre.", or "You take the centre."."""
    return f"{name} {action if name == YOU else action.replace(' ', 's ', 1)}"


def news_of(match: Match, plies: int = 1, spoken: bool = False) -> str:
    """Announces the latest of the last `plies` moves that is worth it, if the game goes on."""
    game = match.game
    for ply in range(game.ply, max(game.ply - plies, 0), -1) if match.mover else ():
        before, after = game.states[ply - 1 : ply + 1]
        if news := WORDINGS[before.variant].news(before, game.line[ply - 1], after):
            return does(name_of(match, before.turn), without_subscripts(news) if spoken else news)
    return ""


def position_status(
    state: State, picked: int | None = None, name: str = "", spoken: bool = False
) -> Status:
    """Says what `name` is to do, after picking the square `picked`. `spoken` leaves out signs."""
    if outcome := state.outcome:
        return Status(outcome.headline, outcome.winner, sentence(outcome.explanation))
    verb, request = WORDINGS[state.variant].prompt(state, picked)
    request = without_subscripts(request) if spoken else request
    brief = request[0].upper() + request[1:]
    text = brief if name in ("", YOU) else f"{name}, {request}"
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


def how_in_brief(match: Match) -> str:
    """Says in two or three words how a finished game ended."""
    assert match.result is not None
    if not (outcome := match.game.state.outcome):
        by = {Termination.RESIGNATION: "resignation", Termination.AGREEMENT: "agreed"}
        return (
            "by forfeit"
            if match.result.is_abandoned
            else by.get(match.result.termination, "on time")
        )
    if outcome.reason == "line":
        return "diagonal" if "diagonal" in outcome.lines[0].name else outcome.lines[0].name
    return "no line" if not outcome.winner else "more boards" if outcome.boards else "on tiebreak"


def game_label(series: Series) -> str:
    """Returns a label such as "game 2 of 5", or "" outside a best-of series."""
    if not (best_of := series.best_of):
        return ""
    number = sum(series.earlier) + 1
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


def giving_up(match: Match, player: Player, needs_a_result: str) -> str:
    """What happens to the game if `player` leaves it for a new one."""
    if needs_a_result:
        return sentence(f"{needs_a_result}, so this resigns for {name_of(match, player)}")
    return "This game stops here, and stays in your saved games."


def ways_to_end(match: Match, player: Player, needs_a_result: str, is_remote: bool) -> list[str]:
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


def describe(terms: Terms) -> str:
    """Return a phrase such as "Super 3+2, best of 3". The default tiebreak is left out."""
    wording = WORDINGS[terms.variant]
    parts = [f"{wording.name} {terms.clock or 'untimed'}"]
    if tiebreak := wording.unusual(terms.tiebreak):
        parts.append(tiebreak)
    if terms.best_of:
        parts.append(f"best of {terms.best_of}")
    if terms.moves:
        parts.append("from a position")
    return ", ".join(parts)
