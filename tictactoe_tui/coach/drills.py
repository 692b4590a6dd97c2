"""Drills: early positions in which one idea decides. A search judges them, so none is a proof.

`scripts/data/mine_drills.py` writes `data/drills-VARIANT.txt`, a `row` a line.
"""

from __future__ import annotations

import zlib
from collections.abc import Collection
from functools import cache
from itertools import chain, zip_longest
from pathlib import Path
from typing import NamedTuple

from tictactoe_tui.engines.base import Verdict
from tictactoe_tui.games import Move
from tictactoe_tui.games.history import Game

from .grades import Grade
from .reasons.reason import Kind


class Drill(NamedTuple):
    variant: str
    #: The kind of error that it tempts a player into.
    kind: Kind
    moves: str
    #: For each legal move, best first: its score and its line, with spaces between.
    judged: tuple[str, ...]

    @property
    def name(self) -> str:
        """What saved progress calls it."""
        return f"{zlib.crc32(self.moves.encode()):08x}"

    @property
    def row(self) -> str:
        return "|".join((str(self.kind), self.moves, *self.judged))

    @property
    def game(self) -> Game:
        return Game.start(self.variant, None, self.moves.split())

    def verdicts(self) -> dict[Move, Verdict]:
        verdicts, start = {}, self.game.state
        for score, *words in map(str.split, self.judged):
            state, line = start, []
            for word in words:
                line.append(state.parse_move(word))
                state = state.play(line[-1])
            verdicts[line[0]] = Verdict(line[0], float(score), False, tuple(line))
        return verdicts

    @property
    def answers(self) -> list[str]:
        """Every move that a review would call good, best first."""
        rows = [row.split() for row in self.judged]
        least = float(rows[0][0]) - Grade.GOOD.most_lost
        return [move for score, move, *_ in rows if float(score) >= least]


def drill_file(variant: str) -> Path:
    return Path(__file__).with_name("data") / f"drills-{variant}.txt"


@cache
def drills(variant: str) -> tuple[Drill, ...]:
    """A variant may have none."""
    path = drill_file(variant)
    rows = (row.split("|") for row in path.read_text("ascii").splitlines()) if path.exists() else ()
    return tuple(Drill(variant, Kind(kind), moves, (*judged,)) for kind, moves, *judged in rows)


def drilled_kinds(variant: str) -> list[Kind]:
    return [*dict.fromkeys(drill.kind for drill in drills(variant))]


def next_round(
    variant: str, kinds: Collection[Kind], done: set[str], size: int = 10
) -> list[Drill]:
    """Drills of `kinds` in turn, or else of every kind. Those that are not `done` come first."""
    by_kind = ([d for d in drills(variant) if d.kind is k] for k in kinds or drilled_kinds(variant))
    mixed = filter(None, chain.from_iterable(zip_longest(*by_kind)))
    return sorted(mixed, key=lambda drill: drill.name in done)[:size]
