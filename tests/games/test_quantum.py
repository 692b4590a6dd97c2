import pytest

from tests.support.positions import (
    DOUBLE_WIN,
    LAST_BOX,
    LOOP,
    NINE_MARKS,
    after,
    count_sequences,
    notation,
    random_games,
)
from tictactoe_tui.games import IllegalMove, Player, new_game


@pytest.mark.parametrize(("plies", "count"), list(enumerate([36, 1296, 45432, 1531656], 1)))
def test_move_counts(plies, count):
    assert count_sequences(new_game("quantum"), plies) == count


@pytest.mark.parametrize(
    ("moves", "red", "orange", "chooser"),
    [
        (LOOP, (2, 3), {5}, "X"),
        ("1-4 2-3 4-8 3-6 7-9 1-8", (1, 8), {4}, "X"),
        (NINE_MARKS, (1, 2), {3, 4, 5, 6, 7, 8, 9}, "O"),
    ],
)
def test_the_player_who_did_not_close_the_loop_picks_a_red_box(moves, red, orange, chooser):
    state = after("quantum", moves)
    assert notation(state.legal_moves()) == [f"@{box}" for box in red]
    assert state.linked_to(red[0]) - set(red) == orange
    assert str(state.turn) == chooser


@pytest.mark.parametrize(
    ("choice", "pieces"), [("@2", (0, 4, 3, 0, 1, 0, 0, 0, 0)), ("@3", (0, 3, 4, 0, 1, 0, 0, 0, 0))]
)
def test_a_collapse_runs_down_the_chain_and_the_chooser_moves_next(choice, pieces):
    state = after("quantum", f"{LOOP} {choice}")
    assert state.pieces == pieces
    assert state.spooky == ((2, (6, 9)),)
    assert (state.turn, state.next_number) == (Player.X, 5)


def test_a_box_can_hold_nine_marks():
    assert len(after("quantum", NINE_MARKS).marks_in(1)) == 9


@pytest.mark.parametrize(("tiebreak", "winner"), [("average", "X"), ("earliest", "O")])
def test_the_tiebreak_decides_a_double_win(tiebreak, winner):
    outcome = after("quantum", DOUBLE_WIN, tiebreak).outcome
    assert (outcome.winner, outcome.reason, outcome.lines[0].player) == (
        winner,
        "both lines",
        winner,
    )
    numbers = {str(line.player): line.numbers for line in outcome.lines}
    assert numbers == {"X": (9, 3, 1), "O": (4, 6, 8)}


def test_x_takes_the_last_box_with_number_nine():
    state = after("quantum", LAST_BOX)
    assert (state.turn, notation(state.legal_moves())) == (Player.X, ["9"])
    final = after("quantum", f"{LAST_BOX} 9")
    assert final.pieces[8] == 9
    assert str(final.outcome) == "X wins: three in the right column"


def test_a_pair_reads_the_same_either_way_round():
    assert str(new_game("quantum").parse_move("9-1")) == "1-9"


@pytest.mark.parametrize(
    ("moves", "move", "reason"),
    [
        ("", "1-1", "two different boxes"),
        ("", "@1", "no loop"),
        ("", "5", "needs two boxes"),
        ("", "19", "a pair such as 1-9"),
        (LOOP, "1-9", "X must collapse it in box 2 or box 3"),
        (LOOP, "@5", "box 2 or box 3"),
        (f"{LOOP} @2", "1-2", "box 2 already holds a classic O"),
        (LAST_BOX, "8-9", "only box 9 is left"),
        (DOUBLE_WIN, "1-2", "the game is over"),
    ],
)
def test_a_refusal_says_why(moves, move, reason):
    with pytest.raises(IllegalMove, match=reason):
        after("quantum", moves).parse_move(move)


def test_every_mark_is_either_spooky_in_open_boxes_or_classic_in_one_of_its_own():
    for game in random_games("quantum", count=200):
        placed = {}
        for state in game.states:
            placed.update({mark.number: mark.boxes for mark in state.spooky})
            numbers = [mark.number for mark in state.spooky] + [n for n in state.pieces if n]
            assert sorted(numbers) == list(range(1, state.next_number))
            assert all(not state.pieces[box - 1] for mark in state.spooky for box in mark.boxes)
            for box, number in enumerate(state.pieces, 1):
                assert number not in placed or box in placed[number]


def test_random_games_end_with_both_lines_at_the_known_rate():
    reasons = [game.state.outcome.reason for game in random_games("quantum", count=1500)]
    assert reasons.count("both lines") / 1500 == pytest.approx(0.16, abs=0.03)


def test_the_loop_is_the_marks_that_the_two_collapses_settle_differently():
    assert [mark.number for mark in after("quantum", LOOP).loop] == [3, 4]
    for state in (state for game in random_games("quantum", count=50) for state in game.states):
        chains = [set(state.chain(box)) for box in state.closing.boxes] if state.closing else []
        differing = {number for number, _ in chains[0] - chains[1]} if chains else set()
        assert {mark.number for mark in state.loop} == differing


@pytest.mark.parametrize(
    ("moves", "count"),
    [
        ("", 1),
        ("1-2", 2),
        ("1-2 4-5", 4),
        ("1-2 2-5", 3),
        ("1-2 2-5 1-5", 2),
        ("1-2 2-5 1-5 @1", 1),
    ],
)
def test_how_many_boards_are_possible(moves, count):
    assert len(after("quantum", moves).possible_boards()) == count


def test_a_collapse_keeps_just_the_possible_boards_that_agree_with_it():
    for state in (s for game in random_games("quantum", count=30) for s in game.states):
        boards = state.possible_boards()
        assert 0 < len({*boards}) == len(boards) <= 27
        assert all(sorted(filter(None, b)) == [*range(1, state.next_number)] for b in boards)
        for move in state.legal_moves() if state.closing else ():
            agreeing = {b for b in boards if b[move.box - 1] == state.closing.number}
            assert {*state.play(move).possible_boards()} == agreeing
