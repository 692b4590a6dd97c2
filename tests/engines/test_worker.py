import os
import signal
from functools import partial
from queue import SimpleQueue

import pytest

from tests.support.positions import after
from tictactoe_tui.engines.table import analyse
from tictactoe_tui.engines.worker_client import WorkerClient

ENDLESS = partial(analyse, after("super"), 600)


class Asker:
    def __init__(self):
        self._calls, self.heard = SimpleQueue(), []
        self.client = WorkerClient(self._calls.put)

    def ask(self, job):
        self.client.ask(job, self.heard.append, lambda: self.heard.append("failed"))

    def answer_to(self, job):
        self.ask(job)
        return self.next_answer()

    def next_answer(self):
        count = len(self.heard)
        while len(self.heard) == count:
            self._calls.get(timeout=30)()
        return self.heard[-1]


@pytest.fixture
def asker():
    asker = Asker()
    yield asker
    asker.client.close()


def test_a_newer_job_interrupts_and_only_its_answer_arrives(asker):
    worker = asker.answer_to(partial(os.getpid))
    asker.ask(ENDLESS)
    asker.ask(partial(abs, -1))
    assert asker.answer_to(partial(os.getpid)) == worker != os.getpid()
    assert asker.heard == [worker, worker]


def test_a_worker_that_dies_is_replaced_and_the_job_still_done(asker):
    first = asker.answer_to(partial(os.getpid))
    os.kill(first, signal.SIGKILL)
    assert asker.answer_to(partial(os.getpid)) not in (first, "failed")


def test_a_job_that_kills_every_worker_is_given_up(asker):
    assert asker.answer_to(partial(os._exit, 1)) == "failed"
    assert asker.answer_to(partial(abs, -1)) == 1
