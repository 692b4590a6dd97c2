import pytest

from tests.support.positions import BOARD_WON, after, count_sequences, notation, random_games
from tictactoe_tui.games import IllegalMove, Player, new_game
from tictactoe_tui.games.super import SuperState

WON = {"X": "XXX......", "O": "OOO......", "#": "XOXXOOOXX", ".": "........."}


def position(large, last_board, tiebreak="majority"):
    """X to move, with boards 1-8 as `large` gives them (# is a cat's game) and 9 as drawn."""
    grids = [*(WON[status] for status in large.replace(" ", "")), last_board]
    boards = tuple(tuple(None if c == "." else Player(c) for c in grid) for grid in grids)
    winners = (*(Player(s) if s in "XO" else None for s in large.replace(" ", "")), None)
    return SuperState(tiebreak, boards, winners)


def play(state, text):
    return state.play(state.parse_move(text))


@pytest.mark.parametrize(("plies", "count"), list(enumerate([81, 720, 6336, 55080, 473256], 1)))
def test_move_counts(plies, count):
    assert count_sequences(new_game("super"), plies) == count


def test_the_cell_sends_the_opponent():
    assert notation(after("super", "36").legal_moves()) == [f"6{cell}" for cell in range(1, 10)]


def test_a_player_sent_to_a_won_board_may_play_in_any_open_one():
    assert after("super", f"{BOARD_WON} 81").allowed_boards == (2, 3, 4, 5, 6, 7, 8, 9)


def test_a_move_that_closes_the_board_it_points_at_gives_a_free_move():
    state = after("super", "12 21 13 31 11")
    assert state.winners[0] is Player.X
    assert state.allowed_boards == (2, 3, 4, 5, 6, 7, 8, 9)


def test_a_board_that_nobody_can_win_stays_open_until_full():
    state = position("... ... ..", "XOXXOOOX.")
    assert state.is_open(9)
    assert play(state, "99").is_cats_game(9)


def test_three_boards_in_a_row_win():
    outcome = play(position("X.. .X. ..", "XX......."), "93").outcome
    assert (outcome.winner, outcome.reason) == (Player.X, "line")
    assert outcome.lines[0].squares == (1, 5, 9)
    assert str(outcome) == "X wins: three boards in the falling diagonal"


def test_three_cats_games_in_a_row_are_nothing():
    assert play(position("... ... ##", "XOXXOOOX."), "99").outcome is None


def test_the_game_goes_on_when_no_line_is_possible():
    assert play(position("#.# ### ##", "XX......."), "93").outcome is None


@pytest.mark.parametrize(
    ("large", "tiebreak", "winner", "reason", "boards"),
    [
        ("XOX XOO OX", "majority", Player.X, "board count", (5, 4)),
        ("XOX XOO OX", "draw", None, "no line", (5, 4)),
        ("#OX XOO OX", "majority", None, "board count", (4, 4)),
        ("#O# XOO OX", "majority", Player.O, "board count", (3, 4)),
    ],
)
def test_with_no_line_the_tiebreak_decides(large, tiebreak, winner, reason, boards):
    outcome = play(position(large, "XX.......", tiebreak), "93").outcome
    assert (outcome.winner, outcome.reason, outcome.boards) == (winner, reason, boards)


@pytest.mark.parametrize(
    ("moves", "move", "reason"),
    [
        ("36", "11", "O was sent to the middle-right board"),
        ("55", "55", "already taken by X"),
        (f"{BOARD_WON} 81", "13", "closed: X has won it"),
        ("", "50", "two digits"),
        ("", "٥٥", "two digits"),
    ],
)
def test_a_refusal_says_why(moves, move, reason):
    with pytest.raises(IllegalMove, match=reason):
        after("super", moves).parse_move(move)


def test_random_games_end_by_majority_and_in_draws_at_the_known_rates():
    outcomes = [game.state.outcome for game in random_games("super", count=600)]
    by_majority = sum(o.reason == "board count" and o.winner is not None for o in outcomes)
    assert by_majority / 600 == pytest.approx(0.16, abs=0.04)
    assert sum(o.winner is None for o in outcomes) / 600 == pytest.approx(0.08, abs=0.03)


def test_a_closed_board_never_changes():
    for game in random_games("super"):
        for before, later in zip(game.states, game.states[1:], strict=False):
            for board in range(1, 10):
                if not before.is_open(board):
                    assert later.boards[board - 1] == before.boards[board - 1]
                    assert board not in later.allowed_boards
