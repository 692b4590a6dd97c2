import pytest

from tests.support.driving import playing
from tests.support.positions import LOOP, saved
from tictactoe_tui.storage.saved_games import list_games
from tictactoe_tui.storage.settings import Settings, load_settings, settings_path
from tictactoe_tui.ui.screens.games import GamesScreen
from tictactoe_tui.ui.screens.menu import MenuScreen


def test_the_first_entry_resumes_with_names_and_undo_history(start):
    start(playing("quantum", f"{LOOP} @2")).press("u")
    app = start(MenuScreen)
    assert "▸ Resume" in app.text
    assert "X to collapse" in app.press("enter")
    app.press("r")
    assert app.moves == f"{LOOP} @2"
    assert len(list_games()) == 1


def test_names_typed_in_the_set_up_may_hold_any_key(start):
    app = start(MenuScreen)
    assert "X quinn [b]" in app.press("enter down q u i n n space [ b ] enter enter enter")


@pytest.mark.parametrize("name", ["[/bold]", '"Ada" \\', "小明", "\x1b[2J"])
def test_names_stay_text_everywhere(start, name):
    saved("classic", "5", x=name)
    app, shown = start(MenuScreen), name.replace("\x1b", "?")
    assert shown in app.text
    assert shown in app.press("up up enter")
    assert shown in app.press("d")
    assert shown in app.press("n enter")


def test_a_pasted_game_opens_and_can_be_played_on_from_any_position(start):
    app = start(MenuScreen)
    assert 'move 2, "11": O was sent' in app.paste("53 11")
    assert "step 3 of 3" in app.paste("53 {sharp} 36 65")
    assert "step 0 of 3" in app.press("home")
    assert "sharp" in app.press("right")
    app.press("enter 9")
    assert app.moves == "53 39"


def test_the_list_shows_a_tally_replays_and_deletes_after_asking(start):
    saved("classic", "1 4 2 5 3")
    saved("classic", "1 4 2 5 3")
    app = start(GamesScreen)
    assert "Ada 2 – 0 Grace" in app.text
    assert "X wins" in app.press("enter end")
    app.press("escape d n")
    assert len(list_games()) == 2
    assert "Ada 1 – 0 Grace" in app.press("d y")
    assert len(list_games()) == 1


def test_a_damaged_game_is_reported_and_the_others_still_open(start):
    saved("super", "53")
    damaged = saved("classic", "5").path
    damaged.write_text("5 5")
    app = start(GamesScreen)
    assert "is left as it is" in app.press("enter")
    assert "O to move" in app.press("down enter")
    assert damaged.read_text() == "5 5"


def test_settings_are_kept(start):
    start(MenuScreen).press("up enter right down right down right down A escape")
    expected = Settings("A", theme="light", digits="keypad", animation="off")
    assert load_settings() == (expected, "")


def test_broken_settings_are_announced(start):
    settings_path().parent.mkdir(parents=True)
    settings_path().write_text("{")
    assert "Using default settings" in start(MenuScreen).text
