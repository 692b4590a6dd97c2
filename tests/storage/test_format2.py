"""Format 2, and what its tags mean in older files. Never edit the samples: add more."""

import shutil
from pathlib import Path

import pytest

from tests.support.positions import in_the_present_format, match_after
from tictactoe_tui.games import Player
from tictactoe_tui.levels import Level
from tictactoe_tui.match import Result, Seat, Termination
from tictactoe_tui.match.actions import Play, Resign, Stop, Undo
from tictactoe_tui.records.reader import parse_record, read_record
from tictactoe_tui.records.record import Record
from tictactoe_tui.storage.profile import Profile

FOLDER = Path(__file__).with_name("format2")
INERT = {"TimeControl": "3+2", "Position": "x", "Tie-break": "draw", "bestof": "3", "Branch": "1"}


def written(tags, moves="53"):
    return "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + moves


def reread_after(record, action):
    return parse_record(str(record.with_match(record.match.apply(Player.O, action, 0))))


@pytest.mark.parametrize("name", ["resigned", "unfinished", "branch", "remote"])
def test_a_rewrite_loses_nothing(name):
    path = FOLDER / f"{name}.ttt"
    assert str(read_record(path)) == in_the_present_format(path)


def test_a_resigned_game_keeps_its_result_and_series():
    match = read_record(FOLDER / "resigned.ttt").match
    assert match.result == Result(Player.O, Termination.RESIGNATION)
    assert (match.o.level, match.score, match.series_winner) == (Level.CLUB, (0, 2, 0), Player.O)


def test_a_remote_game_keeps_its_members_names_and_comments():
    record = read_record(FOLDER / "remote.ttt")
    assert (record.members, record.match.result) == (
        ("you", "-"),
        Result(Player.X, Termination.TIME),
    )
    assert [record.name(player) for player in Player] == ["می\u200cنا", "👩\u200d💻"]
    assert record.game.comments == {1: "a {set} then `53`"}


def test_a_whole_profile_opens(home):
    folder = shutil.copytree(FOLDER / "profile", home / "copy")
    profile, problems = Profile(folder, folder), []
    settings, progress = profile.settings, profile.progress
    assert (settings.own_name, settings.clock, settings.best_of) == ("Ada", "3+2", "5")
    assert (settings.theme, settings.bell, profile.settings_notice) == ("terminal", "off", "")
    assert progress.history("accuracy", "super") == [("2026-12-26", 81.5)]
    assert (progress.done("lessons", "super"), progress.days) == ({"Sending"}, {"2026-12-26"})
    record, _ = profile.games.latest_unfinished(problems)
    assert (record.game.ply, record.match.score, record.is_unaided) == (0, (0, 1, 0), True)
    assert (len(profile.games.entries()), problems) == (2, [])


def test_a_clock_comes_back_stopped_and_undo_still_gives_time_back():
    match = read_record(FOLDER / "unfinished.ttt").match
    assert (str(match.clock.controls), match.clock.read(1e9)) == ("0.5+0", (21.07, 28))
    assert match.apply(Player.X, Undo(), 0).clock.left == (30, 30)


@pytest.mark.parametrize("moves", ["", "53 36 65"])
def test_a_clock_survives_moves_being_cut_or_added_by_hand(moves):
    tags = {"Variant": "super", "TimeControl": "1+0", "TimeHistory": "60/60 60/59"}
    match = parse_record(written(tags, moves)).match
    assert len(match.clock.history) == match.game.ply + 1


def test_later_tags_in_a_format_1_file_are_kept_and_mean_nothing():
    tags = INERT | {"timecontrol": "40/7200"}
    record = parse_record(written({"Format": 1} | tags))
    rewritten = reread_after(record, Resign())
    for seen in (record, rewritten, reread_after(rewritten, Undo())):
        assert (seen.match.clock, seen.match.series.best_of, seen.branch) == (None, None, None)
        assert seen.tags == {"Old" * (seen is not record) + name: tags[name] for name in tags}


def test_with_no_format_a_time_control_counts_if_it_can_be_read():
    assert parse_record(written({"timecontrol": "3+2"})).match.clock.left == (180, 180)
    foreign = parse_record(written({"TimeControl": "40/7200"}))
    assert (foreign.match.clock, foreign.tags) == (None, {"TimeControl": "40/7200"})


@pytest.mark.parametrize("version", [{}, {"Format": 1}, {"Format": 2}])
@pytest.mark.parametrize(
    ("result", "termination", "expected"),
    [
        ("O", "resignation", Result(Player.O, Termination.RESIGNATION)),
        ("1-0", "Time", Result(Player.X, Termination.TIME)),
        ("draw", "agreement", Result(None, Termination.AGREEMENT)),
        ("*", "resignation", None),
        ("O", "abandoned", None),
        ("O", "board", None),
    ],
)
def test_termination_counts_only_beside_a_decided_result(version, result, termination, expected):
    record = parse_record(written(version | {"Result": result, "Termination": termination}))
    for seen in (record, parse_record(str(record))):
        assert seen.match.result == expected
        assert seen.tags.get("Termination") == (None if expected else termination)


def test_the_board_outranks_a_termination():
    record = parse_record(written({"Result": "X", "Termination": "time"}, "1 4 2 5 3"))
    assert record.match.result == Result(Player.X, Termination.BOARD)


def test_a_result_that_is_only_claimed_is_kept_as_written_until_a_move():
    record = parse_record(written({"Result": "0-1"}))
    assert record.match.mover is Player.O
    assert reread_after(record, Stop()).tags == {"Result": "0-1"}
    assert reread_after(record, Play(record.game.state.parse_move("36"))).tags == {}


def test_a_person_who_takes_the_computers_name_stays_a_person():
    record = Record.new(match_after("classic", "5", o=Seat.computer(Level.CLUB).name))
    assert parse_record(str(record)).match.o.level is None


def test_the_remote_tag_counts_only_in_format_2():
    remote = parse_record(written({"Format": "2", "Remote": "host guest"}))
    assert (remote.members, remote.is_resumable) == (("host", "guest"), False)
    assert parse_record(str(remote)).members == remote.members
    for tags in ({"Format": "1", "Remote": "host guest"}, {"Remote": "host guest"}):
        older = parse_record(written(tags))
        assert (older.members, older.is_resumable) == (None, True)
        assert reread_after(older, Resign()).members is None
