"""Turns a match into the tags of a record, and tags into a match."""

from __future__ import annotations

import re
from collections.abc import Mapping
from contextlib import nullcontext, suppress

from tictactoe_tui.games import IllegalMove, Move, Player
from tictactoe_tui.games.history import Game
from tictactoe_tui.levels import Level, strength_in
from tictactoe_tui.match import (
    Aids,
    Clock,
    Controls,
    Match,
    Result,
    Score,
    Seat,
    Series,
    Termination,
    TimeControl,
)
from tictactoe_tui.match.clock import Times
from tictactoe_tui.match.match import parse_best_of

#: Records are written in this format, and read in it and in the earlier ones.
FORMAT = 3
LINE_END = re.compile("\r\n|[\r\n\x85\u2028\u2029]")
#: These names are in lower case. A Format 1 file may hold them too, and there they mean nothing.
FORMAT_2_TAGS = frozenset(
    (
        "timecontrol",
        "timeleft",
        "timehistory",
        "bestof",
        "branch",
        "remote",
        "position",
        "tie-break",
    )
)
#: This tag marks a game against the computer that has had no undo, hint or analysis.
UNAIDED = "Unaided"
#: These tags say whose record it is, and when a game at this keyboard ended.
OWNER, ENDED = "Owner", "Ended"
#: This stands for the guest in the Remote tag of their own copy.
OWN_SEAT = "you"
RESULTS = {"x": "X", "o": "O", "draw": "draw", "*": "*", "1-0": "X", "0-1": "O", "1/2-1/2": "draw"}
RESULTS["½-½"] = "draw"

_COMPUTER = re.compile(r"Computer \((\w+)\)")
_OFF_THE_BOARD = {way.value: way for way in Termination if way is not Termination.BOARD}
_TIMES = re.compile(r"([0-9]{1,9}(?:\.[0-9]{1,9})?)/([0-9]{1,9}(?:\.[0-9]{1,9})?)")


class BadTag(ValueError):
    def __init__(self, name: str, why: object) -> None:
        super().__init__(str(why))
        self.name = name


def result_tag(result: Result | None) -> str:
    return str(result.winner or "draw") if result else "*"


def winner_in(result: str) -> Player | None:
    """Return the winner that a decided Result tag names, or None for a draw."""
    return None if result == "draw" else Player(result)


def name_in(tags: Mapping[str, str], player: Player) -> str:
    return tags.get(player, "").strip() or ("Player 1" if player is Player.X else "Player 2")


def seat_named(name: str, version: int | None) -> Seat:
    """Before Format 3 the computer had no ratings, so "Computer (1350)" was a person's name."""
    level = strength_in(parts[1]) if (parts := _COMPUTER.fullmatch(name)) else None
    return Seat(name, level if version == 3 or isinstance(level, Level) else None)


def own_side(
    seats: tuple[Seat, Seat], members: tuple[str, str] | None, own_name: str
) -> Player | None:
    """Return the side of whoever keeps the record, or None if that cannot be told."""
    for is_own in (
        [member in ("host", OWN_SEAT) for member in members or ()],
        [not seat.level and not members for seat in seats],
        [seat.name == own_name.strip() for seat in seats],
    ):
        if sum(is_own) == 1:
            return Player.X if is_own[0] else Player.O
    return None


def tags_of(match: Match) -> dict[str, str]:
    """Return the tags for a match's seats, series, clock and way of ending."""
    tags = {player.value: _seat_tag(match.seat(player)) for player in Player}
    if match.x.is_even or match.o.is_even:
        tags["EvenGame"] = "yes"
    if match.opening:
        tags["StartMoves"] = " ".join(map(str, match.opening))
    if any(match.series.earlier):
        tags["Score"] = "-".join(map(str, match.series.earlier))
    if match.series.best_of:
        tags["BestOf"] = str(match.series.best_of)
    if clock := match.clock:
        tags["TimeControl"] = str(clock.controls)
        tags["TimeLeft"] = _times_tag(clock.left)
        tags["TimeHistory"] = " ".join(map(_times_tag, clock.history))
    if match.aids is not Aids.ON:
        tags["Aids"] = match.aids.value
    if match.stopped:
        tags["Stopped"] = "yes"
    if match.decided:
        tags["Termination"] = match.decided.termination.value
    if match.decided and match.decided.is_abandoned:
        tags["Abandoned"] = "yes"
    return tags


def _seat_tag(seat: Seat) -> str:
    # The exact name is what seats the computer, so a person cannot have it.
    is_misread = not seat.level and seat_named(seat.name.strip(), FORMAT).level
    return seat.name.lower() if is_misread else seat.name


def _times_tag(times: Times) -> str:
    return "/".join(f"{seconds:.2f}".rstrip("0").rstrip(".") for seconds in times)


def take_match(game: Game, tags: dict[str, str], version: int | None) -> Match:
    """Build the match that `tags` describe and remove the tags used, or raise `BadTag`.

    With no `version`, a value that cannot be read is some other program's, and is left alone.
    """
    x, o = (seat_named(name_in(tags, player), version) for player in Player)
    if tags.get("EvenGame") == "yes" and bool(x.level) != bool(o.level):
        del tags["EvenGame"]
        x, o = (seat._replace(is_even=bool(seat.level)) for seat in (x, o))
    for player in Player:
        tags.pop(player, None)
    series, clock = take_series(tags, version), None
    with nullcontext() if version else suppress(BadTag):
        clock = _take_clock(tags, game, version) if version != 1 else None
    stopped = tags.pop("Stopped", None) is not None
    aids = Aids(tags.pop("Aids")) if tags.get("Aids") in (Aids.OFF, Aids.COACH) else Aids.ON
    result, opening = _take_result(tags, game), _take_opening(tags, game)
    return Match(game, x, o, clock, series, result, stopped, aids=aids, opening=opening)


def take_series(tags: dict[str, str], version: int | None) -> Series:
    best_of = None
    with nullcontext() if version else suppress(BadTag):
        best_of = _take_best_of(tags) if version != 1 else None
    return Series(best_of, _take_score(tags))


def take_branch(tags: dict[str, str], version: int | None) -> int | None:
    """Remove and return the Branch tag. Only this program writes it, so it has one spelling."""
    is_ours = version in (2, 3) and re.fullmatch("[0-9]{1,3}", tags.get("Branch", ""))
    return int(tags.pop("Branch")) if is_ours else None


def _key_for(tags: Mapping[str, str], name: str) -> str:
    """Return `name` in the letter case that `tags` use for it."""
    return name if name in tags else next((n for n in tags if n.lower() == name.lower()), name)


def take_members(tags: dict[str, str], version: int | None) -> tuple[str, str] | None:
    if version not in (2, 3) or len(members := tags.get("Remote", "").split()) != 2:
        return None
    del tags["Remote"]
    return members[0], members[1]


def _take_score(tags: dict[str, str]) -> Score:
    if not (parts := re.fullmatch(r"(\d{1,6})-(\d{1,6})-(\d{1,6})", tags.get("Score", ""))):
        return Score()
    del tags["Score"]
    return Score(*map(int, parts.groups()))


def _take_result(tags: dict[str, str], game: Game) -> Result | None:
    claimed = RESULTS.get(tags.get("Result", "").strip().lower(), "*")
    name = _key_for(tags, "Termination")
    termination = _OFF_THE_BOARD.get(tags.get(name, "").strip().lower())
    if game.state.outcome or claimed == "*":
        tags.pop("Result", None)
    elif termination:
        del tags["Result"], tags[name]
        is_abandoned = termination is Termination.TIME and tags.get("Abandoned") == "yes"
        if is_abandoned:
            del tags["Abandoned"]
        return Result(winner_in(claimed), termination, is_abandoned)
    return None


def _take_opening(tags: dict[str, str], game: Game) -> tuple[Move, ...]:
    """Moves that lead to no playable position are someone's own tag, which is left alone."""
    if not (words := tags.get("StartMoves", "").split()):
        return ()
    with suppress(IllegalMove):
        start = Game.start(game.state.variant, game.state.tiebreak, words)
        if not start.state.outcome:
            del tags["StartMoves"]
            return start.moves
    return ()


def _take_best_of(tags: dict[str, str]) -> int | None:
    if (name := _key_for(tags, "BestOf")) not in tags:
        return None
    try:
        best_of = parse_best_of(tags[name])
    except ValueError as error:
        raise BadTag(name, error) from error
    del tags[name]
    return best_of


def _take_clock(tags: dict[str, str], game: Game, version: int | None) -> Clock | None:
    if (name := _key_for(tags, "TimeControl")) not in tags:
        return None
    # In PGN, "40/120" is a count of moves and their seconds.
    if not version and "/" in tags[name] and tags[name].count("+") < 2:
        return None
    try:
        if version == 2:
            TimeControl.parse(tags[name])  # Format 2 has no time odds, so it refuses a "/".
        controls = Controls.parse(tags[name])
    except ValueError as error:
        raise BadTag(name, error) from error
    positions = len(game.nodes)
    history = _times_in(tags, "TimeHistory") or Clock.set_to(controls).history
    # Someone may have cut moves from the record, or added some.
    history = (*history, *history[-1:] * positions)[:positions]
    left = _times_in(tags, "TimeLeft") or history[game.ply :]
    for name in ("TimeControl", "TimeLeft", "TimeHistory"):
        tags.pop(_key_for(tags, name), None)
    return Clock(controls, left[0], history)


def _times_in(tags: Mapping[str, str], name: str) -> tuple[Times, ...]:
    name = _key_for(tags, name)
    pairs = [_TIMES.fullmatch(word) for word in tags.get(name, "").split()]
    if not all(pairs):
        raise BadTag(name, "expected X's seconds and O's, such as 178.5/180")
    return tuple(Times(float(pair[1]), float(pair[2])) for pair in pairs if pair)
