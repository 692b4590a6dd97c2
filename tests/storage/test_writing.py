"""Whatever is written is written whole, and can be opened again."""

import errno
import os
from dataclasses import replace

import pytest

from tests.support.positions import match_after
from tictactoe_tui.records.reader import parse_record, read_record
from tictactoe_tui.records.record import Record
from tictactoe_tui.records.source import SIZE_LIMIT
from tictactoe_tui.storage import json_file
from tictactoe_tui.storage.files import free_path, write_new

RECORD = Record.new(match_after("classic", "5"))


def with_comment(record, comment):
    return record.with_match(replace(record.match, game=record.game.commented(comment)))


def test_a_free_path_is_only_named_and_passes_over_what_is_there(home):
    assert free_path("game") == free_path("game") == home / "game.ttt"
    write_new(RECORD, home / "game.ttt")
    (home / "game-2.ttt").mkdir()
    assert free_path("game") == home / "game-3.ttt"
    assert read_record(home / "game.ttt") == RECORD


def test_a_file_that_appeared_meanwhile_is_left_alone(home):
    (path := free_path("game")).write_text("mine")
    with pytest.raises(FileExistsError):
        write_new(RECORD, path)
    assert path.read_text() == "mine"


def test_a_full_disk_leaves_no_file(home, monkeypatch):
    def disk_full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(OSError, match="No space"):
        write_new(RECORD, free_path("game"))
    assert [*home.iterdir()] == []


@pytest.mark.parametrize(
    "moves",
    ["55!51{a}}}(59?95(91)53)(52)15 53", "1-2 1-2@1(@2 3-4)3-4{a}(5-6)", "5 1(2 3(4))(3)9"],
)
def test_a_record_that_just_fits_is_written_without_numbers(home, moves):
    small = parse_record(moves)
    header = str(small).partition("\n\n")[0]
    record = with_comment(small, "é" * ((SIZE_LIMIT - len(f"{header}\n\n{moves}{{}}\n")) // 2))
    write_new(record, path := free_path("study"))
    assert read_record(path).game == parse_record(str(record)).game == record.game


def test_a_record_that_cannot_fit_is_not_written_anywhere(home, profile):
    record = with_comment(RECORD, "é" * (SIZE_LIMIT // 2))
    for write in (
        lambda: write_new(record, free_path("study")),
        lambda: profile.games.new_file().save(record),
        lambda: profile.games.keep_copy("game", record),
    ):
        with pytest.raises(OSError, match="too large to open again"):
            write()
    assert [*home.rglob("*.ttt")] == []


def test_progress_never_grows_past_what_can_be_loaded(home):
    json_file.update(path := home / "progress.json", lambda _: {"a": 1})
    with pytest.raises(OSError, match="too large to open again"):
        json_file.update(path, lambda _: {"b": "x" * SIZE_LIMIT})
    assert json_file.load(path) == {"format": 1, "a": 1}
