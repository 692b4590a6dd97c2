import random

import pytest

from tests.support.positions import RULES, notation, random_games
from tictactoe_tui.games import Player
from tictactoe_tui.match import Match, Seat
from tictactoe_tui.records.reader import parse_record, read_record
from tictactoe_tui.records.record import Record
from tictactoe_tui.records.source import SIZE_LIMIT, Unreadable, decode

CLEAN = '[Variant "quantum"]\n[X "Zoë"]\n\n1. 2-5 2. 6-9 3. 2-3 4. 2-3 @2\n'
MOVES = ["2-5", "6-9", "2-3", "2-3", "@2"]


@pytest.mark.parametrize(
    "data",
    [
        *(CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-32", "cp1252")),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace("\n", "\n\n  ").encode(),
        CLEAN.replace('Variant "quantum', 'VARIANT "Quantum').replace("[X", "[x").encode(),
        f"Our game of 25 December\n{CLEAN}".encode(),
        f"2026-12-25\n{CLEAN}".encode(),
        CLEAN.replace(' "', " “").replace('"]', "”]").replace("-", "–").encode("cp1252"),
        CLEAN.replace(" ", "\u00a0").encode(),
        '[X "Zoë"] 5-2, 9-6; 2 - 3,2-3 {a loop} @ 2 *'.encode(),
    ],
)
def test_records_as_people_save_them_read_like_clean_ones(data):
    record = parse_record(decode(data))
    assert notation(record.game.moves) == MOVES
    assert record.name(Player.X) == "Zoë"


@pytest.mark.parametrize(
    ("text", "variant", "moves"),
    [
        ("53 36", "super", ["53", "36"]),
        ("5-3 3-6", "quantum", ["3-5", "3-6"]),
        ("5 3", "classic", ["5", "3"]),
        ('[Variant "Ultimate"]\n5-3 3–6', "super", ["53", "36"]),
        ('[Variant "super"]', "super", []),
    ],
)
def test_the_tag_or_else_the_moves_tell_the_variant(text, variant, moves):
    game = parse_record(text).game
    assert (game.state.variant, notation(game.moves)) == (variant, moves)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[Variant "super"]\n\n1. 53\n2. 11', 'line 4: move 2, "11": O was sent to the top-right'),
        ("1-2 1-2 3-4", 'line 1: move 3, "3-4": a loop is waiting'),
        ("1 4 2 5 3 6", 'move 6, "6": the game is over'),
        ("55 53.", '"53." could be a move or a move number'),
        ("5 {oops", "line 1: a comment opens"),
        ('[Format "4"]\n53', "line 1: Format 4 is newer"),
        ('[X "Ada"]\n[Format "one"]\n53', 'line 2: unknown Format "one"'),
        ('[Format "2"]\n[TimeControl "soon"]\n53', 'line 2: TimeControl "soon": expected'),
        ('[Format "2"]\n[timecontrol "1"]\n[timeleft "9"]\n53', 'line 3: timeleft "9"'),
        ('[Format "2"]\n[BestOf "0"]\n53', 'line 2: BestOf "0": expected'),
        ('[Variant "chess"]', 'unknown Variant "chess"'),
        ('[Tiebreak "draw"]\n1-2 3-4', 'quantum has no Tiebreak "draw"'),
        ('[X "Ada"]\n[X "Bo"]\n5', 'line 2: a second "X" tag'),
        ('[Result "O"]\n1 4 2 5 3', "the Result tag says O"),
        ('[X "Ada\n5', "is not a whole tag"),
        ('[X "Ada"]\n5\n[X "Ada"]\n1', "line 3: a tag below the moves"),
        ("", "there is no game in it"),
        ("\x1b[31mhello", '"?[31mhello"'),
    ],
)
def test_a_refusal_names_the_line_the_move_and_the_cause(text, message):
    with pytest.raises(Unreadable) as refusal:
        parse_record(text)
    assert message in str(refusal.value)


def test_a_file_past_the_limit_is_refused(home):
    (home / "big.ttt").write_text("5" + " " * SIZE_LIMIT)
    with pytest.raises(Unreadable, match="1 MB"):
        read_record(home / "big.ttt")


@pytest.mark.parametrize(("variant", "tiebreak"), RULES)
def test_any_game_and_any_name_survive_writing_and_reading(variant, tiebreak):
    rng = random.Random(1)
    for game in random_games(variant, tiebreak, 10):
        name = rng.choice(
            ["[/bold]", 'a "b" \\', "小明", "\x1b[2J", '"] [O "x', "{", "a\u2028b\x85c"]
        )
        record = Record.new(Match(game.at(rng.randint(0, game.ply)), Seat(name), Seat("Grace")))
        reread = parse_record(str(record))
        assert reread.game == record.game
        assert reread.name(Player.X).split() == name.split()


def test_fuzzed_records_are_read_or_refused_in_one_line():
    rng, read = random.Random(1), 0
    scraps = [
        *(bytes([c]) for c in b'[]{}"\\@-.0159 \n\r\0\x1b\xff'),
        "“–½²٣".encode(),
        b"[Undone ",
    ]
    for _ in range(3000):
        data = bytearray(CLEAN.encode())
        for _ in range(rng.randint(1, 3)):
            start = rng.randrange(len(data))
            data[start : start + rng.randint(0, 3)] = rng.choice(scraps)
        try:
            record = parse_record(decode(bytes(data)))
        except Unreadable as refusal:
            message = str(refusal)
        else:
            message, read = "", read + 1
            assert parse_record(str(record)).game == record.game
        assert message.isprintable()
    assert read > 100


def test_comments_stay_with_their_moves_even_undone_ones():
    record = parse_record('Title\n[Undone "{b} 9 {c}"]\n{first} 5 {a\n\ufeffa}')
    assert record.game.comments == {0: "Title first", 1: "a a b", 2: "c"}
    assert parse_record(str(record)).game == record.game
