"""The compiled search gives the Python one's answers, and nothing depends on it."""

import asyncio
import os
import subprocess
import sys
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random

import pytest

from tests.engines.test_process import ENDLESS, abandon
from tests.support.matches import random_game
from tests.support.positions import match_after
from tictactoe_tui.coach.review import Review
from tictactoe_tui.engines.base import Budget, Spent
from tictactoe_tui.engines.process import EngineProcess
from tictactoe_tui.engines.registry import engine_for, warm_up
from tictactoe_tui.engines.super import fast
from tictactoe_tui.games import new_game
from tictactoe_tui.levels import Level
from tictactoe_tui.remote.shared_engine import SharedEngineProcess

TIEBREAKS = ["majority", "draw"]
IS_LOADED = partial(fast.is_loaded)


@pytest.fixture(scope="session")
def kernel_home(tmp_path_factory):
    return tmp_path_factory.mktemp("kernel")


@pytest.fixture
def with_numba(monkeypatch, kernel_home):
    """The tests share one cache, since compiling is slow."""
    pytest.importorskip("numba")
    monkeypatch.delenv("TICTACTOE_TUI_FAST")
    monkeypatch.setenv("HOME", str(kernel_home))
    monkeypatch.setenv("XDG_CACHE_HOME", str(kernel_home))


@pytest.fixture
def both(with_numba, monkeypatch):
    """Runs a function in pure Python and then with the kernel, and returns the two results."""
    subprocess.run([sys.executable, "-m", fast.__name__], check=True)
    monkeypatch.setattr(fast, "_compiled", None)

    def both(function):
        fast._compiled = None
        plain = function()
        assert fast.load_now()
        return plain, function()

    return both


@pytest.mark.parametrize("tiebreak", TIEBREAKS)
def test_the_same_scores_and_lines_for_the_same_work(both, tiebreak):
    def analyse():
        search, found = fast.new_search(tiebreak == "majority"), []
        for state in random_game("super", tiebreak, 3).states[:-1]:
            scores = search.scores(state, budget := Budget(positions=600))
            found.append((scores, [search.line(state, m) for m in scores], budget.positions_left))
        return found

    plain, compiled = both(analyse)
    assert plain == compiled


def test_the_same_scores_when_the_table_overflows(both, monkeypatch):
    def analyse():
        state = random_game("super").states[20]
        return fast.new_search(True).scores(state, Budget(positions=20_000))

    for module in ("search", "compiled.searches"):
        monkeypatch.setattr(f"tictactoe_tui.engines.super.{module}.TABLE_HALF", 300)
    plain, compiled = both(analyse)
    assert plain == compiled


@pytest.mark.parametrize("tiebreak", TIEBREAKS)
def test_the_same_proofs_at_the_same_cost(both, tiebreak):
    def prove():
        found = []
        for seed in range(8):
            prover = fast.new_prover(tiebreak == "majority", Budget(positions=6000))
            with suppress(Spent):
                for state in reversed(random_game("super", tiebreak, seed).states[:-1]):
                    result = prover.solve(state)
                    move, soon = prover.move_for(state, result), prover.solve(state, 2)
                    found.append((result, move, soon, prover.budget.positions_left))
        return found

    plain, compiled = both(prove)
    assert {result for result, *_ in plain} == {-1, 0, 1}
    assert plain == compiled


def test_the_same_grades(both):
    def grade():
        review = Review(match_after("super", " ".join(map(str, random_game("super").moves))))
        while not review.is_complete:
            review.take(review.next_job()())
        return review.moves

    plain, compiled = both(grade)
    assert plain == compiled


@pytest.mark.parametrize("level", [300, Level.CLUB, Level.EXPERT])
def test_below_master_the_same_moves(both, level):
    states, choose = random_game("super").states[:-1], engine_for("super").choose
    plain, compiled = both(lambda: [choose(state, level, Random(1)) for state in states])
    assert plain == compiled


def test_the_kernel_heeds_the_clock(both):
    def prove():
        with pytest.raises(Spent):
            fast.new_prover(True, Budget(0.01)).solve(new_game("super"))

    both(prove)


def run_with(engine, scenario):
    async def run():
        try:
            await asyncio.wait_for(scenario(engine), 300)
        finally:
            await engine.close()

    asyncio.run(run())


def test_a_worker_answers_before_the_kernel_is_ready_and_can_be_cancelled_in_it(with_numba, home):
    async def scenario(engine):
        worker = await engine.run(partial(os.getpid))
        assert not await engine.run(IS_LOADED)
        await engine.run(partial(warm_up, "super"))
        while not await engine.run(IS_LOADED):
            await asyncio.sleep(0.1)
        started = Path("started").absolute()
        announced = partial(exec, "started.touch(); job()", {"started": started, "job": ENDLESS})
        await abandon(engine, announced, started.exists)
        assert await engine.run(partial(os.getpid)) == worker

    run_with(EngineProcess(), scenario)


@pytest.mark.skipif(sys.platform == "win32", reason="it has no visitors")
def test_a_clubs_worker_never_looks_for_the_kernel(with_numba, home):
    async def scenario(engine):
        await engine.run(partial(warm_up, "super"))
        looks = f"__import__('sys').modules['{fast.__name__}'].load_in_the_background.cache_info()"
        assert await engine.run(partial(eval, f"{looks}.misses")) == 0

    run_with(SharedEngineProcess(home / "slots"), scenario)


@pytest.mark.parametrize("fault", ["ImportError", "RuntimeError"])
def test_a_broken_numba_changes_nothing(home, monkeypatch, fault):
    (home / "numba.py").write_text(f"raise {fault}")
    monkeypatch.setenv("PYTHONPATH", str(home))
    monkeypatch.setenv("XDG_CACHE_HOME", str(home))
    monkeypatch.delenv("TICTACTOE_TUI_FAST")
    code = f"import {fast.__name__} as f; print(f.load_now(), type(f.new_search(True)).__name__)"
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (ran.stdout, ran.stderr) == ("False Search\n", "")


@pytest.mark.parametrize("trouble", ["a file is cut short", "another processor"])
def test_a_cache_that_cannot_be_used_is_compiled_again_in_the_background(
    with_numba, kernel_home, monkeypatch, trouble
):
    def loads(call="load_if_compiled"):
        code = f"import {fast.__name__} as f; f.{call}(); print(f.is_loaded())"
        return subprocess.check_output([sys.executable, "-c", code], text=True) == "True\n"

    assert loads("load_now")
    assert loads()
    # The installed package has a folder of its own in the cache, beside that of the source.
    ready = max(kernel_home.rglob("ready"), key=os.path.getmtime)
    if trouble == "another processor":
        monkeypatch.setenv("NUMBA_CPU_NAME", "generic")
    else:
        file = next(ready.parent.rglob("*score_of*.nbc"))
        file.write_bytes(file.read_bytes()[:1000])
    assert not loads()
    deadline = time.monotonic() + 300
    while not ready.exists():
        assert time.monotonic() < deadline
        time.sleep(0.1)
    assert loads()
