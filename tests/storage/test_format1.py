"""Files as the first release wrote them. They must open for ever, so never edit them."""

import hashlib
import shutil
from pathlib import Path

import pytest

from tests.support.positions import in_the_present_format, notation
from tictactoe_tui.games import Player
from tictactoe_tui.levels import Level
from tictactoe_tui.match import Seat
from tictactoe_tui.records.reader import read_record
from tictactoe_tui.storage.profile import Profile
from tictactoe_tui.storage.settings import Settings

FOLDER = Path(__file__).with_name("format1")


@pytest.mark.parametrize("name", ["super", "quantum", "classic", "comments"])
def test_a_rewrite_loses_nothing(name):
    path = FOLDER / f"{name}.ttt"
    assert str(read_record(path)) == in_the_present_format(path)


def test_quantum_keeps_its_house_rule_score_and_undone_moves():
    record = read_record(FOLDER / "quantum.ttt")
    assert notation(record.game.moves) == ["2-5", "6-9", "2-3", "2-3", "@2"]
    assert notation(record.game.undone) == ["1-7", "4-8"]
    assert (record.game.state.tiebreak, record.match.score) == ("earliest", (2, 1, 0))
    assert record.match.o == Seat.computer(Level.CLUB)


def test_super_keeps_its_names_comments_and_stop():
    record = read_record(FOLDER / "super.ttt")
    assert [record.name(player) for player in Player] == ['Zoë "Z" \\', "小明"]
    assert record.game.comments == {0: "A friendly", 5: "takes the corner"}
    assert record.match.stopped


def test_comments_keep_their_braces_and_backticks():
    comments = read_record(FOLDER / "comments.ttt").game.comments
    assert comments == {1: "`53` or {a set", 2: '"`{`" > Moves: $1'}


def test_classic_keeps_its_result():
    assert read_record(FOLDER / "classic.ttt").game.state.outcome.winner is Player.X


def test_settings_and_progress(home):
    folder = shutil.copytree(FOLDER, home / "copy")
    profile = Profile(folder, folder)
    stored = ("Ada", "Grace", "colour-blind", "keypad", "off", "computer", "club", "o")
    assert (profile.settings, profile.settings_notice) == (Settings(*stored, own_name="Ada"), "")
    assert profile.progress.done("lessons", "super") == {"Nine boards in one", "Sending"}
    assert profile.progress.done("puzzles", "quantum") == {"0a1b2c3d"}


def test_the_study_of_a_pasted_record_is_found_under_the_name_that_it_was_given(profile):
    text = (FOLDER / "classic.ttt").read_bytes()
    study = profile.studies.folder / f"{hashlib.sha256(text).hexdigest()[:24]}.ttt"
    study.parent.mkdir(parents=True)
    study.write_bytes(text)
    assert profile.studies.of_record(read_record(study)).path == study
