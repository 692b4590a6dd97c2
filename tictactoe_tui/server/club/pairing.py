"""Pairs the players who are waiting in an arena."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import combinations
from typing import NamedTuple

#: X's member, and O's.
Pair = tuple[str, str]

#: How long a player waits for an opponent whom they have met less, and for any but their last.
PATIENCE_SECONDS, PATIENCE_AFTER_A_GAME = 20, 60
#: What a pair costs, where a point of difference in the standings costs 1.
_BARRED, _JUST_MET, _EACH_MEETING, _SAME_SIDE_DUE = 10**6, 1000, 100, 30


class Waiting(NamedTuple):
    member: str
    points: int
    seconds: float


class _History:
    def __init__(self, games: Sequence[Pair], barred: Collection[frozenset[str]]) -> None:
        self.barred = barred
        self.meetings = Counter(frozenset(game) for game in games)
        #: How many more games each has had as X than as O.
        self.lead: Counter[str] = Counter()
        self.last: dict[str, Pair] = {}
        for game in games:
            self.lead[game[0]] += 1
            self.lead[game[1]] -= 1
            self.last |= dict.fromkeys(game, game)

    def repetition(self, one: str, other: str) -> int:
        has_just_met = other in self.last.get(one, ()) or one in self.last.get(other, ())
        if (pair := frozenset((one, other))) in self.barred:
            return _BARRED
        return _JUST_MET * has_just_met + _EACH_MEETING * self.meetings[pair]

    def cost(self, one: Waiting, other: Waiting) -> float:
        clash = max(self.lead[one.member] * self.lead[other.member], 0)
        closeness = abs(one.points - other.points)
        return self.repetition(one.member, other.member) + _SAME_SIDE_DUE * clash + closeness

    def with_sides(self, one: str, other: str) -> Pair:
        """X goes to whoever has had it less, or else to whoever has just had O."""
        x, o = sorted((one, other), key=lambda m: (self.lead[m], self.last.get(m, "-")[0] == m))
        return x, o


def pair_up(
    waiting: Sequence[Waiting],
    busy: Collection[str],
    games: Sequence[Pair],
    barred: Collection[frozenset[str]] = (),
) -> list[Pair]:
    """Returns the games to start. `busy` will be free later, and `games` are all so far, in order.

    Whoever has waited longest gets their best opponent first. Two who have met wait a little, if
    one of them has met a busy player less. Two who are `barred` never meet.
    """
    history = _History(games, barred)
    left, pairs = sorted(waiting, key=lambda player: -player.seconds), []
    while len(left) > 1:
        first = left.pop(0)
        second = min(left, key=lambda other: history.cost(first, other))
        if history.cost(first, second) < _BARRED:
            left.remove(second)
            pairs.append((first, second))
    _swap_partners(pairs, history)
    return [
        history.with_sides(one.member, other.member)
        for one, other in pairs
        if not _had_better_wait(one, other, busy, history)
    ]


def _swap_partners(pairs: list[tuple[Waiting, Waiting]], history: _History) -> None:
    """The last to choose get what is left, so two pairs swap partners wherever that costs less."""

    def cost(two: tuple[tuple[Waiting, Waiting], ...]) -> float:
        return sum(history.cost(*pair) for pair in two)

    for _ in range(2):
        for m, n in combinations(range(len(pairs)), 2):
            (a, b), (c, d) = pairs[m], pairs[n]
            pairs[m], pairs[n] = min(((a, b), (c, d)), ((a, c), (b, d)), ((a, d), (b, c)), key=cost)


def _had_better_wait(
    one: Waiting, other: Waiting, busy: Collection[str], history: _History
) -> bool:
    repetition = history.repetition(one.member, other.member)
    patience = PATIENCE_AFTER_A_GAME if repetition >= _JUST_MET else PATIENCE_SECONDS
    if max(one.seconds, other.seconds) >= patience:
        return False
    later = (history.repetition(player.member, rival) for player in (one, other) for rival in busy)
    return any(each < repetition for each in later)
