"""A player's rating in each variant, which follows from their rated games against the computer."""

from __future__ import annotations

from collections.abc import Iterable
from math import exp
from operator import mul

from tictactoe_tui.levels import SCALES, Level
from tictactoe_tui.records.record import Record
from tictactoe_tui.records.tags import ENDED
from tictactoe_tui.storage.game_ids import game_id
from tictactoe_tui.storage.results import OwnGame, why_unrated
from tictactoe_tui.storage.saved_games import SavedGames


def expected_score(rating: float, against: float) -> float:
    return 1 / (1 + 10 ** min((against - rating) / 400, 10))


def rating_change(rating: float, against: float, points: float, stake: float) -> float:
    """What scoring `points`, from 0 to 1, does to `rating`. It is less than `stake` either way."""
    return stake * (points - expected_score(rating, against))


#: A rating is the best guess from all the games so far, until this many of them were close ones,
#: or there are this many in all. Then it moves by Elo's rule.
_CLOSE_GAMES, _MOST_EARLY_GAMES, _STAKE = 20, 100, 32
#: A game is close if the two ratings are this near. Others say too little about a player.
_CLOSE = 300
#: The guess is at most this far above the strongest opponent that the player has scored against.
_REACH = 500
#: The guess weighs this many possible ratings, which reach this far past each end of the scale.
_CANDIDATES, _MARGIN = 100, 300
#: After one game, the odds of a rating fall by a factor of e for each this many points above a
#: beginner's, so that a first win is not answered with an expert. With close games the doubt fades.
_DOUBT = 350
_FLOOR = 100


class Rating:
    def __init__(self, variant: str) -> None:
        self._scale = scale = SCALES[variant]
        #: The rating after each game.
        self.history: list[float] = []
        self._first = scale.rating_of(Level.BEGINNER)
        self._close_games, self._ceiling = 0, float(self._first)
        step = (scale.highest - scale.lowest + 2 * _MARGIN) / _CANDIDATES
        candidates = (scale.lowest - _MARGIN + n * step for n in range(_CANDIDATES + 1))
        #: How likely the results so far would be, for a player of each rating.
        self._likelihoods = dict.fromkeys(candidates, 1.0)

    @property
    def now(self) -> int:
        """A newcomer counts as a beginner."""
        return round(self.history[-1]) if self.history else self._first

    def add(self, against: float, points: float) -> None:
        """Counts a game in which the player scored `points`, from 0 to 1."""
        self.history.append(max(self._after(against, points), _FLOOR))

    def _after(self, against: float, points: float) -> float:
        before = self.history[-1] if self.history else self._first
        if self._close_games >= _CLOSE_GAMES or len(self.history) >= _MOST_EARLY_GAMES:
            return before + rating_change(before, against, points, _STAKE)
        self._close_games += abs(against - self._scale.rating_of(self.now)) <= _CLOSE
        if points:
            self._ceiling = max(self._ceiling, against + _REACH)
        for rating in self._likelihoods:
            expected = expected_score(rating, against)
            self._likelihoods[rating] *= expected**points * (1 - expected) ** (1 - points)
        # A result that says little must not let the fading doubt move the rating the wrong way.
        guess, did_well = self._best_guess(), points > expected_score(before, against)
        return max(guess, before) if did_well else min(guess, before)

    def _best_guess(self) -> float:
        doubt = _DOUBT * max(self._close_games, 1)
        odds = [
            likelihood * exp(-max(rating - self._first, 0) / doubt)
            for rating, likelihood in self._likelihoods.items()
        ]
        return min(sum(map(mul, odds, self._likelihoods)) / sum(odds), self._ceiling)


def rating_from(games: Iterable[OwnGame], variant: str) -> Rating:
    """Works out a rating from those of `games` that were against the computer."""
    rating = Rating(variant)
    for game in games:
        if game.entry.variant == variant and (level := game.opponent.level):
            rating.add(SCALES[variant].rating_of(level), game.points)
    return rating


def even_rating(games: SavedGames, variant: str) -> int:
    """What an even game is played at. Aided games count too. Raises `Unreadable`."""
    return rating_from(games.own_games(), variant).now


def rating_news(games: Iterable[OwnGame], record: Record, saved_as: str) -> str:
    """Says what a finished game against the computer did to the rating."""
    rated, variant = [game for game in games if game.is_rated], record.game.state.variant
    ids = [(game_id(game.entry.path), game.entry.ended) for game in rated]
    if (own := (saved_as, record.tags.get(ENDED, ""))) not in ids:
        return f"{why_unrated(record.match) or 'This game'} is not rated."
    place = ids.index(own)
    before, after, now = (rating_from(rated[:n], variant).now for n in (place, place + 1, None))
    return (
        f"Your rating: {now} ({after - before:+})."
        if after != before
        else f"Your rating stays {now}."
    )
