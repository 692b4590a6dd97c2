"""Which kinds of error a player makes most, and whether they are getting rarer."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from tictactoe_tui.storage.progress import Progress

from .reasons.reason import Kind

_LOG = "errors"
#: Habits are read from this many of the latest reviewed games. A trend needs at least this many.
_RECENT_REVIEWS, _REVIEWS_FOR_A_TREND = 20, 6
#: The later half of those reviews must differ from the earlier half by this factor.
_CLEAR_CHANGE = 1.3
_HABITS_NAMED = 2
_KINDS = {kind.value: kind for kind in Kind}


class Habit(NamedTuple):
    kind: Kind
    #: How often it is made in a game.
    rate: float
    trend: Literal["", "getting rarer", "no rarer", "getting commoner"]


def note_errors(game_id: str, kinds: Iterable[Kind], variant: str, progress: Progress) -> None:
    """Store the kinds of a player's errors in one game, even if there are none."""
    progress.log(_LOG, variant, " ".join(map(str, (game_id, *kinds))))


def note_sights(seen: int, offered: int, variant: str, progress: Progress) -> None:
    """Store how many of one game's decisions that were in sight the player got right."""
    with progress.together():
        progress.note("decisions seen", variant, seen)
        progress.note("decisions", variant, offered)


def describe_sights(variant: str, progress: Progress) -> str:
    """One game has too few decisions for a percentage, so they are counted over many."""
    seen, offered = (
        [count for _, count in progress.history(kind, variant)[-_RECENT_REVIEWS:]]
        for kind in ("decisions seen", "decisions")
    )
    games = f"last {len(offered)} games" if offered[1:] else "last game"
    counts = f"{sum(seen):.0f} of {sum(offered):.0f} times"
    return f"With a win or a threat in sight, you saw it {counts} in your {games}." * bool(offered)


def errors_by_game(variant: str, progress: Progress) -> list[Counter[Kind]]:
    """The errors of each reviewed game, oldest first. A later version's kinds are left out."""
    # An entry starts with the game's id, which starts with the time when the game began.
    games = (entry.split() for entry in sorted(progress.logged(_LOG, variant)))
    return [Counter(_KINDS[word] for word in words if word in _KINDS) for words in games]


def commonest(games: Sequence[Counter[Kind]]) -> list[Habit]:
    """The commonest kinds of error, among those that a player can do something about."""
    recent = games[-_RECENT_REVIEWS:]
    totals = sum(recent, Counter[Kind]())
    del totals[Kind.LONG_TERM]
    kinds = [kind for kind, _ in totals.most_common(_HABITS_NAMED)]
    return [_habit(kind, [game[kind] for game in recent]) for kind in kinds]


def _habit(kind: Kind, counts: Sequence[int]) -> Habit:
    half = len(counts) // 2
    habit = Habit(kind, sum(counts) / len(counts), "")
    earlier, later = counts[:half], counts[-half:]
    if len(counts) < _REVIEWS_FOR_A_TREND:
        return habit
    if sum(later) * _CLEAR_CHANGE < sum(earlier):
        return habit._replace(trend="getting rarer")
    is_worse = sum(later) > sum(earlier) * _CLEAR_CHANGE
    return habit._replace(trend="getting commoner" if is_worse else "no rarer")
