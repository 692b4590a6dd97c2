import pytest

from tests.support.positions import after, game_after, random_games
from tictactoe_tui.coach.hints import explain, idea
from tictactoe_tui.engines.base import Verdict
from tictactoe_tui.engines.registry import analyse
from tictactoe_tui.words.moves import effect_of


@pytest.mark.parametrize(
    ("variant", "moves", "move", "words"),
    [
        ("super", "12 21 15 51", "18", "wins the top-left board"),
        ("super", "12 21 15 51 18 85", "52", "sends O to the top-middle board"),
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


@pytest.mark.parametrize("variant", ["super", "quantum", "classic"])
def test_the_idea_of_a_move_does_not_name_it(variant):
    for game in random_games(variant, count=3):
        for state, move in zip(game.states, game.line, strict=False):
            moves = sorted(state.legal_moves(), key=lambda other: other != move)
            words = idea(state, [Verdict(m, 0.0, False) for m in moves])
            assert words.endswith(".")
            assert str(move) not in words
            assert "force" not in words


def test_with_nothing_to_tell_a_hint_gives_the_line():
    state = after("super", "55")
    line = game_after("super", "55 51 19 95").line[1:]
    verdicts = [Verdict(m, 0.0, False, line) for m in state.legal_moves()]
    assert explain(state, verdicts) == "51 should lead to 19 95."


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
