import pytest

from tests.support.positions import after, random_games
from tictactoe_tui.coach.hints import explain
from tictactoe_tui.engines.base import Verdict
from tictactoe_tui.engines.table import analyse
from tictactoe_tui.games.grid import SQUARE_NAMES
from tictactoe_tui.words.moves import effect_of


@pytest.mark.parametrize(
    ("variant", "moves", "move", "words"),
    [
        ("super", "12 21 15 51", "18", "wins the top-left board, and sends O to the bottom-middle"),
        ("super", "12 21 15 51 18 85", "52", "sends O to the top-middle board, where nothing can"),
        ("super", "12 21 15 51 18 86", "61", "gives O a free move"),
        ("quantum", "3-6 3-8 5-7 5-6", "5-7", "either collapse gives X the winning line"),
        ("quantum", "3-7 3-4 1-5 1-6 3-6", "1-7", "X can pick a collapse that wins"),
        ("quantum", "3-7 3-4 1-5 1-6 3-6 1-7", "@7", "loses the game: three in the left column"),
        ("classic", "1 5 9 3", "7", "blocks O's line and makes two threats at once"),
    ],
)
def test_what_a_move_does(variant, moves, move, words):
    state = after(variant, moves)
    assert words in effect_of(state, state.parse_move(move))


def test_every_claim_about_a_super_move_is_borne_out():
    for game in random_games("super", count=15):
        for state, move, following in zip(game.states, game.line, game.states[1:-1], strict=False):
            words, target = effect_of(state, move), following.target
            won = bool(following.winners[move.board - 1])
            assert (f"wins the {SQUARE_NAMES[move.board]} board" in words) == won
            assert (f"gives {following.turn} a free move" in words) == (target is None)
            if target:
                can_win = any(
                    following.play(m).winners[target - 1] for m in following.legal_moves()
                )
                assert f"to the {SQUARE_NAMES[target]} board" in words
                assert ("can win" in words) == can_win


@pytest.mark.parametrize(
    ("moves", "ending"),
    [
        ("1 5 9 3", "Only this forces a win."),
        ("1", "Only this holds the draw."),
        ("1 5 9 3 7", "Every move loses to best play."),
    ],
)
def test_a_hint_says_what_is_proven(moves, ending):
    state = after("classic", moves)
    assert explain(state, analyse(state, 1)).endswith(ending)


def test_a_guess_is_never_called_forced():
    state = after("super")
    assert "forces" not in explain(state, [Verdict(m, 0.99, False) for m in state.legal_moves()])
