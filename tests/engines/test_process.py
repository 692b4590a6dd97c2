import asyncio
import os
import select
import signal
import sys
from functools import partial
from pathlib import Path
from unittest import mock

import pytest

from tests.support.positions import after
from tictactoe_tui.engines.process import EngineProcess, WorkerFailed
from tictactoe_tui.engines.registry import analyse

ENDLESS = partial(analyse, after("super"), 600)
PID = partial(os.getpid)


def with_engine(scenario):
    async def run():
        engine = EngineProcess()
        try:
            await asyncio.wait_for(scenario(engine), 60)
        finally:
            await engine.close()

    def test():
        # A worker that is slow to start on a busy machine must not be taken for a silent one.
        with mock.patch("tictactoe_tui.engines.process._TIMEOUTS", (60, 60)):
            asyncio.run(run())

    return test


async def turns(count):
    for _ in range(count):
        await asyncio.sleep(0)


async def abandon(engine, job, has_started=lambda: True):
    asking = asyncio.create_task(engine.run(job))
    await turns(1)
    while not has_started():
        await asyncio.sleep(0.001)
    asking.cancel()
    await asyncio.wait([asking])


@with_engine
async def test_cancelling_interrupts_the_job_and_its_answer_never_arrives(engine):
    worker = await engine.run(PID)
    started = Path("started").absolute()
    announced = partial(exec, "started.touch(); job()", {"started": started, "job": ENDLESS})
    await abandon(engine, announced, started.exists)
    await abandon(engine, partial(abs, -1))
    assert await engine.run(PID) == worker != os.getpid()


@pytest.mark.skipif(sys.platform == "win32", reason="selects on a pipe")
@with_engine
async def test_a_cancellation_is_not_lost_when_the_answer_comes_at_that_moment(engine):
    await engine.run(PID)
    answers = engine._process._transport.get_pipe_transport(1).get_extra_info("pipe")
    for count in range(1, 12):
        asking = asyncio.create_task(engine.run(PID))
        await turns(1)
        assert select.select([answers], [], [], 60)[0]
        await turns(count)
        was_running = asking.cancel()
        await asyncio.wait([asking])
        assert asking.cancelled() == was_running


@with_engine
async def test_it_can_be_closed_straight_after_a_cancellation(engine):
    first = await engine.run(PID)
    asking = asyncio.create_task(engine.run(ENDLESS))
    await turns(5)
    asking.cancel()
    await engine.close()
    assert await engine.run(PID) != first


@with_engine
async def test_jobs_asked_together_each_get_their_own_answer(engine):
    assert await asyncio.gather(*(engine.run(partial(abs, -n)) for n in range(3))) == [0, 1, 2]


@with_engine
async def test_a_worker_that_dies_is_replaced_and_the_job_still_done(engine):
    first = await engine.run(PID)
    os.kill(first, signal.SIGTERM)
    assert await engine.run(PID) != first


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGSTOP")
@with_engine
async def test_a_stopped_worker_blocks_nobody_and_is_replaced(engine):
    first = await engine.run(PID)
    os.kill(first, signal.SIGSTOP)
    for _ in range(200):  # far more than a pipe holds
        await abandon(engine, partial(len, bytes(4096)))
    with mock.patch("tictactoe_tui.engines.process._TIMEOUTS", (0.05, 30)):
        assert await engine.run(PID) != first
    with pytest.raises(ProcessLookupError):
        os.kill(first, 0)


@with_engine
async def test_a_job_that_kills_every_worker_is_given_up(engine):
    with pytest.raises(WorkerFailed):
        await engine.run(partial(os._exit, 1))
    assert await engine.run(partial(abs, -1)) == 1


def test_an_idle_job_gives_way_to_any_other_and_is_then_done(tmp_path):
    async def run():
        engine = EngineProcess()
        await engine.run(partial(abs, 0))
        gate = tmp_path / "gate"
        waiting = f"import os, time\nwhile not os.path.exists({str(gate)!r}): time.sleep(0.01)"
        idle = asyncio.create_task(engine.run_when_idle(partial(exec, waiting, {})))
        await asyncio.sleep(0.1)
        assert await engine.run(partial(abs, -1)) == 1
        assert not idle.done()
        gate.touch()
        await idle
        await engine.close()

    asyncio.run(run())
