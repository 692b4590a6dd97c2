"""Enter after a typed move does no harm."""

import pytest

from tests.support.driving import playing
from tests.support.positions import LOOP
from tests.ui.test_friends import pair, wait_for_ply

BEFORE_A_LOOP = "1-9 3-7 2-8 4-6 1-5 3-5 2-5 4-5"


@pytest.mark.parametrize("key", ["enter", "space", "backspace enter"])
@pytest.mark.parametrize(
    ("variant", "moves", "keys", "move"),
    [
        ("super", "55 53", "7", "37"),
        ("super", "55 53", "3 7", "37"),
        ("quantum", BEFORE_A_LOOP, "6 9", "6-9"),
        ("quantum", "1-2 3-4 1-2", "1", "@1"),
        ("classic", "1", "2", "2"),
    ],
)
def test_it_only_shows_the_cursor(start, variant, moves, keys, move, key):
    app = start(playing(variant, moves))
    app.press(keys)
    assert not app.screen.board.shown.cursor
    app.press(key)
    assert app.moves == f"{moves} {move}"
    assert app.screen.board.shown.cursor


def test_the_second_enter_plays_and_so_does_the_first_after_an_arrow_or_a_hint(start):
    app = start(playing("super", "55 53"))
    app.press("7 enter enter")
    assert app.moves == "55 53 37 75"
    app.press("1 right enter")
    assert app.moves == "55 53 37 75 51 16"
    app.press("1 i i")
    app.finish()
    app.press("enter")
    assert app.game.ply == 8


def test_a_digit_and_enter_still_plays_the_cell_that_points_at_its_own_board(start):
    app = start(playing("super", "55 53"))
    app.press("3 enter")
    assert app.moves == "55 53 33"


@pytest.mark.parametrize(("moves", "keys"), [("53 35", "3"), ("", "5 3 5 3")])
def test_enter_after_a_refused_digit_plays_nothing(start, moves, keys):
    app = start(playing("super", moves))
    app.press(f"{keys} enter")
    assert app.moves == "53 35"


def test_a_loop_that_the_cursor_closes_waits_for_its_chooser(start):
    app = start(playing("quantum", "4-5"))
    assert "O to collapse" not in app.press("enter left enter enter")
    assert app.moves == "4-5 4-5"
    app.press("enter")
    assert app.game.ply == 3


def test_a_position_that_opens_at_a_loop_has_its_cursor(start):
    app = start(playing("quantum", LOOP))
    app.press("enter")
    assert app.game.ply == 5


def test_it_makes_no_move_of_your_own_against_the_computer(start):
    app = start(playing("super", "55 53") + " --vs beginner")
    app.press("7")
    app.wait_until(lambda: app.game.ply == 4)
    app.press("enter")
    assert app.game.ply == 4


def test_it_makes_no_move_after_a_remote_friends_reply(server):
    host, guest = pair(server, "5 1")
    host.press("right")
    host.press("3")
    wait_for_ply(guest, 3)
    guest.press("7")
    wait_for_ply(host, 4)
    assert "X to move" in host.press("enter")
    assert host.moves == "5 1 3 7"


@pytest.mark.parametrize("size", [(80, 24), (36, 14)])
def test_it_leaves_the_result_on_screen(start, size):
    app = start("classic", size)
    assert "Press Enter again" in app.press("1 4 2 5 3 enter")
    assert "X wins" in app.text
    assert "X to move" in app.press("enter")


def test_a_tap_on_the_key_bar_starts_the_rematch_at_once(start):
    app = start("classic")
    app.press("1 4 2 5 3")
    assert "X to move" in app.click_on("enter Rematch")


def test_it_leaves_the_praise_of_a_lesson_on_screen(start):
    assert "✓ Nine" in start("learn super").press("5 3 enter")


def test_a_refused_second_digit_does_not_invite_another_enter(start):
    app = start(playing("super", "35 53"))
    assert "Press Enter" not in app.press("3 5 enter")
    assert app.moves == "35 53"


def test_the_key_bar_names_what_enter_is_for_while_the_cursor_hides(start):
    app = start("quantum")
    assert "enter Pick" in app.press("1 2")
    assert "enter Collapse" in app.press("1 2")
