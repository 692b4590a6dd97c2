"""Tests ideas against the engine in one position, so that only what has been checked is said."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import combinations
from statistics import fmean
from typing import Any

from tictactoe_tui.engines.base import result_for
from tictactoe_tui.engines.registry import engine_for
from tictactoe_tui.games import Move, State

from .grades import Grade
from .reasons.reason import Idea, Kind, joined
from .registry import COACHING

#: A move is about as good as the best if it loses no more than this. It is less than a review
#: allows, since a longer search may see a larger gap.
_ABOUT_EQUAL = 0.07
#: An idea is a cause if it wins back this share of a loss. With the second, no other is tried.
_HALF, _ALL = 0.5, 0.9
#: A glance is never taken to have seen less of a loss than this.
_LEAST_SEEN = 0.12
_DECISIVE = (Kind.MISSED_WIN, Kind.ALLOWED_WIN)
#: Advice must lead to a good move this often.
_MOST = 0.5
_DRAWBACK = 0.1
#: An idea is tested on this many of the worse moves that it rules out.
_MOST_TRIED = 2


class Verifier:
    """`scores` are those of the legal moves, if they are known."""

    def __init__(self, state: State, scores: Mapping[Move, float] | None = None) -> None:
        self.state, self._coaching = state, COACHING[state.variant]
        self._scores = {state: scores} if scores else {}
        self._options: dict[Move, Any] = {}

    def option(self, move: Move) -> Any:
        if move not in self._options:
            self._options[move] = self._coaching.option(self.state, move)
        return self._options[move]

    @cached_property
    def ideas(self) -> list[Idea[Any]]:
        return [*self._coaching.ideas(self.state)]

    def _scores_in(self, state: State) -> Mapping[Move, float]:
        if state not in self._scores:
            self._scores[state] = engine_for(state.variant).glance(state)
        return self._scores[state]

    @property
    def scores(self) -> Mapping[Move, float]:
        return self._scores_in(self.state)

    @cached_property
    def good(self) -> list[Move]:
        """The moves that are about as good as any, best first."""
        scores, least = self.scores, max(self.scores.values()) - _ABOUT_EQUAL
        return sorted((m for m in scores if scores[m] >= least), key=lambda m: -scores[m])

    @cached_property
    def bad(self) -> list[Move]:
        """The others, with the one that most tempts a beginner first."""
        moves = (move for move in self.scores if move not in self.good)
        return sorted(moves, key=lambda move: -self._coaching.appeal(self.option(move)))

    def followers(self, idea: Idea[Any]) -> frozenset[Move]:
        return frozenset(m for m in self.state.legal_moves() if idea.follows(self.option(m)))

    # Why a move is worse

    def cause(self, worse: Move, better: Move, loss: float) -> Idea[Any] | None:
        """The idea that wins back most of `loss`, if any wins back half. A vague one comes last."""
        # A glance may see only part of a loss, and then it is that part which has to come back.
        seen = self._worth(self.option(better).after) - self._worth(self.option(worse).after)
        loss = min(loss, max(seen, _LEAST_SEEN))
        for is_vague in (False, True):
            found, most = None, _HALF
            for idea in self.ideas:
                if idea.kind.is_vague == is_vague and most < _ALL:
                    share = self._won_back(idea, worse, better) / loss
                    if share >= most and self._is_shared(idea, worse, better):
                        # Nothing explains more than the game itself.
                        found, most = idea, _ALL if idea.kind in _DECISIVE else share
            if found:
                return found
        return None

    def _is_shared(self, idea: Idea[Any], worse: Move, better: Move) -> bool:
        """What most of the equally good moves do too is no fault."""
        least = max(self.scores.values()) - _ABOUT_EQUAL / 3
        good = {better, *(move for move in self.good if self.scores[move] >= least)} - {worse}
        return 2 * sum(bool(idea.follows(self.option(move))) for move in good) >= len(good)

    def _won_back(self, idea: Idea[Any], worse: Move, better: Move) -> float:
        bad, good = self.option(worse), self.option(better)
        if idea.follows(bad) or not (idea.follows(good) and idea.fault(bad, good)):
            return 0
        if idea.what_if:
            state, banned, spoilt = idea.what_if(bad, good)
            gain = self._worth(state, banned) - self._worth(bad.after)
            # Where two things are both needed, mending one wins nothing back. Spoiling it tells.
            if spoilt and not idea.kind.is_vague:
                return max(gain, self._worth(good.after) - self._worth(spoilt))
            return gain
        return fmean(self.scores[move] for move in self.followers(idea)) - self.scores[worse]

    def _worth(self, state: State, banned: Collection[Move] = ()) -> float:
        """The score for the player who has just moved."""
        if state.outcome:
            return result_for(self.state.turn, state)
        scores = self._scores_in(state)
        return -max((scores[m] for m in scores if m not in banned), default=max(scores.values()))

    def told(self, idea: Idea[Any], worse: Move, better: Move) -> tuple[str, str]:
        bad, good = self.option(worse), self.option(better)
        return f"{idea.fault(bad, good)}.", f"{idea.merit(good)}."

    def merits(self, ideas: Sequence[Idea[Any]], move: Move) -> str:
        # What a move gives up is admitted once, at the end.
        parts = [idea.merit(self.option(move)).partition(", though") for idea in ideas]
        return (
            joined(part[0] for part in parts) + max("".join(p[1:]) for p in parts) if parts else ""
        )

    # What leads to a good move

    def advice(
        self, at_stake: str = "", to: Move | None = None
    ) -> tuple[list[Idea[Any]], list[Move]]:
        """One or two ideas that leave the most good moves, and the moves left, best first.

        Each must be why some move that it rules out is worse. An idea that is `about` a line
        counts only if that line is named in `at_stake`. The move `to` must be among those left.
        """
        least = max(self.scores.values()) - Grade.GOOD.most_lost

        def share(moves: frozenset[Move]) -> float:
            return fmean(1 if m in self.good else 0.7 * (self.scores[m] >= least) for m in moves)

        def merit(ideas_and_moves: tuple[list[Idea[Any]], frozenset[Move]]) -> float:
            """It counts a little against advice that it is vague, or misses the best move."""
            ideas, moves = ideas_and_moves
            return share(moves) - _DRAWBACK * (ideas[0].kind.is_vague + (self.good[0] not in moves))

        enough = max(_MOST, share(frozenset(self.scores)))
        for ideas, moves in sorted(self._sets_of_ideas(at_stake), key=merit, reverse=True):
            if (
                share(moves) >= enough
                and to in (None, *moves)
                and all(self._is_borne_out(idea, moves) for idea in ideas)
            ):
                return ideas, sorted(moves, key=lambda move: (-self.scores[move], str(move)))
        return [], []

    def _sets_of_ideas(self, at_stake: str) -> Iterator[tuple[list[Idea[Any]], frozenset[Move]]]:
        telling: dict[Idea[Any], frozenset[Move]] = {}
        for idea in (idea for idea in self.ideas if idea.about in at_stake):
            moves = self.followers(idea)
            if len(moves) < len(self.scores) and not moves.isdisjoint(self.good):
                telling[idea] = moves
        sets = [ideas for size in (1, 2) for ideas in combinations(telling, size)]
        places = {idea: place for place, idea in enumerate(telling)}
        sets.sort(key=lambda ideas: (ideas[0].kind.is_vague, places[ideas[-1]], len(ideas)))
        for ideas in sets:
            moves = frozenset.intersection(*map(telling.__getitem__, ideas))
            is_needed = len(ideas) == 1 or not any(telling[i] <= {*self.good} for i in ideas)
            # Two boxes would be no idea, but the move itself.
            is_the_move = (
                sum(bool(re.search(r"box \d|use the centre", idea.advice)) for idea in ideas) > 1
            )
            if not moves.isdisjoint(self.good) and is_needed and not is_the_move:
                yield [*ideas], moves

    def _is_borne_out(self, idea: Idea[Any], moves: frozenset[Move]) -> bool:
        better = next(move for move in self.good if move in moves)
        ruled_out = [move for move in self.bad if not idea.follows(self.option(move))]
        if not (ruled_out and idea.what_if):
            others = self.scores.keys() - self.followers(idea)
            return fmean(self.scores[m] for m in moves) >= fmean(self.scores[m] for m in others)
        shown = [m for m in ruled_out if idea.fault(self.option(m), self.option(better))]
        return any(
            self._won_back(idea, move, better) >= _HALF * (self.scores[better] - self.scores[move])
            for move in shown[:_MOST_TRIED]
        )
