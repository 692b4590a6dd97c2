"""Which engine plays which variant. Each is imported only when it is needed."""

from functools import cache
from importlib import import_module
from random import Random
from typing import Any

from tictactoe_tui.games import Move, State

from .base import Engine, Verdict

_ENGINES = {
    "super": ("super.engine", "SuperEngine"),
    "quantum": ("quantum.engine", "QuantumEngine"),
    "classic": ("classic", "ClassicEngine"),
}


@cache
def engine_for(variant: str) -> Engine[Any]:
    module, name = _ENGINES[variant]
    engine: Engine[Any] = getattr(import_module(f"{__package__}.{module}"), name)()
    return engine


def analyse(state: State, seconds: float) -> list[Verdict]:
    return engine_for(state.variant).analyse(state, seconds) if state.legal_moves() else []


def choose(state: State, level: str) -> Move:
    return engine_for(state.variant).choose(state, level, Random())
