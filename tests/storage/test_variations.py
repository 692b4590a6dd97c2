"""Variations, grades and comments in a record."""

import random
from pathlib import Path

import pytest

from tests.support.positions import RULES, in_the_present_format, notation
from tictactoe_tui.games.history import SIGNS, Game
from tictactoe_tui.match import Match, Seat
from tictactoe_tui.records.movetext import MAX_DEPTH
from tictactoe_tui.records.reader import parse_record, read_record
from tictactoe_tui.records.record import Record
from tictactoe_tui.records.source import Unreadable

SAMPLE = Path(__file__).with_name("format2") / "variations.ttt"
COMMENTS = ["", "", "", "a (b) 55!", "}", "{", "}} 53 {", "{x}", '\\ "y" \\', '[X "Z"]', "小明"]


def record_of(game):
    return Record(Match(game, Seat("Ada"), Seat("Grace")))


def tree(text):
    return parse_record(text).game.nodes[0]


def test_the_sample_is_rewritten_as_it_came_and_its_game_is_the_main_line():
    record = read_record(SAMPLE)
    assert str(record) == in_the_present_format(SAMPLE)
    assert notation(record.game.moves) == ["55", "51", "15", "53"]
    replies = [(str(node.move), node.sign, node.comment) for node in record.game.nodes[1].children]
    assert replies == [("51", "?!", "the set {1, 9}"), ("59", "!", ""), ("52", "??", "")]


@pytest.mark.parametrize(("variant", "tiebreak"), RULES)
def test_any_tree_survives_writing_and_reading(variant, tiebreak):
    rng = random.Random(1)
    for _ in range(25):
        game = Game.start(variant, tiebreak).commented(rng.choice(COMMENTS))
        for _ in range(rng.randint(0, 60)):
            if game.state.outcome or rng.random() < 0.2:
                game = game.at(rng.randint(0, max(game.ply - 1, 0)))
            game = game.branch(rng.choice(game.state.legal_moves()))
            game = game.signed(rng.choice(("", "", *SIGNS))).commented(rng.choice(COMMENTS))
        main = game.main_line()
        assert parse_record(str(record_of(game))).game.nodes == main.nodes
        part = main.at(rng.randint(0, main.ply))
        assert parse_record(str(record_of(part))).game == part


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("1) 55 2) 53", "55 53"),
        ("1) 55 2) 51 (59 95) 3) 15", "55 51 (59 95) 15"),
        ("55 51(59,95)15", "55 51 ( 59 95 ) 15"),
        ("55 51 ?! (\n59\n)", "55 51?! (59)"),
        ("55 51 ({a} 59 {b}) {c}", "55 51 {c} (59 {a b})"),
        ("55 51 (59 (52))", "55 51 (59) (52)"),
        ("55 51 (51 19) 15", "55 51 15 (19)"),
        ("1-2 1-2 @1(@ 2)", "1-2 1-2 @1 (@2)"),
    ],
)
def test_other_spellings_read_the_same(typed, clean):
    assert tree(typed) == tree(clean)


@pytest.mark.parametrize("title", ["55!", "5 (3)", "Who won? (2)", ":)"])
def test_a_title_with_brackets_or_signs_is_a_title(title):
    assert tree(f'{title}\n[X "Ada"]\n55').comment == title


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("55 51\n(59\n95", "line 2: a variation opens with ("),
        ("55 (51))", "closes no variation"),
        ("55 ()", "has no move in it"),
        ("55 ((51))", "goes after the move that it replaces"),
        ("55 51 (59 11)", 'move 3, "11"'),
        ("55 51 (59 95.)", "could be a move or a move number"),
        ("55!!!", "a grade goes after a move"),
        ("55" + " (51" * 100_000, f"nest {MAX_DEPTH} deep at most"),
    ],
    ids=range(8),
)
def test_what_is_malformed_is_refused(text, message):
    with pytest.raises(Unreadable) as refusal:
        parse_record(text)
    assert message in str(refusal.value)


def test_variations_nest_to_the_stated_depth():
    assert len(tree("55" + " (51" * MAX_DEPTH + ")" * MAX_DEPTH).children) == 2
