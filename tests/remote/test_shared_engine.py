"""Only so many visitors' engines think at once."""

import asyncio
import sys

import pytest

from tests.server.in_process import in_a_loop
from tictactoe_tui.engines.process import EngineProcess
from tictactoe_tui.remote.shared_engine import SLOTS, SharedEngineProcess


@pytest.mark.skipif(sys.platform == "win32", reason="it has no visitors")
@in_a_loop
async def test_a_job_waits_for_a_slot_and_a_cancelled_one_frees_its_own(home, monkeypatch):
    monkeypatch.setattr("tictactoe_tui.remote.shared_engine._POLL_SECONDS", 0)
    started = asyncio.Queue()

    async def think_for_ever(_, job):
        started.put_nowait(job)
        await asyncio.Event().wait()

    monkeypatch.setattr(EngineProcess, "run", think_for_ever)
    jobs = [
        asyncio.create_task(SharedEngineProcess(home / "slots").run(n)) for n in range(SLOTS + 1)
    ]
    assert [await started.get() for _ in range(SLOTS)] == [*range(SLOTS)]
    for _ in range(3):
        await asyncio.sleep(0)  # The last job tries for a slot at each turn of the loop.
    assert started.empty()
    jobs[0].cancel()
    assert await started.get() == SLOTS
