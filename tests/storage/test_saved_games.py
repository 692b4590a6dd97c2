import errno
import os
import shutil
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from tests.support.positions import match_after, notation, saved
from tictactoe_tui.coach.statistics import Statistics
from tictactoe_tui.games import Player
from tictactoe_tui.match import TimeControl
from tictactoe_tui.match.actions import Play, Resign, Stop
from tictactoe_tui.records.reader import parse_record, read_record
from tictactoe_tui.records.record import Record
from tictactoe_tui.storage.game_ids import game_id
from tictactoe_tui.storage.listing import summarise, tally
from tictactoe_tui.storage.saved_games import SavedGames


@pytest.fixture
def games(profile):
    return profile.games


def after(record, action):
    return record.with_match(record.match.apply(Player.X, action, 0))


def to_resume(games):
    found = games.latest_unfinished([])
    return found and found[1].path


def moves_in(path):
    return " ".join(notation(read_record(path).game.moves))


def conflict_copy(path, moves=None):
    """Copy a game as a sync tool does, with other moves in the copy if they are given."""
    copy = shutil.copy(path, path.with_name(f"{path.stem}.sync-conflict-1.ttt"))
    if moves is not None:
        match = replace(read_record(path).match, game=parse_record(moves).game)
        copy.write_bytes(read_record(path).with_match(match).encoded())
    return copy


def test_a_game_with_no_move_leaves_no_file(games):
    assert saved("super", "").path is None
    assert games.entries() == []


def test_no_name_makes_a_saved_game_unreadable():
    for code in [*range(0xA1), 0x2028, 0x2029, 0xD800, 0xFEFF]:
        assert moves_in(saved("classic", "5", x=f"a{chr(code)}b").path) == "5"


def test_two_copies_on_one_game_each_keep_their_own_moves(games):
    path = saved("classic", "5").path
    (record, first), (_, second) = games.open(path), games.open(path)
    first.save(record.with_match(match_after("classic", "5 1")))
    second.save(record.with_match(match_after("classic", "5 9")))
    first.save(record.with_match(match_after("classic", "5 1 2")))
    assert sorted(moves_in(entry.path) for entry in games.entries()) == ["5 1 2", "5 9"]


def test_a_failed_write_leaves_the_old_file_and_no_litter(games, monkeypatch):
    file = saved("classic", "5")

    def disk_full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(OSError, match="No space"):
        file.save(Record.new(match_after("classic", "5 1")))
    assert moves_in(file.path) == "5"
    assert list(games.folder.iterdir()) == [file.path]


def test_resume_passes_over_finished_stopped_and_damaged_games(games):
    wanted = saved("super", "53")
    os.utime(wanted.path, (1, 1))
    saved("classic", "1 4 2 5 3")
    record, file = games.open(saved("classic", "5").path)
    file.save(after(record, Stop()))
    damaged = saved("classic", "9").path
    damaged.write_text("9 9")
    problems = []
    assert games.latest_unfinished(problems)[1].path == wanted.path
    assert [damaged.name in problem for problem in problems] == [True]
    assert damaged.read_text() == "9 9"


def test_the_quick_summary_agrees_with_a_full_read():
    for moves, name in [("5", 'A "b" \\'), ("1 4 2 5 3", "小明"), ("5 1 9 3 2 8 7 4 6", "")]:
        path = str(saved("classic", moves, x=name).path)
        assert summarise(0, path) == summarise(0, path, check_moves=True)


def test_a_pairs_tally_counts_both_colours(games):
    saved("classic", "1 4 2 5 3")
    saved("classic", "1 4 2 5 3", x="Grace", o="Ada")
    saved("classic", "1 4 2 5 9 6", x="Grace", o="Ada")
    saved("classic", "5 1 9 3 2 8 7 4 6")
    saved("classic", "1 4 2 5 3", o="Linus")
    assert tally(games.entries(), "Ada", "Grace") == (2, 1, 1)


@pytest.mark.parametrize("action", [Resign(), Stop()])
def test_the_quick_summary_agrees_on_games_that_ended_off_the_board(games, action):
    timed = Record.new(match_after("classic", "5", control=TimeControl(3, 2)))
    for record in (timed, parse_record('[Result "O"] 5')):
        file = games.new_file()
        file.save(after(record, action))
        entry = summarise(0, str(file.path))
        assert entry == summarise(0, str(file.path), check_moves=True)
        assert entry.status == ("O won" if action == Resign() else "stopped")


def test_a_game_dated_in_the_future_does_not_hide_the_one_just_played(games):
    future = saved("classic", "5").path
    os.utime(future, (4e9, 4e9))
    assert to_resume(games) == future
    latest = saved("classic", "9").path
    assert to_resume(games) == latest
    games.delete(latest)
    assert to_resume(games) == future


def test_a_game_copied_into_the_folder_is_found(games):
    saved("classic", "1 4 2 5 3")
    assert to_resume(games) is None
    (games.folder / "copied.ttt").write_text("53")
    assert to_resume(games) == games.folder / "copied.ttt"


@pytest.mark.parametrize("check_moves", [False, True])
def test_a_won_game_played_on_and_won_again_is_tallied_once(games, check_moves):
    won, _ = games.open(saved("classic", "1 4 2 5 3").path)
    branch = won.played_on(won.game.at(4))
    twig = branch.played_on(branch.game.at(4))
    for record in (branch, twig):
        games.new_file().save(after(record, Play(won.game.last_move)))
    entries = [summarise(0, entry.path, check_moves) for entry in games.entries()]
    assert [entry.status for entry in entries] == ["X won"] * 3
    assert tally(entries, "Ada", "Grace") == (1, 0, 0)


def test_a_remote_game_is_saved_before_its_first_move_and_never_resumed(games):
    games.new_file().save(replace(Record.new(match_after("super")), members=("host", "guest")))
    (entry,) = games.entries()
    assert (entry.status, entry.resumable) == ("unfinished", False)
    assert games.latest_unfinished([]) is None


def test_a_full_folder_takes_no_new_game_until_one_is_deleted(home):
    games, record = SavedGames(home, 2 * 4096), Record.new(match_after("classic", "5"))
    first, second, third = (games.new_file() for _ in range(3))
    first.save(record)
    second.save(record)
    with pytest.raises(OSError, match="your folder is full"):
        third.save(record)
    first.save(after(record, Resign()))  # one that is there already goes on
    games.delete(second.path)
    third.save(record)
    assert len(games.entries()) == 2


@pytest.mark.parametrize(
    "name",
    [
        "{}.ttt",
        "{}-copy.ttt",
        "{}.sync-conflict-20270101-101010-ABCDEFG.ttt",
        "Copy of {} (2).ttt",
        "20270101-101010-00000000/{}.ttt",
    ],
)
def test_a_copy_has_the_id_of_its_game(name):
    assert game_id(name.format("20261226-212321-0a1b2c3d")) == "20261226-212321-0a1b2c3d"


def test_any_other_file_goes_by_its_stem():
    assert game_id(Path("games/our.best.ttt")) == "our.best"


def test_a_copied_game_counts_once_and_a_replayed_one_twice(profile, games):
    lost = [saved("classic", "1 4 2 5 9 6", o="Computer (club)").path for _ in range(2)]
    conflict_copy(lost[0])
    assert {entry.path for entry in games.entries()} == {*map(str, lost)}
    assert Statistics(profile, date.today()).standings["classic"].total == (0, 2, 0)


@pytest.mark.parametrize(
    ("original", "copied", "listed", "score", "resumed"),
    [
        ("1 4", "1 4 2", ["copy"], (0, 0, 0), "copy"),
        ("1 4 2", "1 4", ["original"], (0, 0, 0), "original"),
        ("1 4", "1 4 2 5 3", ["copy"], (1, 0, 0), None),
        ("1 4 2 5 3", "1 4", ["original"], (1, 0, 0), None),
        ("1 4 2 5 3", "1 4 2 5 9 6", ["original", "copy"], (1, 0, 0), None),
        ("1 4 2 5 3", "1 4 {a} 2 5 3", ["original", "copy"], (1, 0, 0), None),
        ("1 4 2 5 3", "1 9", ["original", "copy"], (1, 0, 0), "copy"),
    ],
)
def test_of_two_copies_the_furthest_counts_and_one_that_differs_is_still_listed(
    games, original, copied, listed, score, resumed
):
    path = saved("classic", original).path
    paths = {"original": path, "copy": conflict_copy(path, copied)}
    assert {entry.path for entry in games.entries()} == {str(paths[name]) for name in listed}
    assert tally(games.entries(), "Ada", "Grace") == score
    assert to_resume(games) == paths.get(resumed)


@pytest.mark.parametrize(("copied", "left"), [("1 4", 0), ("1 9", 1)])
def test_deleting_a_game_takes_only_the_copies_that_add_nothing(games, copied, left):
    path = saved("classic", "1 4 2").path
    conflict_copy(path, copied)
    games.delete(path)
    assert len([*games.folder.iterdir()]) == left


def test_a_damaged_copy_is_reported_and_hides_nothing(games):
    path = saved("classic", "1 4 2 5 3").path
    conflict_copy(path)
    path.write_text("9 9")
    assert sorted(entry.status for entry in games.entries()) == ["X won", "damaged"]


@pytest.mark.parametrize("age", [0, 1000])
def test_a_second_listing_sees_a_game_that_was_changed(games, age):
    file, record = games.new_file(), Record(match_after("classic", "5"))
    file.save(record)
    then = file.path.stat().st_mtime - age
    os.utime(file.path, (then, then))
    assert [entry.result for entry in games.entries()] == ["*"]
    file.save(after(record, Resign()))
    assert [entry.result for entry in games.entries()] == ["O"]
