import json
from types import SimpleNamespace

import pytest

from tests.support.positions import ask_for_the_answer
from tictactoe_tui.coach.puzzle_run import PuzzleRun
from tictactoe_tui.storage.profile import Profile
from tictactoe_tui.storage.settings import Settings, load_settings, save_settings


def settings_path():
    return Profile.of_user().settings_path


def store(text):
    settings_path().parent.mkdir(parents=True)
    settings_path().write_text(text)


def test_a_change_keeps_the_other_keys_even_unknown_ones():
    store('{"theme": "light", "from_the_future": 1}')
    save_settings(settings_path(), {"digits": "keypad"})
    assert load_settings(settings_path()) == (Settings(theme="light", digits="keypad"), "")
    assert json.loads(settings_path().read_text())["from_the_future"] == 1


@pytest.mark.parametrize("text", ["", "{", "[]", "[" * 100_000, "\0"], ids=range(5))
def test_a_broken_file_gives_the_defaults_and_is_kept_aside(text):
    store(text)
    settings, notice = load_settings(settings_path())
    assert settings == Settings()
    assert "default settings" in notice
    save_settings(settings_path(), {"theme": "light"})
    assert settings_path().with_suffix(".json.broken").read_text() == text


def test_one_wrong_value_costs_only_itself():
    store('{"theme": "mauve", "first_name": "Ada", "level": 7}')
    settings, notice = load_settings(settings_path())
    assert settings == Settings(first_name="Ada", own_name="Ada")
    assert "theme and level" in notice


def test_a_later_versions_file_is_left_alone():
    store('{"format": 2}')
    with pytest.raises(OSError, match="format 2"):
        save_settings(settings_path(), {"theme": "light"})
    assert settings_path().read_text() == '{"format": 2}'


def test_two_copies_add_to_each_others_progress():
    first, second = Profile.of_user().progress, Profile.of_user().progress
    first.add("puzzles", "super", "a")
    second.add("puzzles", "super", "b")
    assert Profile.of_user().progress.done("puzzles", "super") == {"a", "b"}


def test_progress_that_cannot_be_stored_holds_for_the_run(home):
    (home / "data").write_text("a file where the folder should be")
    progress = Profile.of_user().progress
    progress.add("puzzles", "super", "a")
    assert progress.done("puzzles", "super") == {"a"}
    assert "this run only" in progress.take_notice()


@pytest.mark.parametrize(("stored", "own_name"), [('{"first_name": "Ada"}', "Ada"), ("{}", "")])
def test_your_own_name_starts_as_the_old_first_name_and_then_stays_apart(stored, own_name):
    store(stored)
    Profile.of_user().change_settings(first_name="Linus")
    assert Profile.of_user().settings == Settings(first_name="Linus", own_name=own_name)


def test_half_a_surrogate_pair_in_a_name_stays_text():
    store('{"first_name": "A \\ud83d"}')
    profile = Profile.of_user()
    assert profile.settings == Settings(first_name="A ?", own_name="A ?")
    assert profile.change_settings(theme="light") == ""
    assert Profile.of_user().settings == profile.settings


def test_settings_that_cannot_be_stored_hold_for_the_run(home, profile):
    (home / "config").write_text("a file where the folder should be")
    assert "this run only" in profile.change_settings(theme="light")
    assert profile.settings.theme == "light"


def test_no_window_overwrites_anothers_setting():
    older, newer = Profile.of_user(), Profile.of_user()
    newer.change_settings(own_name="Ada")
    older.change_settings(own_name="", level="club")
    assert Profile.of_user().settings == Settings(own_name="Ada", level="club")


def test_no_window_overwrites_anothers_puzzle_rating():
    first, second = (PuzzleRun("classic", Profile.of_user().progress) for _ in range(2))
    for index in range(1, 5):
        second.open(index)
        ask_for_the_answer(second)
    after_four = second.card.rating
    ask_for_the_answer(first)
    assert PuzzleRun("classic", Profile.of_user().progress).card.rating < after_four


def test_a_hint_outlasts_a_restart():
    PuzzleRun("classic", Profile.of_user().progress).hint()
    run = PuzzleRun("classic", Profile.of_user().progress)
    assert run.card.record(run.puzzle, is_solved=True) == 0
    run.open(run.index + 1)
    assert run.card.record(run.puzzle, is_solved=True) > 0


def test_damaged_progress_is_set_aside_with_a_notice_and_never_over_an_earlier_one(profile):
    path = profile.data_folder / "progress.json"
    for text, name in (('{"a": 1,}', "progress.json.broken"), ("{", "progress.json.1.broken")):
        path.write_text(text)
        progress = Profile.of_user().progress
        progress.note_practice()
        assert name in progress.take_notice()
        assert path.with_name(name).read_text() == text


@pytest.mark.parametrize(
    ("opponent", "clocks"), [("person", ("3+2", "off")), ("computer", ("off", "3+2"))]
)
def test_an_older_files_one_clock_stays_with_the_opponent_that_it_was_for(opponent, clocks):
    store(json.dumps({"opponent": opponent, "clock": "3+2"}))
    Profile.of_user().change_settings(theme="light")
    settings = Profile.of_user().settings
    assert (settings.clock, settings.own_clock) == clocks


def test_a_mac_keeps_the_folder_that_it_had_before_the_xdg_variables_counted(home, monkeypatch):
    monkeypatch.setattr("tictactoe_tui.storage.profile.sys", SimpleNamespace(platform="darwin"))
    earlier = home / "Library" / "Application Support" / "tictactoe-tui"
    Profile(earlier, earlier).change_settings(own_name="Ada")
    assert (Profile.of_user().data_folder, Profile.of_user().settings.own_name) == (earlier, "Ada")
    (home / "data" / "tictactoe-tui").mkdir(parents=True)
    assert Profile.of_user().data_folder == home / "data" / "tictactoe-tui"
