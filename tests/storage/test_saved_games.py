import errno
import os

import pytest

from tests.support.positions import game_after, notation, saved
from tictactoe_tui.storage.files import data_folder
from tictactoe_tui.storage.reader import read_record
from tictactoe_tui.storage.record import Record
from tictactoe_tui.storage.saved_games import (
    games_folder,
    latest_unfinished,
    list_games,
    open_game,
    summarise,
    tally,
)


def moves_in(path):
    return " ".join(notation(read_record(path).game.moves))


def test_a_game_with_no_move_leaves_no_file():
    assert saved("super", "").path is None
    assert list_games() == []


def test_no_name_makes_a_saved_game_unreadable():
    for code in [*range(0xA1), 0x2028, 0x2029, 0xD800, 0xFEFF]:
        assert moves_in(saved("classic", "5", x=f"a{chr(code)}b").path) == "5"


def test_two_copies_on_one_game_each_keep_their_own_moves():
    path = saved("classic", "5").path
    (record, first), (_, second) = open_game(path), open_game(path)
    first.save(record.with_game(game_after("classic", "5 1")))
    second.save(record.with_game(game_after("classic", "5 9")))
    first.save(record.with_game(game_after("classic", "5 1 2")))
    assert sorted(moves_in(entry.path) for entry in list_games()) == ["5 1 2", "5 9"]


def test_a_failed_write_leaves_the_old_file_and_no_litter(monkeypatch):
    file = saved("classic", "5")

    def disk_full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(OSError, match="No space"):
        file.save(Record.new(game_after("classic", "5 1"), "Ada", "Grace"))
    assert moves_in(file.path) == "5"
    assert list(games_folder().iterdir()) == [file.path]


@pytest.mark.parametrize("thorough", [False, True])
def test_resume_passes_over_finished_stopped_and_damaged_games(thorough):
    wanted = saved("super", "53")
    os.utime(wanted.path, (1, 1))
    saved("classic", "1 4 2 5 3")
    record, file = open_game(saved("classic", "5").path)
    file.save(record.stop())
    damaged = saved("classic", "9").path
    damaged.write_text("9 9")
    problems = []
    assert latest_unfinished(thorough, problems)[1].path == wanted.path
    assert [damaged.name in problem for problem in problems] == [True]
    assert damaged.read_text() == "9 9"


def test_the_menu_finds_a_game_without_its_note_of_recent_ones():
    path = saved("super", "53").path
    (data_folder() / "unfinished").unlink()
    assert latest_unfinished(False, [])[1].path == path


def test_the_quick_summary_agrees_with_a_full_read():
    for moves, name in [("5", 'A "b" \\'), ("1 4 2 5 3", "小明"), ("5 1 9 3 2 8 7 4 6", "")]:
        path = str(saved("classic", moves, x=name).path)
        assert summarise(0, path) == summarise(0, path, check_moves=True)


def test_a_pairs_tally_counts_both_colours():
    saved("classic", "1 4 2 5 3")
    saved("classic", "1 4 2 5 3", x="Grace", o="Ada")
    saved("classic", "1 4 2 5 9 6", x="Grace", o="Ada")
    saved("classic", "5 1 9 3 2 8 7 4 6")
    saved("classic", "1 4 2 5 3", o="Linus")
    assert tally(list_games(), "Ada", "Grace") == (2, 1, 1)
