import asyncio
import os
import signal
import sys
import time
from functools import partial
from unittest import mock

import pytest

from tests.support.positions import after
from tictactoe_tui.engines.table import analyse
from tictactoe_tui.engines.thinker import Thinker, WorkerFailed

ENDLESS = partial(analyse, after("super"), 600)
PID = partial(os.getpid)


def with_thinker(scenario):
    async def run():
        thinker = Thinker()
        try:
            await asyncio.wait_for(scenario(thinker), 60)
        finally:
            await thinker.close()

    def test():
        asyncio.run(run())

    return test


async def turns(count):
    for _ in range(count):
        await asyncio.sleep(0)


async def abandon(thinker, job, seconds=0):
    asking = asyncio.create_task(thinker.run(job))
    await asyncio.sleep(seconds)
    asking.cancel()
    await asyncio.wait([asking])


@with_thinker
async def test_cancelling_interrupts_the_job_and_its_answer_never_arrives(thinker):
    worker = await thinker.run(PID)
    await abandon(thinker, ENDLESS, 0.1)
    await abandon(thinker, partial(abs, -1))
    assert await thinker.run(PID) == worker != os.getpid()


@with_thinker
async def test_a_cancellation_is_not_lost_when_the_answer_comes_at_that_moment(thinker):
    await thinker.run(PID)
    for count in range(1, 12):
        asking = asyncio.create_task(thinker.run(PID))
        await turns(1)
        time.sleep(0.01)  # the answer is waiting in the pipe
        await turns(count)
        was_running = asking.cancel()
        await asyncio.wait([asking])
        assert asking.cancelled() == was_running


@with_thinker
async def test_it_can_be_closed_straight_after_a_cancellation(thinker):
    first = await thinker.run(PID)
    asking = asyncio.create_task(thinker.run(ENDLESS))
    await turns(5)
    asking.cancel()
    await thinker.close()
    assert await thinker.run(PID) != first


@with_thinker
async def test_jobs_asked_together_each_get_their_own_answer(thinker):
    assert await asyncio.gather(*(thinker.run(partial(abs, -n)) for n in range(3))) == [0, 1, 2]


@with_thinker
async def test_a_worker_that_dies_is_replaced_and_the_job_still_done(thinker):
    first = await thinker.run(PID)
    os.kill(first, signal.SIGTERM)
    assert await thinker.run(PID) != first


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGSTOP")
@with_thinker
async def test_a_stopped_worker_blocks_nobody_and_is_replaced(thinker):
    first = await thinker.run(PID)
    os.kill(first, signal.SIGSTOP)
    for _ in range(200):  # far more than a pipe holds
        await abandon(thinker, partial(len, bytes(4096)))
    with mock.patch("tictactoe_tui.engines.thinker._PATIENCE", (0.05, 30)):
        assert await thinker.run(PID) != first
    with pytest.raises(ProcessLookupError):
        os.kill(first, 0)


@with_thinker
async def test_a_job_that_kills_every_worker_is_given_up(thinker):
    with pytest.raises(WorkerFailed):
        await thinker.run(partial(os._exit, 1))
    assert await thinker.run(partial(abs, -1)) == 1
