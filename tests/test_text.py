import pytest
from rich.cells import cell_len

from tictactoe_tui.text import clipped, printable

PERSIAN, PROGRAMMER = "می\u200cنا", "👩\u200d💻"


@pytest.mark.parametrize(
    "name",
    [
        PERSIAN,
        PROGRAMMER,
        "Ada 👩🏽\u200d💻",
        "👨\u200d👩\u200d👧\u200d👦",
        "🏳\ufe0f\u200d🌈",
        "🤷\u200d♀\ufe0f",
        "ශ්\u200dරී",
    ],
)
def test_a_joiner_that_spells_a_name_is_kept(name):
    assert printable(name) == name


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("A\u200dd\u200ca", "Ada"),
        ("\u200d👩\u200d", "👩"),
        ("小\u200d明", "小明"),
        ("👩\u200d\u200d💻", "👩💻"),
        (f"\u202e{PERSIAN}\u2066\u200f\u061c", PERSIAN),
        (f"{PROGRAMMER}\x1b[2J", f"{PROGRAMMER}?[2J"),
    ],
)
def test_any_other_joiner_and_every_bidi_control_is_dropped(text, shown):
    assert printable(text) == shown


@pytest.mark.parametrize("limit", range(2, 8))
def test_a_cut_never_leaves_a_joiner_to_swallow_the_next_column(limit):
    name = PROGRAMMER * 3
    for cut in (clipped(name, limit), printable(name[:limit])):
        assert cell_len(f"{cut}|") == cell_len(cut) + 1
    assert "\u200d…" not in clipped(name, limit)
