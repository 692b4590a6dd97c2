"""Only so many visitors' engines think at once."""

import asyncio
import sys
import time
from functools import partial

import pytest

from tests.server.in_process import in_a_loop
from tests.support.ssh import eventually
from tictactoe_tui.remote.shared_engine import SLOTS, SharedEngineProcess
from tictactoe_tui.storage.files import try_to_lock

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it has no visitors")
_FOR_EVER = "while True: __import__('time').sleep(0.01)"


def free_slots(folder):
    free = 0
    for number in range(SLOTS):
        with open(folder / str(number), "a") as slot:
            free += try_to_lock(slot.fileno())
    return free


async def until(condition):
    while not condition():
        await asyncio.sleep(0.02)


@in_a_loop
async def test_a_job_waits_for_a_slot_and_a_cancelled_one_frees_its_own(home):
    engines = [SharedEngineProcess(home) for _ in range(SLOTS + 1)]
    jobs = [asyncio.create_task(e.run(partial(exec, _FOR_EVER))) for e in engines[:SLOTS]]
    await until(lambda: not free_slots(home))
    last = asyncio.create_task(engines[-1].run(partial(max, 1, 2)))
    assert not (await asyncio.wait([last], timeout=0.5))[0]
    jobs[0].cancel()
    assert await last == 2
    jobs[1].cancel()
    await asyncio.gather(*(engine.close() for engine in engines))


@in_a_loop
async def test_an_app_that_has_stalled_holds_no_slot(home):
    engine = SharedEngineProcess(home)
    job = asyncio.create_task(engine.run(partial(time.sleep, 0.5)))
    await until(lambda: free_slots(home) < SLOTS)
    eventually(lambda: free_slots(home) == SLOTS)  # This blocks the app's loop meanwhile.
    await job
    await engine.close()
