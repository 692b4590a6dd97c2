"""Measure the compiled search beside the Python one, on the same games. Needs the `fast` extra."""

import gc
import time
from contextlib import suppress
from statistics import median

from scripts.benchmarks.review import game_between_levels
from tictactoe_tui.coach.review import Review
from tictactoe_tui.engines.base import Budget, Spent
from tictactoe_tui.engines.super import fast
from tictactoe_tui.engines.super.network import shipped_network
from tictactoe_tui.engines.super.prover import Prover
from tictactoe_tui.engines.super.search import Search
from tictactoe_tui.match import Match, Seat

GAMES, WORK = 8, 40_000


def seconds_for(job, *arguments):
    started = time.process_time()
    return job(*arguments), time.process_time() - started


def search(game, is_compiled):
    engine = fast.new_search(True) if is_compiled else Search(shipped_network(), True)
    budgets = {state: Budget(positions=WORK) for state in game.states[10:31:10]}
    for state, budget in budgets.items():
        engine.best_move(state, budget, dict.fromkeys(state.legal_moves(), 0))
    return sum(WORK - budget.positions_left for budget in budgets.values())


def prove(game, is_compiled):
    budget = Budget(positions=WORK)
    engine = (
        fast.new_prover(True, budget) if is_compiled else Prover(shipped_network(), True, budget)
    )
    with suppress(Spent):
        for state in reversed(game.states[:-1]):
            engine.solve(state)
    return WORK - budget.positions_left


def review(game):
    graded = Review(Match(game, Seat(""), Seat("")))
    while not graded.is_complete:
        graded.take(graded.next_job()())
    return graded.moves


def main():
    gc.disable()
    games = [game_between_levels(seed) for seed in range(GAMES)]
    plain = [seconds_for(review, game) for game in games]
    is_loaded, seconds = seconds_for(fast.load_now)
    if not is_loaded:
        raise SystemExit("numba is missing, broken or switched off")
    print(f"loading, or compiling the first time: {seconds:.1f} s")
    compiled = [seconds_for(review, game) for game in games]
    assert [grades for grades, _ in plain] == [grades for grades, _ in compiled]
    slow, quick = (median(seconds for _, seconds in runs) for runs in (plain, compiled))
    print(f"a review: {slow:.1f} s against {quick:.2f} s")
    for job in (search, prove):
        # The two take turns, so that a change in the machine's speed falls on both.
        runs = [seconds_for(job, game, is_compiled) for game in games for is_compiled in (0, 1)]
        slow, quick = (sum(n for n, _ in r) / sum(s for _, s in r) for r in (runs[::2], runs[1::2]))
        print(
            f"{job.__name__}: {slow:,.0f} against {quick:,.0f} a second, {quick / slow:.1f} times"
        )


if __name__ == "__main__":
    main()
