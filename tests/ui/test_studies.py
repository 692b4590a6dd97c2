"""What a player adds on the analysis board is kept as it is made."""

import pytest

from tests.support.driving import list_games
from tests.support.positions import saved
from tictactoe_tui.ui.navigation import OpenSavedGames

WON = "1 4 2 5 3"


@pytest.fixture
def studies(profile):
    """Returns the moves and comments of every study on disk."""

    def studies():
        texts = (path.read_text("utf-8") for path in profile.studies.folder.glob("*.ttt"))
        return sorted(" ".join(text.partition("\n\n")[2].split()) for text in texts)

    return studies


def test_one_idle_try_leaves_nothing(start, studies):
    saved("classic", WON)
    app = start(OpenSavedGames())
    assert "Another move or a comment keeps it" in app.press("enter home right 9")
    app.press("escape escape enter")
    assert len(app.game.nodes[1].children) == 1
    start("study classic").press("5 q")
    assert not studies()


def test_what_is_added_to_a_game_is_there_next_time_and_the_game_is_unchanged(start, studies):
    path = saved("classic", WON).path
    before = path.read_bytes()
    assert "What you add is kept" in start(OpenSavedGames()).press("enter home right 9 8")
    assert studies() == ["1. 1 2. 4 (2. 9 3. 8) 3. 2 4. 5 5. 3"]
    for again, keys in ((OpenSavedGames(), "enter home"), (f"replay {path}", "")):
        app = start(again)
        assert "9 8" in app.press(keys)
    listed = start(OpenSavedGames()).text
    assert all(words in listed for words in ("1 game ", "Your comments and variations"))
    assert (path.read_bytes(), len(list_games())) == (before, 1)


def test_a_file_opened_by_its_path_is_never_changed(start, home):
    path = home / "theirs.ttt"
    path.write_text(WON)
    start(f"replay {path}").press("right t h m enter")
    assert "“hm”" in start(f"replay {path}").text
    assert path.read_text() == WON


def test_a_game_that_has_gone_on_since_keeps_what_was_added_to_it(start):
    start("classic --moves '5 1'")
    start(OpenSavedGames()).press("s left t o k enter")
    start("resume").press("9")
    app = start(OpenSavedGames())
    assert "“ok”" in app.press("s")
    assert app.moves == "5 1 9"


def test_a_study_from_nothing_is_under_saved_games_and_is_no_game(start, studies):
    start("study classic").press("5 1")
    assert not list_games()
    app = start()
    assert "Resume" not in app.text
    assert "0 games and 1 study" in app.choose("Saved games")
    app.press("enter 9")
    assert studies() == ["1. 5 2. 1 3. 9"]
    assert "Delete this study?" in app.press("escape d")
    app.press("y")
    assert not studies()


@pytest.mark.parametrize("keys", ["q", "escape q", "? q", "ctrl+c"])
def test_every_way_out_keeps_it_and_asks_nothing(start, studies, keys):
    app = start("study classic")
    app.press(f"5 1 {keys}")
    assert (app.app.return_code, studies()) == (0, ["1. 5 2. 1"])


def test_a_comment_that_is_cut_short_by_a_hang_up_is_kept(start, studies):
    app = start("study classic")
    app.press("5 t h a l f")
    app.app.call_later(app.app.action_leave, 129)
    app.close()
    assert studies() == ["1. 5 {half}"]


@pytest.mark.parametrize("keys", ["end d", "right 9 m"])
def test_changing_the_games_own_moves_makes_a_study_of_its_own(start, studies, keys):
    path = saved("classic", WON).path
    before, app = path.read_bytes(), start(OpenSavedGames())
    assert "The game stays as it was played" in app.press(f"enter home {keys}")
    assert "under Saved games" in app.press("y")
    assert "1 game and 1 study" in app.press("escape")
    assert (path.read_bytes(), len(studies())) == (before, 1)


def test_deleting_a_game_deletes_what_was_added_to_it(start, studies):
    saved("classic", WON)
    app = start(OpenSavedGames())
    app.press("enter home right ! escape")
    assert studies()
    assert "go with it" in " ".join(app.press("d").replace("│", "").split())
    app.press("y")
    assert not studies()


def test_two_apps_on_one_study_lose_neither_ones_work(start, studies):
    saved("classic", WON)
    first, second = start(OpenSavedGames()), start(OpenSavedGames())
    for app in (first, second):
        app.press("enter home right")
    first.press("t a enter")
    assert "under Saved games" in second.press("t b enter")
    assert [text[:8] for text in studies()] == ["1. 1 {a}", "1. 1 {b}"]


@pytest.mark.parametrize("text", ["5 5", "55 51"])
def test_a_study_that_is_damaged_or_of_another_game_is_left_as_it_is(start, profile, text):
    game = saved("classic", WON).path
    damaged = profile.studies.folder / game.name
    damaged.parent.mkdir()
    damaged.write_text(text)
    app = start(OpenSavedGames())
    assert "is left as it is" in app.press("enter")
    app.press("right !")
    assert damaged.read_text() == text


def test_on_a_full_disk_it_says_so_asks_before_leaving_and_tries_again(start, studies, disk):
    app, disk.is_full = start("study classic"), True
    assert "Not saved: no space left" in app.press("5 1")
    for keys in ("q", "n escape"):
        assert "could not be saved" in app.press(keys)
    disk.is_full = False
    assert "Settings" in app.press("n escape")
    assert studies() == ["1. 5 2. 1"]


def test_a_promotion_in_a_files_study_outlasts_the_next_comment(start, home, studies):
    path = home / "theirs.ttt"
    path.write_text(WON)
    start(f"replay {path}").press("right 9 8")
    start(OpenSavedGames()).press("enter home right right ] m")
    (promoted,) = studies()
    assert promoted.startswith("1. 1 2. 9 (2. 4")
    start(f"replay {path}").press("right t h m enter")
    assert studies() == [promoted.replace("1. 1 ", "1. 1 {hm} ")]


def test_a_pasted_comment_has_its_lines_joined_and_a_cut_is_said(start, studies):
    app = start("study classic")
    app.press("5 t")
    assert "fit" not in app.paste("one\r\ntwo")
    app.press("enter")
    assert studies() == ["1. 5 {one two}"]
    app.press("t")
    assert "Only the first 500 characters fit." in app.paste("a" * 600)
