import pytest

from tests.support.driving import Driver


@pytest.fixture
def start(monkeypatch):
    """Starts an app. The computer does not pause for effect."""
    monkeypatch.setattr("tictactoe_tui.ui.screens.board_page._PAUSE", 0)
    monkeypatch.setattr("tictactoe_tui.ui.screens.board_page._PAUSE_AFTER_COLLAPSE", 0)
    drivers = []

    def start(*arguments, **options):
        drivers.append(Driver(*arguments, **options))
        return drivers[-1]

    yield start
    for driver in drivers:
        driver.close()
