import gc
import re
import weakref

import pytest

from tests.support.driving import list_games
from tests.support.matches import random_game
from tests.support.positions import LOOP, saved
from tictactoe_tui.storage.profile import Profile
from tictactoe_tui.storage.settings import Settings
from tictactoe_tui.ui.navigation import OpenSavedGames


def write_settings(text):
    path = Profile.of_user().settings_path
    path.parent.mkdir(parents=True)
    path.write_text(text)


def test_the_first_entry_resumes_with_names_and_undo_history(start):
    start(f"quantum --moves '{LOOP} @2'").press("u")
    app = start()
    assert "▸ Resume" in app.text
    assert "X to collapse" in app.press("enter")
    app.press("r")
    assert app.moves == f"{LOOP} @2"
    assert len(list_games()) == 1


def test_names_typed_in_the_set_up_may_hold_any_key(start):
    app = start()
    assert "X quinn [b]" in app.press("1 right down q u i n n space [ b ] enter enter enter")


@pytest.mark.parametrize("name", ["[/bold]", '"Ada" \\', "小明", "\x1b[2J"])
def test_names_stay_text_everywhere(start, name):
    saved("classic", "5", x=name)
    app, shown = start(), name.replace("\x1b", "?")
    assert shown in app.text
    assert shown in app.choose("Saved games")
    assert shown in app.press("d")
    assert shown in app.press("n enter")


def test_a_pasted_game_opens_and_can_be_played_on_from_any_position(start):
    app = start()
    assert 'move 2, "11": O was sent' in app.paste("53 11")
    assert "3rd move of 3" in app.paste("53 {sharp} 36 65")
    assert "· start" in app.press("home")
    assert "sharp" in app.press("right")
    app.press("9")
    assert app.moves == "53 39"


def test_the_list_shows_a_tally_replays_and_deletes_after_asking(start):
    saved("classic", "1 4 2 5 3")
    saved("classic", "1 4 2 5 3")
    app = start(OpenSavedGames())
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
    app = start(OpenSavedGames())
    assert "is left as it is" in app.press("enter")
    assert "O to move" in app.press("down enter")
    assert damaged.read_text() == "5 5"


def test_settings_are_kept(start):
    app = start()
    app.choose("Settings")
    app.press("right down right down right down right down A escape")
    expected = Settings(own_name="A", theme="light", digits="keypad", animation="off", bell="off")
    assert (Profile.of_user().settings, Profile.of_user().settings_notice) == (expected, "")


def test_broken_settings_are_announced(start):
    write_settings("{")
    assert "Using default settings" in start().text


def test_half_a_surrogate_pair_in_a_name_stays_text(start):
    write_settings(r'{"first_name": "A \ud83d"}')
    app = start("classic")
    assert "Copied" in app.press("5 c")
    assert app.app.clipboard.encode()
    assert "X A " in app.text


def test_a_new_theme_shows_at_once_and_on_the_screens_beneath(start):
    def papers():
        return {segment.style.bgcolor for strip in app.strips for segment in strip if segment.style}

    app = start()
    app.point_at("Settings")
    dark, page = papers(), next(iter(app.strips[0])).style.bgcolor
    app.press("enter right")
    assert page not in papers()
    app.press("escape")
    assert page not in papers()
    app.press("enter left escape")
    assert papers() == dark


@pytest.mark.parametrize(
    ("keys", "name"),
    [
        ("B l u e j y left a", "Bluejay"),
        ("x d a home delete A end m", "Adam"),
        ("B o b ctrl+u E v a backspace e e ctrl+h", "Eve"),
        ("a " * 30, "a" * 24),
    ],
)
def test_a_name_edits_like_any_text_field(start, keys, name):
    start().press(f"1 right down {keys} enter enter enter")
    assert Profile.of_user().settings.first_name == name


def test_a_name_can_be_pasted_but_only_once_and_only_as_text(start):
    app = start()
    app.press("1 right down")
    app.paste("Ada\x1b\nLovelace")
    app.press("enter enter enter")
    assert Profile.of_user().settings.first_name == "Ada? Lovelace"


@pytest.mark.parametrize("name", ["می\u200cنا", "👩\u200d💻"])
def test_a_joiner_typed_in_a_name_is_kept(start, name):
    start().press(f"1 right down {' '.join(name)} enter enter enter")
    assert Profile.of_user().settings.first_name == name


def test_your_own_name_is_apart_from_the_pairs(start):
    app = start()
    assert "X Ada" in app.press("1 right down A d a enter B o enter enter")
    assert "X You" in app.press("escape 1 right enter")
    app.press("escape 1")
    app.point_at("Your name")
    assert "X Cy" in app.press("C y enter enter")
    assert "X Ada" in start("classic").text


def test_the_set_up_offers_a_clock_and_a_series_and_remembers_them(start):
    app = start()
    app.press("1")
    app.point_at("Clock")
    assert "3 minutes, plus 2 seconds a move" in app.press("right right")
    app.point_at("Best of")
    text = app.press("right enter")
    assert text.count("3:00") == 2
    assert "game 1 of 3" in text
    assert "game 1 of 3" in start().press("1 enter")


def test_delete_takes_all_input_and_deletes_the_game_that_it_named(start):
    for name in ("Ann", "Bea", "Cat"):
        saved("classic", "5", x=name)
    app = start(OpenSavedGames())
    named, *others = (entry.x for entry in list_games())
    assert f"{named} against Grace" in app.press("d")
    app.scroll(5, 4, 1)
    app.click(5, 4)
    app.press("down end enter d y")
    assert [entry.x for entry in list_games()] == others


def test_one_burst_of_type_ahead_crosses_the_menu_names_dialogs_and_a_whole_game(start):
    game, app = random_game("quantum"), start()
    first, *others = (" ".join(filter(str.isdigit, str(move))) for move in game.moves)
    set_up = "2 right down A d x backspace a enter B o enter enter"
    detours = "e n ? escape n escape escape enter u r"
    app.press(" ".join([set_up, first, detours, *others]))
    assert app.game == game
    assert [(entry.x, entry.o) for entry in list_games()] == [("Ada", "Bo")]


def test_someone_alone_who_takes_the_defaults_has_an_opponent(start):
    assert "O Computer (" in start().press("1 enter")


def test_more_is_folded_and_says_what_is_not_at_its_default(start):
    app = start()
    assert re.findall(r"^ (\w+|▸ More) ", app.press("1"), re.MULTILINE)[1:5] == [
        *("Opponent", "Level", "Clock", "▸ More")
    ]
    assert "tiebreak" not in app.text.lower()
    app.point_at("Your name")
    app.paste("[[/]a\\")
    for label in ("Tiebreak", "Best of"):
        app.point_at(label)
        app.press("right")
    assert r"More      Best of 3 · Your name [[/]a\ · Tiebreak draw" in app.press("up enter")
    assert "tiebreak: draw · game 1 of 3" in app.press("up enter")
    assert "tiebreak" not in start("super").text


def test_the_clock_and_the_series_are_remembered_for_each_kind_of_opponent(start):
    app = start()
    app.press("1 right")
    for label in ("Clock", "Best of"):
        app.point_at(label)
        app.press("right")
    assert "game 1 of 3" in app.press("enter")
    again = start()
    assert "Best of 3" in again.choose("Super")
    assert "‹1+0›" in again.text
    assert "Best of" not in again.press("left")
    assert "‹Off›" in again.text
    again.press("enter")
    assert (again.screen.match.clock, again.screen.match.series.best_of) == (None, None)


def test_a_closed_screen_leaves_no_title_bar_behind(start):
    app = start("super")
    bar = weakref.ref(app.screen.title_bar)
    app.press("escape " + "? escape " * 3)
    gc.collect()
    assert bar() is None
