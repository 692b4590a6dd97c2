"""Format 3: the computer at a rating, and time odds. Never edit the samples: add more."""

from dataclasses import replace
from pathlib import Path

import pytest

from tests.storage.test_format2 import written
from tests.support.positions import match_after, notation
from tictactoe_tui.coach.ratings import even_rating
from tictactoe_tui.match import Clock, Controls, Seat
from tictactoe_tui.records.reader import parse_record, read_record
from tictactoe_tui.records.record import Record
from tictactoe_tui.records.source import Unreadable

FOLDER = Path(__file__).with_name("format3")
NAME = "Computer (1350)"


@pytest.mark.parametrize("name", ["even", "odds"])
def test_a_rewrite_loses_nothing(name):
    path = FOLDER / f"{name}.ttt"
    assert str(read_record(path)) == path.read_text("utf-8")


def test_the_samples_mean_what_they_say():
    even, odds = (read_record(FOLDER / f"{name}.ttt").match for name in ("even", "odds"))
    assert (even.x, even.o) == (Seat("Ada"), Seat(NAME, 1350, is_even=True))
    assert (str(odds.clock.controls), notation(odds.opening)) == ("5+0/1+2", ["5"])


@pytest.mark.parametrize("version", ["", "1", "2"])
def test_in_an_earlier_format_a_rating_in_a_name_seats_a_person(version, profile):
    tags = {"Format": version, "Variant": "classic", "X": "Ada", "O": NAME, "Unaided": "yes"}
    record = parse_record(written(tags, "1 4 2 5 3"))
    assert (record.match.o, parse_record(str(record)).match.o) == (Seat(NAME), Seat(NAME.lower()))
    before = even_rating(profile.games, "classic")
    profile.games.new_file().save(record)
    assert even_rating(profile.games, "classic") == before


def test_a_person_of_that_name_stays_one_in_format_3():
    odds = Clock.set_to(Controls.parse("5/1"))
    text = str(Record(replace(match_after("super", o=NAME), clock=odds)))
    assert '[Format "3"]' in text
    assert parse_record(text).match.o.level is None


@pytest.mark.parametrize(
    "tags", [{"StartMoves": "the Sicilian"}, {"EvenGame": "yes"}, {"TimeControl": "40/120+30"}]
)
def test_someone_elses_tag_of_the_same_name_is_kept(tags):
    record = parse_record(written(tags))
    assert (record.tags, record.match.clock, record.match.opening) == (tags, None, ())


def test_format_3_keeps_the_tags_of_format_2():
    record = Record(match_after("super", "55", o=1350), branch=1, members=("host", "guest"))
    assert parse_record(str(record)) == record


def test_format_2_has_no_time_odds():
    with pytest.raises(Unreadable, match="TimeControl"):
        parse_record(written({"Format": "2", "TimeControl": "40/120"}))
