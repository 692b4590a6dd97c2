from itertools import count

import pytest

_SECONDS_PER_POSITION = 1 / 50_000


@pytest.fixture
def counted_time(monkeypatch):
    """Time passes only as a search counts positions, so it finds the same on any machine."""
    monkeypatch.setattr(
        "tictactoe_tui.engines.base.perf_counter", count(0, _SECONDS_PER_POSITION).__next__
    )
