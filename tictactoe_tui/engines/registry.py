"""This table says which engine plays each variant."""

from collections.abc import Callable, Sequence
from functools import cache
from math import inf
from random import Random
from typing import Any

from tictactoe_tui.games import Move, Player, State
from tictactoe_tui.levels import Strength

from .base import Effort, Engine, Judgement, Verdict
from .quantum.engine import QuantumEngine
from .solved import ClassicEngine
from .super import fast
from .super.engine import SuperEngine

#: Whether this process is to load the compiled search when it first meets Super.
may_compile = False


ENGINES: dict[str, Callable[[], Engine[Any]]] = {
    "super": SuperEngine,
    "quantum": QuantumEngine,
    "classic": ClassicEngine,
}


@cache
def engine_for(variant: str) -> Engine[Any]:
    if variant == "super" and may_compile:
        fast.load_in_the_background()
    return ENGINES[variant]()


def warm_up(variant: str) -> None:
    engine_for(variant)


def analyse(state: State, seconds: float) -> list[Verdict]:
    return engine_for(state.variant).analyse(state, seconds) if state.legal_moves() else []


def judge(state: State, move: Move, effort: Effort) -> Judgement:
    return engine_for(state.variant).judge(state, move, effort)


def prove_ending(states: Sequence[State], moves: Sequence[Move], effort: Effort) -> list[Judgement]:
    return engine_for(states[0].variant).prove_ending(states, moves, effort)


def choose(state: State, level: Strength, seconds: float = inf) -> Move:
    return engine_for(state.variant).choose(state, level, Random(), seconds)


def score_for(player: Player, state: State, seconds: float) -> float:
    """Returns the result that `player` can expect in a game that is not over, from -1 to 1."""
    score = analyse(state, seconds)[0].score
    return score if player is state.turn else -score
