"""Records pasted into the app, and taken out of it with no clipboard."""

from tictactoe_tui.records.reader import read_record
from tictactoe_tui.ui.context import Context
from tictactoe_tui.ui.navigation import WriteFile


def test_a_paste_in_another_notation_opens(start):
    app = start("")
    app.paste("> C/NE NE/S")
    assert app.moves == "53 38"


def test_a_paste_that_reads_two_ways_says_so(start):
    assert "Super (26 64 48)" in " ".join(start("").paste("2-6 6-4 4-8").split())


def test_a_second_c_shows_the_record_and_w_writes_it(start, home):
    app = start("super --moves 'ec ch'")
    assert "c again writes a file" in app.press("c")
    assert "c again writes a file" in app.press("left c")
    assert "\n1. 53 2. 38 " in app.press("c")
    assert f"wwritesitto{home / 'super.ttt'}" in "".join(app.text.split())
    assert not [*home.glob("*.ttt")]
    assert "Written to" in app.press("w")
    app.press("escape")
    assert read_record(home / "super.ttt").game == app.game


def test_a_visitor_sees_the_record_and_cannot_write_it(start, home, monkeypatch):
    monkeypatch.setattr(Context, "offers", lambda self, feature: feature is not WriteFile)
    text = start("classic --moves 5").press("c c w")
    assert '[Variant "classic"]' in text
    assert "Write" not in text
    assert not [*home.glob("*.ttt")]


def test_a_write_that_fails_says_so_leaves_no_file_and_can_be_tried_again(start, home, disk):
    app, disk.is_full = start("classic --moves 5"), True
    assert "Not written" in app.press("c c w")
    assert not [*home.glob("*.ttt")]
    disk.is_full = False
    assert "Written to" in app.press("w")
