import json

import pytest

from tictactoe_tui.storage.files import data_folder
from tictactoe_tui.storage.progress import Progress
from tictactoe_tui.storage.settings import Settings, load_settings, save_settings, settings_path


def store(text):
    settings_path().parent.mkdir(parents=True)
    settings_path().write_text(text)


def test_a_change_keeps_the_other_keys_even_unknown_ones():
    store('{"theme": "light", "from_the_future": 1}')
    save_settings({"digits": "keypad"})
    assert load_settings() == (Settings(theme="light", digits="keypad"), "")
    assert json.loads(settings_path().read_text())["from_the_future"] == 1


@pytest.mark.parametrize("text", ["", "{", "[]", "[" * 100_000, "\0"], ids=range(5))
def test_a_broken_file_gives_the_defaults_and_is_kept_aside(text):
    store(text)
    settings, notice = load_settings()
    assert settings == Settings()
    assert "default settings" in notice
    save_settings({"theme": "light"})
    assert settings_path().with_suffix(".json.broken").read_text() == text


def test_one_wrong_value_costs_only_itself():
    store('{"theme": "mauve", "first_name": "Ada", "level": 7}')
    settings, notice = load_settings()
    assert settings == Settings(first_name="Ada")
    assert "theme and level" in notice


def test_a_later_versions_file_is_left_alone():
    store('{"format": 2}')
    with pytest.raises(OSError, match="format 2"):
        save_settings({"theme": "light"})
    assert settings_path().read_text() == '{"format": 2}'


def test_two_copies_add_to_each_others_progress():
    first, second = Progress(), Progress()
    first.add("puzzles", "super", "a")
    second.add("puzzles", "super", "b")
    assert Progress().done("puzzles", "super") == {"a", "b"}


def test_progress_that_cannot_be_stored_holds_for_the_run():
    data_folder().parent.write_text("a file where the folder should be")
    progress = Progress()
    progress.add("puzzles", "super", "a")
    assert progress.done("puzzles", "super") == {"a"}
    assert "this run only" in progress.take_notice()
