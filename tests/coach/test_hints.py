import re
from statistics import fmean

import pytest

from tests.support.positions import after, random_games
from tictactoe_tui.coach.grades import chances
from tictactoe_tui.coach.hints import hint_from, known_hint, only
from tictactoe_tui.engines.base import Verdict
from tictactoe_tui.engines.registry import analyse
from tictactoe_tui.games import Player
from tictactoe_tui.words.registry import effect_of

MOVE = r"\b\d\d\b(?!%)|\d-\d|@\d"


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
def test_the_idea_does_not_name_the_move_and_the_reason_is_no_row_of_moves(variant):
    for game in random_games(variant, count=2):
        for state in game.states[4:-1:2]:
            for hint in (
                hint_from(state, analyse(state, 0.01)),
                known_hint(state, state.legal_moves()[:1], only(state.legal_moves()[:1], state)),
            ):
                assert hint.idea.endswith(".")
                assert not re.search(MOVE, hint.idea)
                assert str(hint.move) in hint.merit
                assert variant == "quantum" or len({*re.findall(MOVE, hint.why)}) <= 4


@pytest.mark.parametrize("variant", ["quantum", "classic"])
def test_following_an_idea_to_the_letter_keeps_the_result(variant):
    shares = []
    for state in (s for game in random_games(variant, count=6) for s in game.states[3:-1]):
        scores = {verdict.move: verdict.score for verdict in analyse(state, 0)}
        moves = hint_from(state, analyse(state, 0)).followers or scores
        shares.append(fmean(scores[move] == max(scores.values()) for move in moves))
    assert fmean(shares) > 0.9


def hint_after(variant, moves):
    state = after(variant, moves)
    return hint_from(state, analyse(state, 1))


def test_a_hint_compares_the_best_move_with_a_tempting_one():
    hint = hint_after("super", "74 46 62 29 97 72 27 73 34 43 32 26 68 88")
    assert "87" not in map(str, hint.followers)
    assert hint.move in hint.followers
    assert re.match(r"8\d (sends|leaves|misses)", hint.otherwise)


@pytest.mark.parametrize(
    ("moves", "words"),
    [("1 2", "You can force a win."), ("", "Every move draws"), ("1 5 9 3 7", "Every move loses")],
)
def test_a_hint_says_what_is_proven(moves, words):
    assert words in hint_after("classic", moves).idea


def test_a_guess_is_never_called_forced():
    state = after("super", "55")
    guesses = [Verdict(m, 0.99 - n / 10, False) for n, m in enumerate(state.legal_moves())]
    assert "force" not in str(hint_from(state, guesses))


@pytest.mark.parametrize(
    ("score", "proven", "long", "brief"),
    [
        (-0.64, False, "O 82%", "O 82%"),
        (0.99, False, "X 99%", "X 99%"),
        (0.004, False, "even", "even"),
        (-1, True, "O can force a win", "O wins"),
        (0, True, "best play draws", "draw"),
    ],
)
def test_a_score_is_said_as_chances(score, proven, long, brief):
    verdict = Verdict(after("classic").legal_moves()[0], score, proven)
    assert (chances(verdict, Player.X), chances(verdict, Player.X, brief=True)) == (long, brief)


def test_a_win_on_the_spot_is_not_called_a_forced_one():
    state = after("classic", "1 4 2 5")
    assert "force" not in hint_from(state, analyse(state, 1)).idea
    state = after("classic", "5 2")
    assert hint_from(state, analyse(state, 1)).idea.startswith("You can force a win.")
