"""Only so many visitors' engines think at once."""

import asyncio
import sys

import pytest

from tests.server.in_process import in_a_loop, until
from tictactoe_tui.engines.process import EngineProcess
from tictactoe_tui.remote.shared_engine import SLOTS, SharedEngineProcess


@pytest.mark.skipif(sys.platform == "win32", reason="it has no visitors")
@in_a_loop
async def test_a_job_waits_for_a_slot_and_a_cancelled_one_frees_its_own(home, monkeypatch):
    started = []

    async def think_for_ever(_, job):
        started.append(job)
        await asyncio.Event().wait()

    monkeypatch.setattr(EngineProcess, "run", think_for_ever)
    jobs = [
        asyncio.create_task(SharedEngineProcess(home / "slots").run(n)) for n in range(SLOTS + 1)
    ]
    await asyncio.sleep(0.1)
    assert started == [*range(SLOTS)]
    jobs[0].cancel()
    await until(lambda: SLOTS in started)
