"""Records as other programs, forums and chats write them."""

import json
import re
import sys
import unicodedata
from argparse import Namespace

import pytest

from tests.support.positions import DOUBLE_WIN, RULES, notation, random_games
from tictactoe_tui.cli import main
from tictactoe_tui.cli.records import load, read_moves
from tictactoe_tui.games import Player
from tictactoe_tui.match import Refused
from tictactoe_tui.records.reader import parse_record, read_text
from tictactoe_tui.records.readings import NOTATIONS
from tictactoe_tui.records.source import Unreadable
from tictactoe_tui.ui.board.move_list import _Layout
from tictactoe_tui.ui.terminal.glyphs import in_charset

POINTS = dict(zip("123456789", ["NW", "N", "NE", "W", "C", "E", "SW", "S", "SE"], strict=True))
LETTERS = dict(zip("123456789", "abcdefghi", strict=True))
#: The nine rows of the large board from the top, each as its nine moves from the left.
ROWS = [
    [board + cell for board in boards for cell in cells]
    for boards in ("123", "456", "789")
    for cells in ("123", "456", "789")
]
SQUARES = {m: f"{'abcdefghi'[x]}{9 - y}" for y, row in enumerate(ROWS) for x, m in enumerate(row)}


def each(spell):
    return lambda moves: " ".join(map(spell, moves))


WRITERS = {
    "pairs": each(lambda move: move.replace("-", "&")),
    "bracketed pairs": each(lambda move: re.sub("(.)-(.)", r"(\1, \2)", move)),
    "board-cell": each("-".join),
    "board.cell": each(".".join),
    "board,cell": each(",".join),
    "compass": each(lambda move: "/".join(map(POINTS.get, move))),
    "letters": each(lambda move: "".join(map(LETTERS.get, move))),
    "UPGN": lambda moves: each(SQUARES.get)(moves) + "#",
    "uttt.ai": lambda moves: (
        "https://example.org/?actions="
        + "".join(f"{'XO'[n % 2]}{sorted(SQUARES).index(move)}" for n, move in enumerate(moves))
    ),
    "uttt.org": lambda moves: "https://example.org/?moves=" + "+".join(map("-".join, moves)),
}


def read(text, variant=None):
    game = read_text(text, variant).record.game
    return " ".join([game.state.variant, *notation(game.moves)])


@pytest.mark.parametrize("name", NOTATIONS)
def test_a_random_game_in_each_notation_reads_back(name):
    variant = NOTATIONS[name].variant
    for game in random_games(variant, count=6):
        text = WRITERS[name](notation(game.moves))
        for form in (text, f"Our last game\n```\n{text}\n```", f'[Variant "{variant}"]\n{text}'):
            assert parse_record(form).game.moves == game.moves
        assert read_moves(text, variant, None).record.game == game


@pytest.mark.parametrize("charset", ["unicode", "ascii"])
@pytest.mark.parametrize(("variant", "tiebreak"), RULES)
def test_our_own_move_list_reads_back(variant, tiebreak, charset):
    for seed, game in enumerate(random_games(variant, tiebreak, 8)):
        signs = [("", "?!", "??", "!", "?")[(seed + ply) % 5] for ply in range(game.ply)]
        rows = _Layout(game.nodes[0], 25, signs if seed % 2 else (), 0).rows
        text = "\n".join(in_charset("".join(piece[0] for piece in row), charset) for row in rows)
        again = parse_record(text).game
        assert again.moves == game.moves
        assert seed % 2 == 0 or [node.sign for node in again.nodes[1:]] == signs


@pytest.mark.parametrize(
    ("text", "game"),
    [
        ('[Variant "super"] 5.3 3.6 6.1', "super 53 36 61"),
        ('"C/C C/NW"', "super 55 51"),
        ("“55 51”", "super 55 51"),
        ("'55', '51'", "super 55 51"),
        ('Moves: "55 51"', "super 55 51"),
        ('[Variant "super"]\n«55 51»', "super 55 51"),
        ('"https://example.org/?moves=5-3+3-8"', "super 53 38"),
        ("1 X 55  2 O 51?!", "super 55 51"),
        ("1. X 55    2. O 51?!", "super 55 51"),
        ("X: 55\nO: 53", "super 55 53"),
        ("x 5 o 3", "classic 5 3"),
        ("X₁ 2-3 O₂ 2-3@2", "quantum 2-3 2-3 @2"),
        ("`55 53`", "super 55 53"),
        ("X wins\n55 53", "super 55 53"),
        ("[game](https://example.org/?moves=5-3)", "super 53"),
        ("Moves: 55 53", "super 55 53"),
        ("* 55\n* 53\n", "super 55 53"),
        ('> ```ttt\n> [Variant "super"]\n> 55\n> 53\n> ```', "super 55 53"),
        ("Friday night\n\n1. 55 53 2. 36", "super 55 53 36"),
        ("C/NE NE/S", "super 53 38"),
        ("look: <https://example.org/init?actions=X38O25&x=1>", "super 53 38"),
        ("https://example.org/?moves=5-3+3-8", "super 53 38"),
    ],
)
def test_an_ordinary_form_reads_with_no_note(text, game):
    assert (read(text), read_text(text).notes) == (game, [])


@pytest.mark.parametrize(
    ("text", "game", "note"),
    [
        ("D5", "super 54", '"D5" was read as Super 54, in UPGN: column, then row from the bottom'),
        ("AC CE", "super 13 35", '"AC" was read as Super 13, in letters a-i for board, then cell'),
        ('[Variant "super"]\n1. f6 h7#', "super 53 38", "in UPGN"),
        ('[Variant "super"]\nec ch', "super 53 38", "in letters"),
        ("5.3 3.6 6.1", "super 53 36 61", "in digits for board, then cell"),
        ("1.5 5.3 3.6", "super 15 53 36", "in digits for board, then cell"),
        ("5-5 5-9 9-2 ½-½", "super 55 59 92", "in digits for board, then cell"),
        ("1&9 2/5", "quantum 1-9 2-5", "in pairs of boxes"),
        ("(1,9) (2,5)", "quantum 1-9 2-5", '"(1,9)" was read as Quantum 1-9, in pairs of boxes'),
    ],
)
def test_a_notation_that_could_be_meant_otherwise_is_named(text, game, note):
    (given,) = read_text(text).notes
    assert read(text) == game
    assert note in given


@pytest.mark.parametrize(
    ("text", "notes"),
    [
        ("{4, 2}", ["it holds no moves: text in { } is a comment"]),
        ('[X "Ada"] {4, 2}', ["it holds no moves: text in { } is a comment"]),
        ("1-0", ["it holds no moves"]),
        ('[X "Ada"]', []),
        ("", []),
    ],
)
def test_a_text_with_no_moves_says_so_unless_it_is_plainly_empty(text, notes):
    assert (read(text, "super"), read_text(text, "super").notes) == ("super", notes)


def test_a_time_control_that_may_be_in_seconds_gets_a_note():
    record, notes = read_text('[TimeControl "180+2"] 55')
    assert record.match.clock.left == (10800, 10800)
    assert notes == ['TimeControl "180+2" was read as minutes: for PGN\'s seconds, write "3+2"']
    assert read_text(str(record)).notes == read_text('[TimeControl "3+2"] 55').notes == []


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("55 51!?", "55 51 {!?}"),
        ("55!! 51", "55! {!!} 51"),
        ("55 $1 51", "55! 51"),
        ("55$4$19 51 $6 {why}", "55?? {$19} 51?! {why}"),
        ("55 51 +=", "55 51 {+=}"),
        ("55= 51-+ (59 +/-) 15± 1-0", "55 {=} 51 {-+} (59 {+/-}) 15 {±}"),
        ("C/C$2 C/NW+=", "55? 51 {+=}"),
        ("1-2 1-2 @1=+", "1-2 1-2 @1 {=+}"),
    ],
)
def test_chess_annotations_become_grades_or_else_comments(text, kept):
    assert parse_record(text).game == parse_record(kept).game


@pytest.mark.parametrize("form", ['"{}"', "'{}'\n", "\n“{}”", "«{}»", '"```\n{}```"'])
def test_a_whole_record_in_quotes_is_read(form):
    text = str(parse_record('[X "Ada"]\n55 {a "b"} 51'))
    assert str(parse_record(form.format(text))) == text


def test_a_record_from_a_spreadsheet_cell_is_read():
    assert parse_record('"[X ""Ada""]\n55"').name(Player.X) == "Ada"


def test_one_line_of_moves_is_refused_or_noted_with_no_line_number(capsys):
    with pytest.raises(Refused, match=r'^--moves: move 2, "11"'):
        read_moves("53 11", "super", None)
    with pytest.raises(Refused, match=r'^--moves: line 2: move 2, "11"'):
        read_moves("53\n11", "super", None)
    assert read_moves("1. 55 53. 51", "super", None).notice.startswith('"53." was read as a move')
    assert '--moves: "53."' in capsys.readouterr().err


@pytest.mark.parametrize(
    ("text", "taken", "other"),
    [
        ("2-6 6-4 4-8", "quantum 2-6 4-6 4-8", "super 26 64 48"),
        ("1,9 2,5", "quantum 1-9 2-5", "classic 1 9 2 5"),
        ("1,9,2,5", "classic 1 9 2 5", "quantum 1-9 2-5"),
        ("1.2 2.3", "classic 2 3", "super 12 23"),
    ],
)
def test_two_readings_are_both_named_and_a_variant_settles_it(text, taken, other):
    variant, (note,) = other.split()[0], read_text(text).notes
    assert read(text) == taken
    assert taken.split()[0].capitalize() in note
    assert f"--variant {variant}" in note
    assert (read(text, variant), read_text(text, variant).notes) == (other, [])


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("I opened with 55\n53 36", "was read as a title"),
        ('We began 55 53 then\n[X "Ada"]\n36', "was read as a title"),
        ('Ed Be\n[X "Ada"]\n36', "was read as a title"),
        ("The tiebreak is draw\n55", "was read as a title"),
        ("1. 55 53. 51", '"53." was read as a move number'),
    ],
)
def test_what_could_be_a_move_is_not_passed_over_in_silence(text, note):
    assert note in read_text(text).notice


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("55. 53", "could be a move or a move number"),
        ("1-9 2-5 * 3-7 *", "a second game"),
        ("55 53. *", "could be a move or a move number"),
        ("1. 1-9 2. 2-5 *\n\n1. 3-7 2. 4-8 *", "line 3: a second game"),
        ("1. 1-9 2. 2-5\n1. 3-7", "line 2: a second game"),
        ('Moves: 55 53\n[Variant "super"]', "reads as moves"),
        ('ec ch\n[Variant "super"]', "reads as moves"),
        ("1 4 2 5 3 0-1", "the result says O"),
        ('[Result "X"]\n55 0-1', "the result after the moves says O"),
        ('[Position "x"]\n55', "the Position tag"),
        ("X: 55 X: 53", "this is O's move"),
        ("X: 55 O:", "has no move after it"),
        ("5x\n53 36", 'move 1, "5x"'),
        ("53 11", "(read as Super)"),
        ("C/NE S/S", 'move 2, "S/S": O was sent to the top-right board (read as Super)'),
        ("5-5 5-9 1-2", 'move 3, "1-2"'),
        ("D5 E1", "in UPGN: column, then row from the bottom; we write moves like 53 38)"),
        ("{4, 2}", "a game opens like 53 (Super), 1-9 (Quantum) or 5 (Classic)"),
        ("$1 55", "a grade goes after a move"),
        ("5+3", 'move 1, "5+3"'),
    ],
)
def test_a_text_that_would_be_misread_is_refused(text, message):
    with pytest.raises(Unreadable, match=re.escape(message)):
        parse_record(text)


@pytest.mark.parametrize(
    "tag",
    [
        "[Tiebreak: earliest]",
        '[Tiebreak="earliest"]',
        "Tiebreak: earliest",
        '[Tie-break "earliest"]',
    ],
)
def test_a_tiebreak_counts_however_it_is_written(tag):
    assert parse_record(f"{tag}\n{DOUBLE_WIN}").match.result.winner is Player.O


def test_a_tag_must_agree_with_the_variant_given():
    with pytest.raises(Unreadable, match="not quantum"):
        read_text('[Variant "super"]\n5-3', "quantum")


def test_comments_and_names_keep_their_chat_signs():
    record = parse_record('[X "`Ada`"]\n55 {a `b`\n> c}')
    assert (record.name(Player.X), record.game.comments) == ("`Ada`", {1: "a `b` > c"})


@pytest.mark.parametrize("comment", ["a {set} then `53`", "`a` {b", "} `a`", "`{`\n> b} `c`"])
def test_a_comment_with_braces_keeps_its_backticks(comment):
    text = "`55` {" + comment.replace("}", "}}") + "} `51`"
    assert parse_record(text).game.comments == {1: " ".join(comment.split())}


def test_a_stray_brace_in_a_title_does_not_hide_the_record():
    assert read('Oops :-{\n```\n> [Variant "super"]\n> 55 {a}\n```') == "super 55"


def test_a_foreign_game_with_no_line_takes_the_tiebreak_of_its_result():
    games = random_games("super", count=99)
    game = next(g for g in games if g.state.outcome.winner and not g.state.outcome.lines)
    text = WRITERS["board-cell"](notation(game.moves))
    won = "1-0" if game.state.outcome.winner is Player.X else "0-1"
    for result, tiebreak, notes in [("½-½", "draw", 0), (won, "majority", 0), ("", "majority", 1)]:
        reading = read_text(f"{text} {result}", "super")
        assert (reading.record.game.state.tiebreak, len(reading.notes)) == (tiebreak, notes)


def test_a_note_goes_to_stderr_and_leaves_the_json_alone(home, capsys):
    (home / "game.txt").write_text("2-6 6-4 4-8")
    assert main(["show", "--json", str(home / "game.txt")]) == 0
    out, err = capsys.readouterr()
    assert json.loads(out)["variant"] == "quantum"
    assert "Super (26 64 48)" in err
    record = load(Namespace(file=str(home / "game.txt"), variant="super"))
    assert (notation(record.game.moves), capsys.readouterr().err) == (["26", "64", "48"], "")


def work_to_read(text):
    calls = 0

    def count(*_):
        nonlocal calls
        calls += 1

    sys.setprofile(count)
    try:
        parse_record(text)
    except Unreadable:
        pass
    finally:
        sys.setprofile(None)
    return calls


@pytest.mark.parametrize(
    "unit", ["(5-1) ", "{a} ", "$1 ", '"', "{`", "> \n", "(ec) ", "\u0301\u0316", "Title\n"]
)
def test_work_grows_no_faster_than_size(unit):
    for shape in ("5-5 {}", "{}5-5"):
        work_to_read(shape.format(unit))
        small, large = (work_to_read(shape.format(unit * count)) for count in (50, 400))
        assert large <= 9 * small


def test_a_run_of_combining_marks_is_never_sorted(monkeypatch):
    lengths, normalize = set(), unicodedata.normalize
    monkeypatch.setattr(
        unicodedata, "normalize", lambda form, text: lengths.add(len(text)) or normalize(form, text)
    )
    with pytest.raises(Unreadable):
        parse_record("55 a" + "\u0301\u0316" * 100)
    assert lengths == {1}
