"""Below master, the Super engine errs as people do: by short sight, greed and misjudgement."""

from __future__ import annotations

from collections.abc import Iterable
from math import expm1, log1p
from random import Random
from typing import NamedTuple

from tictactoe_tui.games import Move
from tictactoe_tui.games.super import SuperMove, SuperState

from ..base import Budget, between
from .fast import new_search
from .network import SCORE_SCALE
from .position import WIN


class Handicap(NamedTuple):
    #: How many positions it may look into.
    work: float
    #: How far it misjudges each move, in units of the network's score.
    noise: float
    #: How much more it wants a small board than the board is worth.
    greed: float = 0
    #: How much it heeds what a move leaves the opponent. Below 0 it tends to help them.
    sight: float = 1

    def choose(self, state: SuperState, moves: Iterable[Move], rng: Random, seconds: float) -> Move:
        # It gets a new search, because what hints have left in the shared one would lift its play.
        search = new_search(state.tiebreak == "majority")
        # A fraction is settled by lot, since with so few positions one more is a jump in strength.
        budget = Budget(seconds, int(self.work + rng.random()))
        impressions = search.impressions(state)
        errors = {move: rng.gauss(0, self.noise) for move in moves}
        # A board to be taken gets the kindest error, so that chance never makes it pass one by.
        for_a_board = max(errors.values()) + self.greed
        bonuses = {}
        for move, error in errors.items():
            unseen = impressions[move] * (1 - self.sight) if abs(impressions[move]) < WIN else 0
            bias = for_a_board if wins_a_board(state, move) else error
            bonuses[move] = round(bias * SCORE_SCALE - unseen)
        return search.best_move(state, budget, bonuses)


#: What plays at each rating. Master's row stands for its time in pure Python, and is only neared.
STEPS = {
    300: Handicap(0, 0.3, greed=30, sight=-1),
    350: Handicap(0, 0.3, greed=15, sight=-0.45),
    600: Handicap(0, 0.3, greed=5, sight=0),
    700: Handicap(0, 0.3, greed=4, sight=0.14),
    1050: Handicap(0, 0.3, greed=0.4),
    1200: Handicap(2.5, 0.22, greed=0.25),
    1600: Handicap(25, 0.1),
    2050: Handicap(400, 0.04),
    2250: Handicap(2500, 0.028),
    2400: Handicap(60_000, 0.01),
}


def handicap_at(rating: int) -> Handicap:
    low, high, share = between(STEPS, rating)
    _, *others = (a + share * (b - a) for a, b in zip(low, high, strict=True))
    # Strength goes by doublings of the work.
    return Handicap(expm1((1 - share) * log1p(low.work) + share * log1p(high.work)), *others)


def wins_a_board(state: SuperState, move: Move) -> bool:
    assert isinstance(move, SuperMove)
    return state.play(move).winners[move.board - 1] is not None
