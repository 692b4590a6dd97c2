"""This search and this prover leave their inner loops to the kernel, and inherit all the rest."""

from collections.abc import Callable
from contextlib import nullcontext, suppress
from functools import lru_cache
from typing import TypeVar

from numba.core import event

from tictactoe_tui.games.super import SuperState

from ...base import Budget, Spent
from ..network import Network
from ..position import View
from ..prover import NO_LIMIT, Prover
from ..search import TABLE_HALF, Search
from . import kernel
from .memory import LARGE_TABLE_HALF, Records, new_answers, new_table, weights_of

T = TypeVar("T")

_shared_weights = lru_cache(maxsize=2)(weights_of)


class CompiledSearch(Search):
    def __init__(self, network: Network, majority: bool, is_timed: bool = False) -> None:
        super().__init__(network, majority)
        table_half = LARGE_TABLE_HALF if is_timed else TABLE_HALF
        self._weights, self._tables = _shared_weights(network), new_table(majority, table_half)

    def _search(
        self, mine: View, theirs: View, target: int, depth: int, alpha: int, beta: int
    ) -> int:
        self._tables["views"] = mine, theirs
        question = target, depth, alpha, beta
        return int(_run(kernel.score_of, self._weights, self._tables, self._budget, *question))

    def _latest_best(self, mine: View, target: int) -> int | None:
        self._tables["views"] = mine
        return kernel.latest_best(self._tables, target)

    def _age_table(self) -> None:
        kernel.age_table(self._tables)


class CompiledProver(Prover):
    """Questions with a limit on the plies are small ones, and stay in Python."""

    def __init__(self, network: Network, majority: bool, budget: Budget) -> None:
        super().__init__(network, majority, budget)
        self._weights, self._tables = _shared_weights(network), new_table(majority, TABLE_HALF)
        self._slots = new_answers()

    def _known_answer(self, mine: View, target: int, goal: int, plies: int) -> bool | None:
        if plies != NO_LIMIT:
            return super()._known_answer(mine, target, goal, plies)
        self._tables["views"] = mine
        answer = kernel.known_answer(self._tables, self._slots, target, goal)
        return None if answer < 0 else bool(answer)

    def _prove(self, mine: View, theirs: View, target: int, goal: int, plies: int) -> bool:
        if plies != NO_LIMIT:
            return super()._prove(mine, theirs, target, goal, plies)
        self._tables["views"] = mine, theirs
        return _run(
            kernel.achieves, self._weights, self._tables, self.budget, self._slots, target, goal
        )


class _NoCompiling(event.Listener):
    def on_start(self, event: event.Event) -> None:
        # The block that calls Python is never cached, and compiles in a moment.
        if any(event.data["dispatcher"] is function for function in vars(kernel).values()):
            raise BlockingIOError("the kernel is not in the cache")

    def on_end(self, event: event.Event) -> None:
        pass


def warm_up(network: Network, may_compile: bool) -> None:
    """Calls each of the kernel's functions, so that numba loads or compiles them all now."""
    start, search = SuperState(), CompiledSearch(network, True)
    with nullcontext() if may_compile else event.install_listener("numba:compile", _NoCompiling()):
        search.line(start, start.legal_moves()[0])
        search.scores(start, Budget(positions=2 * kernel.POSITIONS_BETWEEN_CHECKS))
        with suppress(Spent):
            CompiledProver(network, True, Budget(positions=1)).solve(start)


def _run(
    function: Callable[..., T], weights: Records, tables: Records, budget: Budget, *rest: object
) -> T:
    """Calls the kernel within `budget`, and charges it for the work. Raises `Spent`."""
    tables["deadline"], tables["positions_left"] = budget.deadline, budget.positions_left
    try:
        return function(weights, tables, *rest)
    finally:
        budget.positions_left = tables["positions_left"].item()
