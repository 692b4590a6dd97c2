import os
import time

import pytest

from tests.support.positions import BOARD_WON, LOOP, saved
from tictactoe_tui.ui.board.view import BoardView
from tictactoe_tui.ui.navigation import OpenSavedGames
from tictactoe_tui.ui.saved.game_list import GameList


@pytest.fixture
def app(start):
    saved("super", BOARD_WON, x="Sue")
    saved("quantum", LOOP, x="Quinn")
    saved("classic", "1 4 2 5 3", x="Cleo")
    saved("classic", "1 4 2 5 9 6", x="Carl", o="Sue")
    return start(OpenSavedGames())


def list_text(app):
    area = app.screen.query_one(GameList).region
    return "\n".join(row[area.x : area.right] for row in app.text.split("\n")[area.y : area.bottom])


def listed(app):
    names = {entry.x for entry in app.screen.query_one(GameList).entries}
    rows = {"Sue": "Sue –", "Quinn": "Quinn –", "Cleo": "Cleo beat", "Carl": "Sue beat Carl"}
    assert names == {name for name, row in rows.items() if f" {row}" in list_text(app)}
    return names


def test_g_and_o_go_round_the_variants_and_outcomes(app):
    everyone = listed(app)
    for names in ({"Sue"}, {"Quinn"}, {"Cleo", "Carl"}, everyone):
        app.press("g")
        assert listed(app) == names
    for names in ({"Sue", "Quinn"}, {"Cleo"}, {"Carl"}, set(), set(), set(), everyone):
        app.press("o")
        assert listed(app) == names


def test_filters_combine_and_the_title_counts(app):
    assert "2 of 4 games" in app.press("slash s U enter")
    assert listed(app) == {"Sue", "Carl"}
    app.click_on("Any game")
    assert listed(app) == {"Sue"}
    app.press("enter")
    assert app.moves == BOARD_WON


def test_a_name_may_hold_any_key_and_escape_clears_it(app):
    assert "No game fits" in app.press("slash g o d q v r")
    assert app.screen.query_one(BoardView).scene is None
    assert "Any game" in app.press("escape")
    assert len(listed(app)) == 4


def test_deleting_under_a_filter_takes_the_game_that_is_shown(app):
    app.press("g g d y g g")
    assert listed(app) == {"Sue", "Cleo", "Carl"}


def test_the_preview_shows_the_chosen_game(app):
    signs = {"Sue": "║ 1 │", "Quinn": "O₄", "Cleo": "★", "Carl": "★"}
    for _ in signs:
        chosen = app.screen.query_one(GameList).chosen
        assert app.screen.query_one(BoardView).scene.state.variant == chosen.variant
        assert signs[chosen.x] in app.text
        assert [chosen.x in row for row in app.text.split("\n") if "▸" in row] == [True]
        app.press("down")


def test_a_small_window_keeps_the_list(app):
    app.resize(36, 14)
    assert len(listed(app)) == 4


def test_games_are_divided_by_day_and_the_chosen_one_stays_in_sight(start, profile):
    for number in range(30):
        saved("classic", "5", x=f"P{number}.")
    for entry in profile.games.entries():
        days = int(entry.x[1:-1]) // 2
        when = time.mktime((*time.localtime()[:2], time.localtime()[2] - days, 12, 0, 0, 0, 0, -1))
        os.utime(entry.path, (when, when))
    app = start(OpenSavedGames())
    headings = [row.split()[0] for row in list_text(app).split("\n") if "──" in row]
    assert headings[:2] == ["Today", "Yesterday"]
    assert headings[2] == time.strftime("%Y-%m-%d", time.localtime(when_of(app, 4)))
    for key in ["down"] * 29 + ["up"] * 29:
        app.press(key)
        assert f"▸ {app.screen.query_one(GameList).chosen.x}" in app.text
    assert "Today" in app.text


def when_of(app, index):
    return app.screen.query_one(GameList).entries[index].modified
